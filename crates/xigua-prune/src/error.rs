//! What a pruner can be wrongly asked.

use xigua_core::messages::{Message, Worded, message};

/// A setting or a table that a pruner cannot work with.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum Error {
    /// The confidence is outside (0, 0.5].
    BadConfidence(f64),
    /// Error-based pruning was asked of a regression tree.
    NeedsClasses,
    /// The table lacks a column or a row that was named, or has another kind of target than the tree.
    WrongTable,
}

impl Worded for Error {
    fn message(&self) -> Message {
        match self {
            Self::BadConfidence(value) => message!("confidence-out-of-range", value),
            Self::NeedsClasses => message!("needs-classes", setting = message!("error-based-setting")),
            Self::WrongTable => message!("table-does-not-fit-tree"),
        }
    }
}
