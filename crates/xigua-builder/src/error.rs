//! Why a tree cannot be grown.

use xigua_core::Task;
use xigua_core::messages::{Message, Worded, message};

/// Settings or rows from which no tree can be grown.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum Error {
    /// The criterion is for the other task.
    WrongCriterion(Task),
    /// The least weight of a leaf is not a positive number.
    BadMinLeaf(f64),
    /// There is nothing to learn from.
    NoRows,
    /// A row is outside the dataset, or has no target or no weight.
    BadRow(u32),
    /// The weights add up to more, or less, than a number can hold.
    ExtremeWeights,
    /// The grown nodes are not a tree.
    Tree(#[from] xigua_core::Error),
}

impl Worded for Error {
    fn message(&self) -> Message {
        match self {
            Self::WrongCriterion(Task::Regression) => {
                message!("needs-classes", setting = message!("any-other-criterion"))
            }
            Self::WrongCriterion(Task::Classification) => message!("needs-numbers"),
            Self::BadMinLeaf(value) => message!("min-leaf-out-of-range", value),
            Self::NoRows => message!("no-labelled-rows"),
            Self::BadRow(index) => message!("bad-row", index),
            Self::ExtremeWeights => message!("extreme-weights"),
            Self::Tree(cause) => cause.message(),
        }
    }
}
