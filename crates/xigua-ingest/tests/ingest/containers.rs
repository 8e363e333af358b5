//! Files that are packed, that are of other programs, or that do not keep still.

use std::io::{Cursor, Write};

use xigua_ingest::{Batches, Problem};

use super::*;

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(content).unwrap();
    packer.finish().unwrap()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn gzip_and_a_zip_of_one_table_are_unpacked() {
    let (top, bottom) = FRUIT.as_bytes().split_at(50);
    assert_is_fruit([gzip(top), gzip(bottom)].concat());
    assert_is_fruit(gzip(include_bytes!("../fixtures/fruit.ods")));
    assert_is_fruit(zip(&[("README.txt", b"hi"), ("__MACOSX/._a.csv", b"\0"), ("data/a.csv", FRUIT.as_bytes())]));
    assert_says(&refusal(zip(&[("a.csv", top), ("b.csv", bottom)])), &["\"a.csv\", \"b.csv\"", "unpack"]);
    assert_says(&refusal(&gzip(FRUIT.as_bytes())[..60]), &["damaged"]);
}

#[test]
fn json_objects_are_rows() {
    let lines = "{\"x\": 1.5, \"tags\": [1], \"y\": \"a\"}\n\n{\"y\": \"b\", \"x\": NaN}\n{\"x\": 3, \"y\": \"a\"}\n";
    let list = format!("[\n{}]", lines.replace("NaN", "null").replace("\n\n", "\n").trim().replace('\n', ",\n"));
    for file in [lines, &list] {
        let training = open(file);
        assert_eq!(cells(&training.dataset), [["1.5", "?", "3"], ["a", "b", "a"]]);
        assert_says(&notices(&training), &["left out \"tags\""]);
    }
    assert_says(&refusal(lines.replace("3,", "3")), &["line 4", "JSON"]);
}

#[test]
fn files_of_other_programs_are_named_with_a_way_out() {
    let files: [(&[u8], [&str; 2]); 7] = [
        (b"\x72\x02\x01\x00\x02\x00", ["Stata", "export delimited"]),
        (b"<stata_dta><header>", ["Stata", "CSV"]),
        (b"$FL2@(#) IBM SPSS", ["SPSS", "CSV"]),
        (b"HEADER RECORD*******LIBRARY HEADER RECORD!!!!!!!", ["SAS", "CSV"]),
        (&gzip(b"X\n\0\0\0\x03"), ["R data", "write.csv"]),
        (b"| about\nyes, no.\n\nage: continuous.\nsky: sunny, rain.\n", ["C4.5", ".data"]),
        (b"\xef\xbb\xbf<meta charset=utf-8>\n<table><tr><td>1</td></tr></table>", ["web page", "save it as"]),
    ];
    files.into_iter().for_each(|(file, words)| assert_says(&refusal(file), &words));
}

#[test]
fn a_file_that_changes_while_it_is_read_is_an_error() {
    let csv = format!("{FRUIT}{}", headless(FRUIT).repeat(2000));
    let frame = xigua_ingest::polars::df!("sugar" => [0.1, 0.2], "ripe" => ["no", "yes"]).unwrap();
    let schema = open(FRUIT).dataset.schema().clone();
    for content in [csv.into_bytes(), formats::parquet(frame)] {
        for length in [content.len() / 2, content.len() + 1] {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(&content).unwrap();
            let mut batches =
                Batches::open(&Source::path(file.path()), &Options::default(), &schema, Some(&[2])).unwrap();
            file.as_file().set_len(length as u64).unwrap();
            assert!(matches!(*batches.next_batch().unwrap_err().problem, Problem::Changed));
        }
    }
}

#[test]
fn a_temporary_folder_that_fails_is_named() {
    // The folder is a setting of the process, so the test runs itself again with one that does not exist.
    let folder = std::env::temp_dir();
    if folder.ends_with("no-such-folder") {
        return assert_says(&refusal(gzip(&[b'1'; 1 << 20]).repeat(17)), &["temporary folder", "no-such-folder"]);
    }
    let folder = folder.join("no-such-folder");
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let output = again.arg("a_temporary_folder_that_fails").envs([("TMPDIR", &folder), ("TMP", &folder)]).output();
    assert_says(&String::from_utf8_lossy(&output.unwrap().stdout), &["1 passed"]);
}
