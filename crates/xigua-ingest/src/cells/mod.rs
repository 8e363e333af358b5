//! The second stage: each format's content as cells, with no meaning given to them yet.

pub mod arff;
pub mod delimited;
pub mod fast;
pub mod frame;
mod grid;
mod ods;
mod sniff;
#[cfg(test)]
mod tests;
pub mod workbook;

use std::borrow::Cow;

pub use grid::{Grid, Row};
pub use sniff::find_separator;
use xigua_core::Notation;
use xigua_core::spelling::trim;

/// One cell, as its file holds it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell<'a> {
    Text(&'a str),
    Number(f64),
    Integer(i64),
    Moment(f64, Notation),
    Flag(bool),
}

impl<'a> Cell<'a> {
    pub const EMPTY: Self = Self::Text("");

    /// The cell as a text file would hold it.
    #[inline]
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text),
            Self::Number(number) => Cow::Owned(Notation::Number.write(number)),
            Self::Integer(integer) => Cow::Owned(integer.to_string()),
            Self::Moment(milliseconds, notation) => Cow::Owned(notation.write(milliseconds)),
            Self::Flag(flag) => Cow::Borrowed(if flag { "TRUE" } else { "FALSE" }),
        }
    }

    pub fn trimmed(self) -> Cow<'a, str> {
        if let Self::Text(text) = self { Cow::Borrowed(trim(text)) } else { self.text() }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        let Self::Text(text) = self else { return false };
        !text.as_bytes().first().is_some_and(u8::is_ascii_graphic) && trim(text).is_empty()
    }
}

/// What a file that has types says of a column.
#[derive(Debug, Clone, PartialEq)]
pub enum Declared {
    /// Nothing: its cells decide.
    Nothing,
    Numbers,
    /// Categories, with those that are listed in their order.
    Categories(Vec<String>),
}
