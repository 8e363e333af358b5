//! What a pruner can be wrongly asked.

/// A setting or a table that a pruner cannot work with.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The confidence is outside (0, 0.5].
    #[error("the confidence must be above 0 and at most 0.5, not {0}")]
    BadConfidence(f64),
    /// Error-based pruning was asked of a regression tree.
    #[error("error-based pruning counts wrong classes, so it cannot prune a regression tree")]
    NeedsClasses,
    /// The table lacks a column or a row that was named, or has another kind of target than the tree.
    #[error("the table does not fit the tree; align it with the schema that the tree was grown on")]
    WrongTable,
}
