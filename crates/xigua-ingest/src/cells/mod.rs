//! The second stage: each format's content as cells, with no meaning given to them yet.

pub mod arff;
pub mod delimited;
pub mod fast;
pub mod frame;
mod grid;
mod hidden;
pub mod json;
mod ods;
pub mod parquet;
mod sniff;
#[cfg(test)]
mod tests;
pub mod workbook;
mod xml;

use std::borrow::Cow;

pub use grid::{Grid, Row, SheetMarks};
pub use sniff::{find_quoting, find_separator};
use xigua_core::Notation;
use xigua_core::spelling::trim;

use crate::Place;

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

/// What a file says of a column.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Declared {
    pub kind: DeclaredKind,
    pub role: Option<DeclaredRole>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum DeclaredKind {
    /// Its cells decide.
    #[default]
    Unknown,
    Numbers,
    /// Categories, with those that the file lists in its order, and whether that order ranks them.
    Categories {
        listed: Vec<String>,
        is_ordered: bool,
    },
    /// A type of this name, which a tree cannot use.
    Unusable(String),
    /// It has a formula here whose value was not saved.
    Uncomputed(Place),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum DeclaredRole {
    Target,
    Weights,
    /// pandas' index.
    Index,
    /// Not to be learnt from.
    Meta,
    Hidden,
}

impl DeclaredKind {
    pub fn categories(listed: Vec<String>) -> Self {
        Self::Categories { listed, is_ordered: false }
    }

    pub fn ordered(listed: Vec<String>) -> Self {
        Self::Categories { is_ordered: !listed.is_empty(), listed }
    }

    pub fn is_usable(&self) -> bool {
        !matches!(self, Self::Unusable(_))
    }
}

impl From<DeclaredKind> for Declared {
    fn from(kind: DeclaredKind) -> Self {
        Self { kind, role: None }
    }
}
