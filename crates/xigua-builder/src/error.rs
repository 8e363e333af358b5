//! Why a tree cannot be grown.

use xigua_core::Task;

/// Settings or rows from which no tree can be grown.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The criterion is for the other task.
    #[error("{}", match .0 {
        Task::Regression => "a numeric target needs the variance criterion",
        Task::Classification => "the variance criterion needs a numeric target",
    })]
    WrongCriterion(Task),
    /// The least weight of a leaf is not a positive number.
    #[error("the least weight of a leaf must be above zero, not {0}")]
    BadMinLeaf(f64),
    /// There is nothing to learn from.
    #[error("there are no rows with a target to learn from")]
    NoRows,
    /// A row is outside the dataset, or has no target or no weight.
    #[error("the row with index {0} is not in the dataset, or has no target or no positive weight")]
    BadRow(u32),
    /// The weights add up to more, or less, than a number can hold.
    #[error("the weights are too large or too small to add up; multiply them all by one number")]
    ExtremeWeights,
    /// The grown nodes are not a tree.
    #[error(transparent)]
    Tree(#[from] xigua_core::Error),
}
