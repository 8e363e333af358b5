//! Decisions that a person would want to know of.

use std::fmt;

use xigua_core::spelling::{DayOrder, DecimalMark};

use crate::Place;
use crate::error::list;

/// One decision made in reading a file. It prints as one line, with the file's own text quoted.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are those of each variant's message")]
pub enum Notice {
    /// The text is not UTF-8.
    Encoding { name: String },
    /// Some bytes mean nothing in the encoding.
    BadBytes { encoding: String },
    /// Other sheets hold data too.
    OtherSheets { used: String, others: Vec<String> },
    /// Rows around the table are not data: titles, units, totals, notes or the header again.
    Skipped { first: Place, rows: usize, what: &'static str, text: String },
    /// Stray cells stand beside the table.
    Beside { first: Place },
    /// Whole rows stood in one column, and were split.
    Unwrapped,
    /// The first row is data.
    NoHeader,
    /// A file without a header was matched to a model by position.
    ByPosition,
    /// A repeated column name was made unique.
    Renamed { from: String, to: String },
    /// The last column holds only a few remarks, so an earlier one is the target.
    Target { column: String, last: String },
    /// Columns that only name the rows were left out.
    Ids { columns: Vec<String> },
    /// Columns without any value were left out.
    EmptyColumns { columns: Vec<String> },
    /// Rows without a target were left out.
    NoTarget { column: String, rows: usize },
    /// A dash was taken for a blank.
    Dashes { columns: Vec<String> },
    /// Spellings of one value were merged.
    Merged { column: String, from: String, into: String, others: usize },
    /// Two categories look alike, and were kept apart.
    Alike { column: String, one: String, other: String },
    /// A column that looks numeric in part was read as categories.
    Mixed { column: String, text: String },
    /// Day and month could be either way round.
    DayOrder { column: String, text: String, chosen: DayOrder },
    /// A point or comma could be a decimal mark or could group thousands.
    DecimalMark { column: String, text: String, chosen: DecimalMark },
    /// A target of whole numbers could be classes or amounts.
    Task { column: String, distinct: usize, chosen: xigua_core::Task },
    /// A feature gives the target away.
    Leak { column: String },
}

impl Notice {
    /// Whether the result may be wrong unless the user acts.
    pub fn is_warning(&self) -> bool {
        use Notice::*;
        matches!(
            self,
            BadBytes { .. } | Alike { .. } | Mixed { .. } | DayOrder { .. } | DecimalMark { .. } | Leak { .. }
        )
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self {
            Self::Encoding { name } => format!("read the text as {name} (--encoding names another)"),
            Self::BadBytes { encoding } => {
                format!("some bytes are not {encoding} and were read as \u{fffd}; name the encoding with --encoding")
            }
            Self::OtherSheets { used, others } => {
                format!("read the sheet {used:?}; --sheet chooses another: {}", list(others))
            }
            Self::Skipped { first, rows: 1, what, text } => format!("skipped {first} as {what}: {text:?}"),
            Self::Skipped { first, rows, what, text } => {
                format!("skipped {rows} rows from {first} as {what}: {text:?}")
            }
            Self::Beside { first } => format!("skipped stray cells beside the table, such as {first}"),
            Self::Unwrapped => "each row stood whole in one cell, and was split into columns".into(),
            Self::Target { column, last } => {
                format!("the target is {column:?}, since {last:?} holds only a few remarks (--target names another)")
            }
            Self::NoHeader => {
                "the first row is data, so the columns are c1, c2, … (--header yes if it names them)".into()
            }
            Self::ByPosition => "there is no header, so the columns are taken to be in the order of training".into(),
            Self::Renamed { from, to } => format!("two columns are named {from:?}; the later one is now {to:?}"),
            Self::Ids { columns } => {
                let ids = if columns.len() == 1 { "an id" } else { "ids" };
                format!("left out {} as {ids}: every row has its own value (--features brings it back)", list(columns))
            }
            Self::EmptyColumns { columns } => format!("left out {}: no values", list(columns)),
            Self::NoTarget { column, rows } => {
                format!("left out {rows} {} with no value for {column:?}", if *rows == 1 { "row" } else { "rows" })
            }
            Self::Dashes { columns } => format!("read a dash as a blank in {}", list(columns)),
            Self::Merged { column, from, into, others } => {
                let more = if *others == 0 { String::new() } else { format!(", and {others} more like it") };
                format!("in {column:?}, read {from:?} as {into:?}{more} (--case-sensitive keeps them apart)")
            }
            Self::Alike { column, one, other } => {
                format!(
                    "in {column:?}, {one:?} and {other:?} are read as two values; if they are one, spell them alike"
                )
            }
            Self::Mixed { column, text } => format!(
                "{column:?} has numbers with text such as {text:?}, so it is read as categories; \
                 for numbers, remove the text or name it with --na"
            ),
            Self::DayOrder { column, text, chosen } => {
                let (first, other) = if *chosen == DayOrder::DayFirst { ("day", "month") } else { ("month", "day") };
                format!(
                    "in {column:?}, day and month could be either way round; read {text:?} with the {first} first \
                     (--dates {other}-first for the other)"
                )
            }
            Self::DecimalMark { column, text, chosen } => {
                let (mark, other) = if *chosen == DecimalMark::Point { ("point", "comma") } else { ("comma", "point") };
                format!(
                    "in {column:?}, {text:?} could be a fraction or thousands; took the decimal mark to be a {mark} \
                     (--decimal {other} for the other)"
                )
            }
            Self::Task { column, distinct, chosen } => {
                let is_class = *chosen == xigua_core::Task::Classification;
                let (what, other) = if is_class { ("classes", "regression") } else { ("amounts", "classification") };
                format!("read the {distinct} whole numbers of {column:?} as {what} (--task {other} if they are not)")
            }
            Self::Leak { column } => format!(
                "{column:?} predicts the target perfectly and may leak the answer; \
                 if it is not known beforehand, leave it out with --ignore"
            ),
        })
    }
}
