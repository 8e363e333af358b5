//! What a user may say about a file.

mod range;
mod separator;

use std::str::FromStr;

pub use range::{CellRange, column_letters};
pub use separator::{Quoting, SEPARATORS, Separator};
use xigua_core::Task;
use xigua_core::messages::message;
use xigua_core::spelling::{BadOption, DayOrder, DecimalMark};

/// How to read a file. What is left unset is found from the file itself.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Options {
    /// The sheet of a workbook, by name or by number from 1.
    pub sheet: Option<String>,
    /// The cells that hold the table, its header included.
    pub range: Option<CellRange>,
    /// What separates the cells of a text file.
    pub separator: Option<Separator>,
    /// How the cells of a text file are quoted.
    pub quoting: Option<Quoting>,
    /// The encoding of a text file.
    pub encoding: Option<Encoding>,
    /// Whether the table's first row names the columns.
    pub header: Option<bool>,
    /// Further words for a blank.
    pub blank_words: Vec<String>,
    /// Words that are values, though they would be taken for blanks.
    pub value_words: Vec<String>,
    /// Keeps apart values that differ only in letter case or spacing.
    pub case_sensitive: bool,
    /// How to read a date such as 01/02/2024.
    pub day_order: Option<DayOrder>,
    /// How to read a number such as 1,234.
    pub decimal: Option<DecimalMark>,
}

impl Options {
    /// The options that hold for a second file too: those about values, and none about layout.
    pub fn for_other_file(&self) -> Self {
        Self { sheet: None, range: None, separator: None, quoting: None, encoding: None, header: None, ..self.clone() }
    }
}

/// What the columns are for. A column is given by name, or by number from 1.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Roles {
    /// The column to predict; by default the last.
    pub target: Option<String>,
    /// The columns to learn from, in the order that breaks ties; by default all but ids.
    pub features: Option<Vec<String>>,
    /// Columns to leave out.
    pub ignore: Vec<String>,
    /// Columns whose numbers or dates are only names.
    pub categorical: Vec<String>,
    /// Whether the target is a class or a number; by default its values decide.
    pub task: Option<Task>,
    /// The column that says how much each row counts.
    pub weights: Option<String>,
    /// The column whose equal values mark rows that are held out together, such as those of one customer.
    pub group: Option<String>,
    /// The column of numbers, dates or times by which the latest rows are held out.
    pub time: Option<String>,
}

/// What a column is used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// The tree may ask about it.
    Feature,
    /// The tree predicts it.
    Target,
    /// Rows that share its value are held out together.
    Group,
    /// The latest rows by it are held out.
    Time,
    /// None of these.
    Ignored,
}

/// A text encoding, parsed from a name such as `utf-8`, `gbk`, `big5` or `windows-1252`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = BadOption;

    fn from_str(name: &str) -> Result<Self, BadOption> {
        let name = name.to_ascii_lowercase();
        // Python's and Windows' names for what the web calls otherwise.
        let label = match name.as_str() {
            "utf-8-sig" => "utf-8",
            "latin-1" => "latin1",
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" | "big5-cp950" => "big5",
            other => other,
        };
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Self).ok_or(BadOption(message!("read-bad-encoding")))
    }
}
