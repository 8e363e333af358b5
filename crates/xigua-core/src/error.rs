//! What can be wrong with a table or a tree.

use crate::messages::{Message, Worded, message};

/// A table or tree that does not hold together.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum Error {
    /// A column is longer or shorter than the others.
    UnevenColumn {
        /// The column's name.
        column: String,
        /// Its length.
        found: usize,
        /// The length of the others.
        expected: usize,
    },
    /// Two columns share a name.
    RepeatedName(String),
    /// A column lists a category twice.
    RepeatedCategory {
        /// The column's name.
        column: String,
        /// The category.
        category: String,
    },
    /// A column that the schema needs is absent, or a name is not in the schema.
    UnknownColumn(String),
    /// A column holds numbers where categories are needed, or the reverse, or a code outside its list.
    WrongKind(String),
    /// A regression target is infinite.
    InfiniteTarget(usize),
    /// A weight is negative, infinite or blank.
    BadWeight(usize),
    /// A row has no time, though the others do.
    MissingTime(usize),
    /// A loss or a class does not go with the target.
    WrongTarget,
    /// The weights add up to more, or less, than a number can hold.
    ExtremeWeights,
    /// Rows are indexed with 32 bits.
    TooManyRows,
    /// The nodes do not form a tree that fits the schema.
    BadNode {
        /// The node's position in preorder.
        node: usize,
        /// What is wrong with it.
        reason: Message,
    },
}

impl Worded for Error {
    fn message(&self) -> Message {
        match self {
            Self::UnevenColumn { column, found, expected } => message!("uneven-column", column, found, expected),
            Self::RepeatedName(column) => message!("two-columns-named", column),
            Self::RepeatedCategory { column, category } => message!("category-listed-twice", column, category),
            Self::UnknownColumn(column) => message!("no-column-named", column),
            Self::WrongKind(column) => message!("values-of-wrong-kind", column),
            Self::InfiniteTarget(row) => message!("target-is-infinite", row),
            Self::BadWeight(row) => message!("weight-not-finite", row),
            Self::MissingTime(row) => message!("row-without-time", row),
            Self::WrongTarget => message!("does-not-suit-target"),
            Self::ExtremeWeights => message!("extreme-weights"),
            Self::TooManyRows => message!("table-too-long", most = u32::MAX),
            Self::BadNode { node, reason } => message!("bad-node", node, reason),
        }
    }
}

impl Error {
    /// `reason` is an id in the catalogue.
    pub(crate) fn bad_node(node: usize, reason: &'static str) -> Self {
        Self::BadNode { node, reason: Message::new(reason) }
    }
}
