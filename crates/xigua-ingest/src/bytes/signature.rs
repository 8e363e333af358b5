//! Telling a file's format from its content.

use std::io::{BufReader, Read};

use super::Input;
use crate::format::OtherFormat::{self, *};
use crate::limits::{self, Limit};
use crate::{Format, Problem};

/// Files that people mistake for tables, by their first bytes.
const OTHERS: &[(&[u8], OtherFormat)] = &[
    (b"\x1f\x8b", Compressed),
    (b"\x28\xb5\x2f\xfd", Compressed),
    (b"\xfd7zXZ", Compressed),
    (b"7z\xbc\xaf", Compressed),
    (b"Rar!\x1a", Compressed),
    (b"%PDF-", Pdf),
    (b"\x89PNG", Picture),
    (b"\xff\xd8\xff", Picture),
    (b"SQLite format 3\0", Database),
];

impl Format {
    /// The format that the first bytes show. Any text is `Text` until [`Format::of_text`] has seen it.
    pub(crate) fn of(input: &Input) -> Result<Self, Problem> {
        let mut start = Vec::new();
        input.clone().take(16).read_to_end(&mut start)?;
        if let Some((_, what)) = OTHERS.iter().find(|(mark, _)| start.starts_with(mark)) {
            return Err(Problem::NotATable(*what));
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
        let damaged = |error| Problem::damaged(Self::Xlsx, error);
        let mut archive = zip::ZipArchive::new(BufReader::new(input.clone())).map_err(damaged)?;
        let format = match ["content.xml", "[Content_Types].xml"].map(|part| archive.index_for_name(part)) {
            _ if archive.index_for_name("xl/workbook.bin").is_some() => Err(Xlsb),
            _ if archive.index_for_name("word/document.xml").is_some() => Err(Word),
            [Some(_), _] => Ok(Self::Ods),
            [_, Some(_)] => Ok(Self::Xlsx),
            _ if archive.index_for_name("xl/workbook.xml").is_some() => Ok(Self::Xlsx),
            _ => Err(Compressed),
        };
        let format = format.map_err(Problem::NotATable)?;
        let (mut unpacked, limit) = (0_u64, limits::unpacked_bytes(input.size));
        for part in 0..archive.len() {
            unpacked = unpacked.saturating_add(archive.by_index_raw(part).map_err(damaged)?.size());
        }
        if unpacked > limit {
            return Err(Problem::TooLarge { limit: Limit::Unpacked, most: limit as usize });
        }
        Ok(format)
    }

    /// The format of text that starts in this way.
    pub(crate) fn of_text(start: &str) -> Result<Self, Problem> {
        let sample = &start.as_bytes()[..start.len().min(4096)];
        let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
        if controls > 2 && controls * 50 > sample.len() {
            return Err(Problem::NotATable(Binary));
        }
        let mut lines = start.split(['\n', '\r']).map(str::trim);
        let line = lines.find(|line| !line.is_empty() && !line.starts_with('%')).unwrap_or_default();
        let first: String = line.chars().take(20).flat_map(char::to_lowercase).collect();
        let starts = |marks: &[&str]| marks.iter().any(|mark| first.starts_with(mark));
        if starts(&["@relation", "@attribute "]) {
            Ok(Self::Arff)
        } else if starts(&["<!doctype", "<html", "<?xml", "<table"]) {
            Err(Problem::NotATable(Markup))
        } else if starts(&["{\"", "[{"]) || first == "{" || first == "[" {
            Err(Problem::NotATable(Json))
        } else if is_libsvm(line) {
            Err(Problem::NotATable(Libsvm))
        } else {
            Ok(Self::Text)
        }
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
