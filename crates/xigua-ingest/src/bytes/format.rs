//! Telling a file's format from its content.

use std::fmt;
use std::io::{BufReader, Read};

use super::Input;
use crate::{Problem, limits};

/// The kind of file that a table was read from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// CSV, or text with another separator.
    Text,
    /// An Excel workbook.
    Xlsx,
    /// An Excel workbook of 2003 or before.
    Xls,
    /// An OpenDocument spreadsheet.
    Ods,
    /// Weka's format.
    Arff,
    /// Apache Parquet.
    Parquet,
    /// A polars data frame.
    Frame,
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Text => "delimited text",
            Self::Xlsx => "XLSX",
            Self::Xls => "XLS",
            Self::Ods => "ODS",
            Self::Arff => "ARFF",
            Self::Parquet => "Parquet",
            Self::Frame => "a data frame",
        })
    }
}

pub(super) const BINARY: &str = "a binary file (or text that needs --encoding)";
const PACKED: &str = "a compressed file that must be unpacked first";

/// Files that people mistake for tables, by their first bytes.
const OTHERS: &[(&[u8], &str)] = &[
    (b"\x1f\x8b", PACKED),
    (b"\x28\xb5\x2f\xfd", PACKED),
    (b"\xfd7zXZ", PACKED),
    (b"7z\xbc\xaf", PACKED),
    (b"Rar!\x1a", PACKED),
    (b"%PDF-", "a binary file (a PDF document)"),
    (b"\x89PNG", "a binary file (a picture)"),
    (b"\xff\xd8\xff", "a binary file (a picture)"),
    (b"SQLite format 3\0", "a binary file (a database)"),
];

impl Format {
    /// The format that the first bytes show. Any text is `Text` until [`Format::of_text`] has seen it.
    pub(crate) fn of(input: &Input) -> Result<Self, Problem> {
        let mut start = Vec::new();
        input.clone().take(16).read_to_end(&mut start)?;
        if let Some((_, what)) = OTHERS.iter().find(|(mark, _)| start.starts_with(mark)) {
            return Err(Problem::NotATable(what));
        }
        match start[..] {
            [b'P', b'K', 3, 4, ..] => Self::of_archive(input),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Ok(Self::Xls),
            [b'P', b'A', b'R', b'1', next, ..] if next < b' ' && !next.is_ascii_whitespace() => Ok(Self::Parquet),
            _ => Ok(Self::Text),
        }
    }

    /// Also refuses an archive that unpacks to too much. The zip reader holds each part to its declared size.
    fn of_archive(input: &Input) -> Result<Self, Problem> {
        let damaged = |error| Problem::damaged("workbook", error);
        let mut archive = zip::ZipArchive::new(BufReader::new(input.clone())).map_err(damaged)?;
        let format = match ["content.xml", "[Content_Types].xml"].map(|part| archive.index_for_name(part)) {
            _ if archive.index_for_name("xl/workbook.bin").is_some() => Err("a binary workbook (XLSB)"),
            _ if archive.index_for_name("word/document.xml").is_some() => Err("a Word document"),
            [Some(_), _] => Ok(Self::Ods),
            [_, Some(_)] => Ok(Self::Xlsx),
            _ if archive.index_for_name("xl/workbook.xml").is_some() => Ok(Self::Xlsx),
            _ => Err(PACKED),
        };
        let format = format.map_err(Problem::NotATable)?;
        let (mut unpacked, limit) = (0_u64, limits::unpacked_bytes(input.size));
        for part in 0..archive.len() {
            unpacked = unpacked.saturating_add(archive.by_index_raw(part).map_err(damaged)?.size());
        }
        if unpacked > limit {
            let limit = format!("{} MB for a file of this size", limit >> 20);
            return Err(Problem::TooLarge { what: "its unpacked size passes", limit, remedy: "save the table as CSV" });
        }
        Ok(format)
    }

    /// The format of text that starts in this way.
    pub(crate) fn of_text(start: &str) -> Result<Self, Problem> {
        let sample = &start.as_bytes()[..start.len().min(4096)];
        let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
        if controls > 2 && controls * 50 > sample.len() {
            return Err(Problem::NotATable(BINARY));
        }
        let mut lines = start.split(['\n', '\r']).map(str::trim);
        let line = lines.find(|line| !line.is_empty() && !line.starts_with('%')).unwrap_or_default();
        let first: String = line.chars().take(20).flat_map(char::to_lowercase).collect();
        let starts = |marks: &[&str]| marks.iter().any(|mark| first.starts_with(mark));
        if starts(&["@relation", "@attribute "]) {
            Ok(Self::Arff)
        } else if starts(&["<!doctype", "<html", "<?xml", "<table"]) {
            Err(Problem::NotATable("a web page or XML"))
        } else if starts(&["{\"", "[{"]) || first == "{" || first == "[" {
            Err(Problem::NotATable("JSON"))
        } else if is_libsvm(line) {
            Err(Problem::NotATable("LIBSVM's list of index:value pairs"))
        } else {
            Ok(Self::Text)
        }
    }

    /// Whether people place the table in it themselves, so that it has to be found.
    pub(crate) fn is_laid_out(self) -> bool {
        self == Self::Text || self.is_workbook()
    }

    pub(crate) fn is_workbook(self) -> bool {
        matches!(self, Self::Xlsx | Self::Xls | Self::Ods)
    }
}

/// Whether the line is as `+1 1:0.5 3:2 4:1`. Times of day, whose minutes have two digits, are not.
fn is_libsvm(line: &str) -> bool {
    let is_pair = |word: &str| {
        word.split_once(':').is_some_and(|(index, value)| index.parse::<u32>().is_ok() && value.parse::<f64>().is_ok())
    };
    let mut pairs = line.split_whitespace().skip(1);
    pairs.clone().count() > 2 && pairs.clone().all(is_pair) && !pairs.all(crate::literal::is_ordered)
}
