//! Why a tree cannot be learned or judged.

use crate::{Algorithm, Pruning};

/// Settings that mean nothing, or data that cannot be used. Settings are named by their command-line flags.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is outside its range.
    #[error("{setting} must be {range}, not {value}")]
    OutOfRange {
        /// The setting.
        setting: &'static str,
        /// What it may be.
        range: &'static str,
        /// What it is.
        value: f64,
    },
    /// A setting tunes another kind of pruning than the one in force.
    #[error("{setting} has no effect with --prune {found}; add --prune {needed}, or leave it out")]
    WrongPruning {
        /// The setting.
        setting: &'static str,
        /// The pruning that it tunes.
        needed: Pruning,
        /// The pruning in force.
        found: Pruning,
    },
    /// A setting fixes what `auto` is there to choose.
    #[error("--algorithm auto chooses the pruning itself; leave out {0}, or name another algorithm")]
    ChosenByAuto(&'static str),
    /// Validation rows were both given and asked to be held out.
    #[error("--holdout sets rows aside in place of --validation; give one of the two")]
    TwoValidations,
    /// An algorithm for classes was asked to predict a number.
    #[error("{0} predicts classes, but the target is a number; use --algorithm cart, or --task classification")]
    AlgorithmNeedsClasses(Algorithm),
    /// A setting for classes came with a numeric target.
    #[error("{0} needs classes, but the target is a number; leave it out, or add --task classification")]
    NeedsClasses(&'static str),
    /// The variance criterion came with a target that has classes.
    #[error("--criterion variance needs a numeric target; leave it out, or add --task regression")]
    NeedsNumbers,
    /// A class weight names no class of the target.
    #[error("--class-weight names {0:?}, which is not a class of the target; check its spelling")]
    UnknownClass(String),
    /// No row has both a target and a weight.
    #[error("there are no rows with a target and a weight above zero")]
    NoRows,
    /// Rows cannot be set aside, since too few would be left on one side.
    #[error("there are too few rows ({rows}) to set some aside; {remedy}")]
    TooFewRows {
        /// How many there are.
        rows: usize,
        /// What to do.
        remedy: &'static str,
    },
    /// A table does not hold together, or does not fit the model.
    #[error(transparent)]
    Table(#[from] xigua_core::Error),
    /// The grower refused the rows.
    #[error(transparent)]
    Growth(#[from] xigua_builder::Error),
    /// A pruner refused the rows.
    #[error(transparent)]
    Pruning(#[from] xigua_prune::Error),
}

impl Error {
    /// Whether the settings are at fault, and not the data.
    pub fn is_usage(&self) -> bool {
        matches!(
            self,
            Self::OutOfRange { .. }
                | Self::WrongPruning { .. }
                | Self::ChosenByAuto(_)
                | Self::TwoValidations
                | Self::AlgorithmNeedsClasses(_)
                | Self::NeedsClasses(_)
                | Self::NeedsNumbers
        )
    }
}
