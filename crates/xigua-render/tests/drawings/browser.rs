//! Opening a page in headless Chromium, to run a script in it or to print it.

use std::path::Path;
use std::process::{Command, Output};

use resvg::usvg::roxmltree::{Document, Node};
use serde_json::Value;

pub const DESKTOP: [u32; 2] = [1400, 900];
const FLAGS: [&str; 7] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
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
    let page = page.replacen("<body>", &format!("<body>{watch}"), 1) + &probe;
    let output = chromium(&page, DESKTOP, "--dump-dom", tempfile::tempdir().unwrap().path());
    let dom = String::from_utf8(output.stdout).unwrap();
    let json = dom.split_once("<html lang=\"en\">").and_then(|(_, rest)| rest.rsplit_once("</html>"));
    let json = json.unwrap_or_else(|| panic!("no page came back: {}", String::from_utf8_lossy(&output.stderr))).0;
    let mut reply: Value = serde_json::from_str(json).unwrap();
    assert_eq!(reply["errors"], Value::Array(Vec::new()));
    reply["result"].take()
}

/// Each sheet that printing the page gives, as the words that lie wholly on the paper.
pub fn printed(page: &str, window: [u32; 2]) -> Vec<Vec<String>> {
    let folder = tempfile::tempdir().unwrap();
    let pdf = folder.path().join("report.pdf");
    chromium(page, window, &format!("--print-to-pdf={}", pdf.display()), folder.path());
    let output = Command::new("pdftotext").arg("-bbox").arg(&pdf).arg("-").output().expect("pdftotext is on the PATH");
    let xml = String::from_utf8(output.stdout).unwrap();
    let document = Document::parse(&xml[xml.find("<html").expect("a PDF was made")..]).unwrap();
    let number = |node: Node, name: &str| node.attribute(name).unwrap().parse::<f64>().unwrap();
    let words = |sheet: Node| {
        let sides = [("xMin", "width"), ("xMax", "width"), ("yMin", "height"), ("yMax", "height")];
        let fits =
            |word: &Node| sides.iter().all(|(side, size)| (0.0..number(sheet, size)).contains(&number(*word, side)));
        sheet
            .children()
            .filter(Node::is_element)
            .filter(fits)
            .filter_map(|word| word.text().map(String::from))
            .collect()
    };
    document.descendants().filter(|node| node.has_tag_name("page")).map(words).collect()
}

fn chromium(page: &str, [width, height]: [u32; 2], action: &str, folder: &Path) -> Output {
    let file = folder.join("report.html");
    std::fs::write(&file, page).unwrap();
    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args(FLAGS).arg(format!("--user-data-dir={}", folder.join("profile").display()));
    chromium.arg(format!("--window-size={width},{height}")).arg(action).arg(&file);
    // Chromium will not start as root with its sandbox on.
    #[cfg(unix)]
    chromium.args((std::os::unix::fs::MetadataExt::uid(&file.metadata().unwrap()) == 0).then_some("--no-sandbox"));
    chromium.output().expect("chromium is on the PATH, or named by CHROMIUM")
}
