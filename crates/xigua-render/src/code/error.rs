//! Why a model cannot be exported.

use super::Dialect;

/// A model or name that the target cannot take.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No dialect has this name.
    #[error("there is no SQL dialect {0:?}; choose one of {all}", all = Dialect::ALL.map(Dialect::name).join(", "))]
    UnknownDialect(String),
    /// The tree is beyond one of the database's limits.
    #[error("{dialect} allows {limit} {what}, but this tree needs {needed}; prune it, or export it as Python")]
    TooLarge {
        /// The database.
        dialect: Dialect,
        /// What there are too many of.
        what: &'static str,
        /// The most that it allows.
        limit: usize,
        /// How many the tree needs.
        needed: usize,
    },
    /// A blend of dates is rounded to a day or a millisecond, and a database's sum could round the other way.
    #[error("SQL cannot blend dates exactly; train with --missing best-branch, or export the tree as Python")]
    BlendedDates,
    /// A name or value has no spelling in this dialect.
    #[error("{text:?} cannot be written in {dialect}'s SQL; rename it")]
    Unwritable {
        /// The database.
        dialect: Dialect,
        /// The name or value.
        text: String,
    },
}
