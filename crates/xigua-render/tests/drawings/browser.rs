//! Opening a page in headless Chromium, and running a script in it.

use std::process::Command;

use serde_json::Value;

const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1400,900",
    "--dump-dom",
];

/// What `body`, as the body of a function of `input`, returns once the page has started. Any error fails the test.
pub fn run(page: &str, input: &Value, body: &str) -> Value {
    let watch = "<script>const errors = []; onerror = (message) => errors.push(message);</script>";
    let input = input.to_string().replace('<', r"\u003c");
    let probe = format!(
        "<script>let result;
        try {{ result = ((input) => {{ {body} }})({input}); }}
        catch (error) {{ errors.push(error.stack); }}
        document.documentElement.textContent = JSON.stringify({{ errors, result }}).replace(/[<>&\\xa0]/g,
            (each) => '\\\\u' + each.charCodeAt(0).toString(16).padStart(4, '0'));</script>"
    );
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("report.html");
    std::fs::write(&file, page.replacen("<body>", &format!("<body>{watch}"), 1) + &probe).unwrap();

    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args(FLAGS).arg(format!("--user-data-dir={}", folder.path().join("profile").display())).arg(&file);
    // Chromium will not start as root with its sandbox on.
    #[cfg(unix)]
    chromium.args((std::os::unix::fs::MetadataExt::uid(&file.metadata().unwrap()) == 0).then_some("--no-sandbox"));
    let output = chromium.output().expect("chromium is on the PATH, or named by CHROMIUM");
    let dom = String::from_utf8(output.stdout).unwrap();
    let json = dom.split_once("<html lang=\"en\">").and_then(|(_, rest)| rest.rsplit_once("</html>"));
    let json = json.unwrap_or_else(|| panic!("no page came back: {}", String::from_utf8_lossy(&output.stderr))).0;
    let mut reply: Value = serde_json::from_str(json).unwrap();
    assert_eq!(reply["errors"], Value::Array(Vec::new()));
    reply["result"].take()
}
