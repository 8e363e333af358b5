//! Outputs appear whole or not at all, and never in place of an input.

use std::fs;
use std::io::{Read, Write};

use crate::scratch::Scratch;

/// Rows for the model of figure 4.8, enough of them to overfill any pipe.
fn many_rows() -> String {
    "纹理,密度,触感\n".to_owned() + &"清晰,0.5,硬滑\n".repeat(30_000)
}

#[test]
fn each_extension_gives_its_form() {
    let scratch = Scratch::with_model();
    let forms = [
        ("a.json", "\"format_version\":2"),
        ("a.PNG", "IHDR"),
        ("a.svg", "<svg"),
        ("a.html", "<script"),
        ("a.dot", "digraph"),
        ("a.mmd", "flowchart"),
        ("a.md", "```mermaid"),
        ("a.txt", "纹理 = 清晰"),
        ("a.sql", "SELECT"),
        ("a.py", "def predict("),
    ];
    assert_eq!(scratch.ok(&format!("show model.json {}", forms.map(|(name, _)| format!("-o {name}")).join(" "))), "");
    for (name, mark) in forms {
        assert!(String::from_utf8_lossy(&fs::read(scratch.path(name)).unwrap()).contains(mark), "{name}");
    }
    assert_eq!(scratch.read("a.json"), scratch.read("model.json"));
    scratch.ok("show model.json --format rules -o rules.txt");
    assert_eq!(scratch.read("rules.txt"), scratch.ok("show model.json --format rules"));
}

#[test]
fn an_input_is_not_overwritten_under_any_name() {
    let scratch = Scratch::with_model();
    let table = scratch.read("datasets/watermelon-3.0.csv");
    scratch.write("data.csv", &table);
    scratch.write("data.txt", &table);
    fs::hard_link(scratch.path("data.csv"), scratch.path("hard.csv")).unwrap();
    for args in [
        "predict model.json data.csv -o data.csv",
        "predict model.json data.csv -o ./datasets/../data.csv",
        "predict model.json data.csv -o hard.csv",
        "train data.txt -o data.txt",
        "train data.csv --validation data.txt -o data.txt",
        "explain data.txt -o data.txt",
        "show model.json -o model.json",
    ] {
        scratch.fails(args, 1, "would overwrite the input");
    }
    let mut redirected = scratch.command("predict model.json - -o data.csv");
    assert_eq!(
        redirected.stdin(fs::File::open(scratch.path("data.csv")).unwrap()).output().unwrap().status.code(),
        Some(1)
    );
    assert_eq!([scratch.read("data.csv"), scratch.read("data.txt")], [&*table; 2]);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_respected() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = Scratch::with_model();
    symlink("model.json", scratch.path("link.json")).unwrap();
    scratch.fails("show model.json -o link.json", 1, "would overwrite the input");
    fs::set_permissions(scratch.path("model.json"), fs::Permissions::from_mode(0o600)).unwrap();
    scratch.ok("train datasets/loan.csv -o link.json");
    assert!(scratch.path("link.json").is_symlink() && scratch.read("model.json").contains("有工作"));
    assert_eq!(scratch.path("model.json").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    fs::set_permissions(scratch.path("model.json"), fs::Permissions::from_mode(0o400)).unwrap();
    scratch.fails("train datasets/xor.csv -o model.json", 1, "read-only");
}

#[test]
fn bad_outputs_are_refused_before_the_data_is_read() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("folder.json")).unwrap();
    scratch.fails("train absent.csv -o good.json -o tree.jpg", 2, ".png");
    scratch.fails("train absent.csv -o nowhere/tree.png", 1, "folder does not exist");
    scratch.fails("train absent.csv -o folder.json", 1, "directory");
    scratch.fails("predict absent.json absent.csv -o rows.json", 2, ".parquet");
    assert_eq!(scratch.names(), ["datasets", "folder.json"]);
}

#[test]
fn a_bad_row_late_in_the_data_leaves_the_earlier_output_whole() {
    let scratch = Scratch::with_model();
    scratch.write("rows.csv", many_rows() + "清晰,heavy,硬滑\n");
    scratch.write("out.csv", "earlier");
    scratch.fails("predict model.json rows.csv -o out.csv", 1, "heavy");
    assert_eq!(scratch.read("out.csv"), "earlier");
    assert_eq!(scratch.names(), ["datasets", "model.json", "out.csv", "rows.csv"]);
}

#[test]
fn nothing_shows_in_the_folder_while_a_file_is_written() {
    let scratch = Scratch::new();
    scratch.write("out.txt", "earlier");
    let destination = xigua::apply::Destination::new(scratch.path("out.txt"), &[]).unwrap();
    let written = destination.write(|file| {
        file.write_all(&[b'x'; 1 << 20])?;
        // This is what a kill at this moment would leave. Only Linux has files without a name.
        assert!(!cfg!(target_os = "linux") || scratch.names() == ["datasets", "out.txt"]);
        Err::<(), _>(std::io::Error::from(std::io::ErrorKind::StorageFull).into())
    });
    assert!(written.unwrap_err().to_string().contains("out.txt"));
    assert_eq!(scratch.read("out.txt"), "earlier");
    assert_eq!(scratch.names(), ["datasets", "out.txt"]);
}

#[test]
fn a_closed_pipe_is_success() {
    let scratch = Scratch::with_model();
    scratch.write("rows.csv", many_rows());
    for args in ["predict model.json rows.csv", "predict model.json rows.csv --json"] {
        let mut child = scratch.command(args).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let done = child.wait_with_output().unwrap();
        assert_eq!((done.status.code(), &*String::from_utf8_lossy(&done.stderr)), (Some(0), ""));
    }
}

#[test]
fn files_are_saved_even_if_nobody_reads_stdout() {
    let scratch = Scratch::new();
    let mut child = scratch.command("train - -o model.json").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(scratch.read("datasets/loan.csv").as_bytes()).unwrap();
    assert!(child.wait().unwrap().success() && scratch.path("model.json").exists());
}

#[test]
fn saving_the_tables_keeps_a_file_of_the_same_name() {
    let scratch = Scratch::new();
    scratch.write("README.md", "mine");
    assert!(scratch.run("datasets --save .").stderr.contains("was kept"));
    assert_eq!((scratch.read("README.md"), scratch.read("xor.csv")), ("mine".into(), scratch.ok("datasets xor")));
}

#[test]
fn a_model_has_the_same_bytes_whatever_else_is_saved() {
    let scratch = Scratch::new();
    scratch.ok("train datasets/loan.csv -o alone.json");
    scratch.ok("train datasets/loan.csv -o among.json -o report.html -o tree.svg --show-pruned");
    assert_eq!(scratch.read("alone.json"), scratch.read("among.json"));
}

#[test]
fn a_file_of_the_wrong_kind_is_named_for_what_it_is() {
    let scratch = Scratch::with_model();
    assert!(scratch.run("explain datasets/loan.csv -o working.json").stderr.contains("saved the working"));
    scratch.fails("predict working.json datasets/loan.csv", 1, "holds the working");
    scratch.fails("show model.json -o tree.png --font datasets/xor.csv", 1, "xor.csv is not a font");
}

#[test]
fn json_shows_the_part_of_a_tree_that_is_asked_for() {
    let scratch = Scratch::with_model();
    for (flags, ids) in [("--depth 1", &[0, 1, 4, 7][..]), ("--node 4", &[4, 5, 6])] {
        let part = scratch.json(&format!("show model.json {flags}"));
        assert!(part["nodes"].as_array().unwrap().iter().map(|node| &node["id"]).eq(ids), "{flags}");
    }
}
