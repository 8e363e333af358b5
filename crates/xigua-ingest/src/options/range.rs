//! A rectangle of cells, in the notation of spreadsheets.

use std::fmt;
use std::str::FromStr;

use xigua_core::messages::message;
use xigua_core::spelling::BadOption;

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
        parse().ok_or(BadOption(message!("read-bad-range")))
    }
}

impl fmt::Display for CellRange {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}:{}", column_letters(self.left), self.top, column_letters(self.right))?;
        if self.bottom == u64::MAX { Ok(()) } else { write!(out, "{}", self.bottom) }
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

/// The name of a column that is counted from 0: `A`, `B`, …, `AA`.
pub fn column_letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
