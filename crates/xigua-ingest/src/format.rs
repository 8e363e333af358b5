//! The kinds of file, and places in them.

use std::fmt;

use strum::AsRefStr;
use xigua_core::messages::{Message, Worded, message};

use crate::options::column_letters;

/// The kind of file that a table was read from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, AsRefStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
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
    /// JSON Lines, or a JSON list of objects.
    Json,
    /// Apache Parquet.
    Parquet,
    /// A polars data frame.
    Frame,
}

phrases! {
    /// A kind of file that people mistake for a table.
    OtherFormat: Binary, Compressed, Pdf, Picture, Database, Xlsb, Word, Markup, Json, Libsvm,
        Stata, Spss, Sas, R, Arrow, Names
}

impl Format {
    /// Whether people place the table in it themselves, so that it has to be found.
    pub(crate) fn is_laid_out(self) -> bool {
        self == Self::Text || self.is_workbook()
    }

    pub(crate) fn is_workbook(self) -> bool {
        matches!(self, Self::Xlsx | Self::Xls | Self::Ods)
    }
}

impl Worded for Format {
    fn message(&self) -> Message {
        message!("read-format", format = self.as_ref(), acronym = self.as_ref().to_uppercase())
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.message().fmt(out)
    }
}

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

impl Worded for Place {
    fn message(&self) -> Message {
        match *self {
            Self::Line(line) => message!("read-line", line),
            Self::Row(row) => message!("read-row", row),
            Self::Cell(row, column) => message!("read-cell", cell = format!("{}{row}", column_letters(column))),
        }
    }
}

impl serde::Serialize for Place {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.message())
    }
}
