//! Where in a file something is.

use std::fmt;
use std::str::FromStr;

use crate::BadOption;

/// A place in a file. Lines and rows count from 1, and columns from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// A line of a text file.
    Line(u64),
    /// A row of a sheet, a Parquet file or a data frame.
    Row(u64),
    /// A cell of a sheet, by row and column.
    Cell(u64, usize),
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Line(line) => write!(out, "line {line}"),
            Self::Row(row) => write!(out, "row {row}"),
            Self::Cell(row, column) => write!(out, "cell {}{row}", letters(column)),
        }
    }
}

impl serde::Serialize for Place {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A block of cells, written `D14:K31`, or `D14:K` for all rows from the 14th.
///
/// ```
/// let range: xigua_ingest::CellRange = "$d$14:k31".parse()?;
/// assert_eq!(range.to_string(), "D14:K31");
/// # Ok::<(), xigua_ingest::BadOption>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CellRange {
    pub(crate) top: u64,
    pub(crate) left: usize,
    pub(crate) bottom: u64,
    pub(crate) right: usize,
}

impl FromStr for CellRange {
    type Err = BadOption;

    fn from_str(text: &str) -> Result<Self, BadOption> {
        let parse = || {
            let text = text.replace('$', "").to_ascii_uppercase();
            let (first, last) = text.split_once([':', '：'])?;
            let ((top, left), (bottom, right)) = (corner(first, 1)?, corner(last, u64::MAX)?);
            (top <= bottom && left <= right).then_some(Self { top, left, bottom, right })
        };
        parse().ok_or(BadOption("expected the top left and bottom right cells, such as D14:K31"))
    }
}

impl fmt::Display for CellRange {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}:{}", letters(self.left), self.top, letters(self.right))?;
        if self.bottom == u64::MAX { Ok(()) } else { write!(out, "{}", self.bottom) }
    }
}

impl serde::Serialize for CellRange {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn corner(text: &str, open_row: u64) -> Option<(u64, usize)> {
    let text = text.trim();
    let digits = text.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
    let name = Some(&text[..text.len() - digits.len()]).filter(|name| (1..=4).contains(&name.len()))?;
    let column = name.bytes().fold(0, |column, letter| column * 26 + usize::from(letter - b'A') + 1);
    let row = if digits.is_empty() { open_row } else { digits.parse().ok().filter(|row| *row > 0)? };
    Some((row, column - 1))
}

fn letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
