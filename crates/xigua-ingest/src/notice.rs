//! Decisions that a person would want to know of.

use std::fmt;

use xigua_core::Task;
use xigua_core::messages::{Message, Worded, message};
use xigua_core::spelling::{DayOrder, DecimalMark};

use crate::Place;
use crate::error::list;

/// One decision made in reading a file. It is worded as one line, with the file's own text quoted.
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
    Skipped { first: Place, rows: usize, what: Skip, text: String },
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
    Task { column: String, distinct: usize, chosen: Task },
    /// A feature gives the target away.
    Leak { column: String },
    /// Whether a feature is blank gives the target away.
    PresenceLeak { column: String },
}

phrases! {
    /// What skipped rows were taken for.
    Skip: Title, Subheader, Interruption, Footer
}

impl Notice {
    /// Whether the result may be wrong unless the user acts.
    pub fn is_warning(&self) -> bool {
        use Notice::*;
        matches!(
            self,
            BadBytes { .. }
                | Alike { .. }
                | Mixed { .. }
                | DayOrder { .. }
                | DecimalMark { .. }
                | Leak { .. }
                | PresenceLeak { .. }
        )
    }
}

impl Worded for Notice {
    fn message(&self) -> Message {
        match self {
            Self::Encoding { name } => message!("read-encoding", name),
            Self::BadBytes { encoding } => message!("read-bad-bytes", encoding),
            Self::OtherSheets { used, others } => message!("read-other-sheets", used, others = list(others)),
            Self::Skipped { first, rows, what, text } => {
                message!("read-skipped", first, rows, what = what.as_ref(), text)
            }
            Self::Beside { first } => message!("read-beside", first),
            Self::Unwrapped => message!("read-unwrapped"),
            Self::Target { column, last } => message!("read-target", column, last),
            Self::NoHeader => message!("read-no-header"),
            Self::ByPosition => message!("read-by-position"),
            Self::Renamed { from, to } => message!("read-renamed", from, to),
            Self::Ids { columns } => message!("read-ids", columns = list(columns), count = columns.len()),
            Self::EmptyColumns { columns } => message!("read-empty-columns", columns = list(columns)),
            Self::NoTarget { column, rows } => message!("read-no-target", column, rows),
            Self::Dashes { columns } => message!("read-dashes", columns = list(columns)),
            Self::Merged { column, from, into, others } => message!("read-merged", column, from, into, others),
            Self::Alike { column, one, other } => message!("read-alike", column, one, other),
            Self::Mixed { column, text } => message!("read-mixed", column, text),
            Self::DayOrder { column, text, chosen } => {
                message!("read-day-order", column, text, chosen = chosen.as_ref())
            }
            Self::DecimalMark { column, text, chosen } => {
                message!("read-decimal-mark", column, text, chosen = chosen.as_ref())
            }
            Self::Task { column, distinct, chosen: Task::Regression } => message!("read-as-amounts", column, distinct),
            Self::Task { column, distinct, .. } => message!("read-as-classes", column, distinct),
            Self::Leak { column } => message!("read-leak", column),
            Self::PresenceLeak { column } => message!("read-presence-leak", column),
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.message().fmt(out)
    }
}

/// The first ten notices of each kind, since a wide table could give thousands.
pub(crate) fn first_of_each_kind(mut notices: Vec<Notice>) -> Vec<Notice> {
    let mut counts = std::collections::HashMap::new();
    notices.retain(|notice| {
        *counts.entry(std::mem::discriminant(notice)).and_modify(|count| *count += 1).or_insert(1) <= 10
    });
    notices
}
