//! Any bytes are read or refused without a panic, and a table that was learnt from can be judged and scored.

#![no_main]

use std::io::{Cursor, Write};

use xigua_ingest::{Batches, Options, Output, Roles, Source, Writer, read, read_with};

// The usual hook aborts even at a panic of polars or calamine that reading catches and reports as damage.
libfuzzer_sys::fuzz_target!(init: drop(std::panic::take_hook()), |bytes: &[u8]| {
    let source = Source::bytes("file", file(bytes));
    let options = Options::default();
    let Ok(training) = read(&source, &options, &Roles::default()).inspect_err(|error| drop(error.to_string())) else {
        return;
    };
    assert_eq!(training.inspect().report.rows, training.dataset.labelled_rows().len());
    let schema = training.dataset.schema();
    drop(read_with(&source, &options, schema, None));
    let Ok(mut batches) = Batches::open(&source, &options, schema, None) else { return };
    let mut writer = Writer::new(Vec::new(), Output::ExcelCsv, &batches, &[]).unwrap();
    while let Ok(Some(batch)) = batches.next_batch() {
        writer.write(&batch, &[]).unwrap();
    }
});

/// After a `*` the last line is repeated, until the file is long enough to be read in chunks.
fn file(bytes: &[u8]) -> Vec<u8> {
    match bytes {
        [b'<', ..] => ods(bytes),
        [b'*', text @ ..] => {
            let last = text.split_inclusive(|byte| *byte == b'\n').next_back().unwrap_or(b"\n");
            [text, &last.repeat(150_000 / last.len()), text].concat()
        }
        _ => bytes.into(),
    }
}

/// Checksums would stop nearly every mutation of a whole workbook, so XML is packed here.
fn ods(content: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    archive.start_file("content.xml", stored).unwrap();
    archive.write_all(content).unwrap();
    archive.finish().unwrap().into_inner()
}
