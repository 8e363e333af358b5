//! What can be wrong with a table or a tree.

/// A table or tree that does not hold together.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A column is longer or shorter than the others.
    #[error("column {column:?} has {found} rows, but the others have {expected}")]
    UnevenColumn {
        /// The column's name.
        column: String,
        /// Its length.
        found: usize,
        /// The length of the others.
        expected: usize,
    },
    /// Two columns share a name.
    #[error("two columns are named {0:?}; rename one")]
    RepeatedName(String),
    /// A column that the schema needs is absent, or a name is not in the schema.
    #[error("there is no column named {0:?}")]
    UnknownColumn(String),
    /// A column holds numbers where categories are needed, or the reverse, or a code outside its list.
    #[error("the values of column {0:?} are not of its kind")]
    WrongKind(String),
    /// A regression target is infinite.
    #[error("the target of row {0} is infinite, so no mean can be taken; correct it or leave it blank")]
    InfiniteTarget(usize),
    /// A weight is negative, infinite or blank.
    #[error("the weight of row {0} is not a finite number of zero or more")]
    BadWeight(usize),
    /// Rows are indexed with 32 bits.
    #[error("a table can hold at most {} rows", u32::MAX)]
    TooManyRows,
    /// The nodes do not form a tree that fits the schema.
    #[error("node {node} is not valid: {reason}")]
    BadNode {
        /// The node's position in preorder.
        node: usize,
        /// What is wrong with it.
        reason: &'static str,
    },
}
