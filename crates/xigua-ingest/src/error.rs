//! Why a file cannot be read.

use std::io;

use crate::{CellRange, Place};

/// A problem with a file. It prints as the file, the place, the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct Error {
    /// The name of the source.
    pub file: String,
    /// What is wrong with it.
    pub problem: Box<Problem>,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it and its fields are")]
pub enum Problem {
    #[error("there is no such file; check its name and folder")]
    NotFound,
    #[error("this is a folder; name a data file inside it")]
    Folder,
    #[error("it cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("this is {0}, not a table; give a CSV, Excel, ODS, ARFF or Parquet file")]
    NotATable(&'static str),
    #[error("its text seems to be in {0}, which cannot be read; save it as UTF-8, or name another with --encoding")]
    UnknownEncoding(String),
    #[error("the workbook is encrypted; open it with its password and save a copy without one")]
    Encrypted,
    #[error("the {kind} is damaged ({cause}); save or download it again")]
    Damaged { kind: &'static str, cause: String },
    #[error("{what} the limit of {limit}; {remedy}")]
    TooLarge { what: &'static str, limit: String, remedy: &'static str },
    #[error("{flag} does not apply to {format}; leave it out")]
    Inapplicable { flag: &'static str, format: crate::Format },
    #[error("there is no sheet {name:?}; give --sheet one of {}", list(.sheets))]
    UnknownSheet { name: String, sheets: Vec<String> },
    #[error("it holds no rows; a table needs a row for each example")]
    Empty,
    #[error("the range {0} holds no cells; check --range and --sheet")]
    EmptyRange(CellRange),
    #[error("it has a header but no rows under it; add rows, or pass --header no if that line is data")]
    NoRows,
    #[error("line {line}: a quote opens here and is never closed; close it, or remove it")]
    UnclosedQuote { line: u64 },
    #[error("line {line}: the row has {found} {}, but the table has {expected} columns; {}",
        if *.found == 1 { "cell" } else { "cells" }, ragged_remedy(.found, .expected))]
    Ragged { line: u64, found: usize, expected: usize },
    #[error("it holds two tables, at {first} and {second}; choose one, as in --range {first}")]
    TwoTables { first: CellRange, second: CellRange },
    #[error("line {line}: {cause}")]
    Arff { line: u64, cause: String },
    #[error("column {column:?} holds {kind}, which a tree cannot use; save the table without it")]
    UnusableColumn { column: String, kind: String },
    #[error("there is no column {name:?} for {flag}; {}", suggest(.nearest, .columns))]
    UnknownColumn { name: String, flag: &'static str, nearest: Option<String>, columns: Vec<String> },
    #[error("the model needs a column {name:?}, and there is none; {}", match .nearest {
        Some(nearest) => format!("if {nearest:?} is that column, rename it"),
        None => format!("add it (the columns are {})", list(.columns)),
    })]
    AbsentColumn { name: String, nearest: Option<String>, columns: Vec<String> },
    #[error("it has no header, and its {found} columns are not the model's {expected}; add a row of column names")]
    Unnamed { found: usize, expected: usize },
    #[error("column {column:?} is given to both {first} and {second}; take it out of one")]
    TwoRoles { column: String, first: &'static str, second: &'static str },
    #[error("it has only one column, {0:?}; a tree needs a target and a feature. If there are more, pass --separator")]
    OneColumn(String),
    #[error("no column is left to learn from, since all are ids, empty or left out; name some with --features")]
    NoFeatures,
    #[error("no row has a value in the target column {0:?}; fill it in, or choose another with --target")]
    NoTargets(String),
    #[error("{place}: column {column:?} holds {kind}, but {text:?} is not one; {remedy}")]
    BadCell { place: Place, column: String, text: String, kind: &'static str, remedy: &'static str },
    #[error(transparent)]
    Dataset(#[from] xigua_core::Error),
}

impl Problem {
    pub(crate) fn damaged(kind: &'static str, cause: impl ToString) -> Self {
        let cause = cause.to_string().chars().take(200).filter(|letter| !letter.is_control()).collect();
        Self::Damaged { kind, cause }
    }

    pub(crate) fn too_much_text(remedy: &'static str) -> Self {
        Self::TooLarge {
            what: "its size passes",
            limit: format!("{} MB", crate::limits::HELD_TEXT_BYTES >> 20),
            remedy,
        }
    }

    pub(crate) fn too_many_cells(limit: usize) -> Self {
        Self::TooLarge {
            what: "its cells, with the empty ones between them, pass",
            limit: format!("{limit} for a file of this size"),
            remedy: "delete stray cells far from the table, or save the table as CSV",
        }
    }
}

/// Runs another library's parser, which may panic on a damaged file.
pub(crate) fn guarded<T>(kind: &'static str, parse: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(parse));
    outcome.unwrap_or_else(|_| Err(Problem::damaged(kind, "its parts do not fit together")))
}

/// What a message calls the values of a numeric column.
pub(crate) fn kind_of(notation: xigua_core::Notation) -> &'static str {
    match notation {
        xigua_core::Notation::Number => "numbers",
        xigua_core::Notation::Date | xigua_core::Notation::DateTime => "dates",
        xigua_core::Notation::Time => "times of day",
    }
}

/// The start of a cell, short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.char_indices().nth(60).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// Quoted names, as many as fit a line.
pub(crate) fn list(names: &[String]) -> String {
    const MOST: usize = 12;
    let shown = names.iter().take(MOST).map(|name| format!("{:?}", excerpt(name))).collect::<Vec<_>>().join(", ");
    if names.len() > MOST { format!("{shown} and {} more", names.len() - MOST) } else { shown }
}

fn ragged_remedy(found: &usize, expected: &usize) -> &'static str {
    if found < expected {
        "add the missing cells, leaving unknown ones empty"
    } else {
        "remove the extra cells, or put quotes around a value that holds the separator"
    }
}

fn suggest(nearest: &Option<String>, columns: &[String]) -> String {
    match nearest {
        Some(nearest) => format!("did you mean {nearest:?}?"),
        None => format!("the columns are {}", list(columns)),
    }
}
