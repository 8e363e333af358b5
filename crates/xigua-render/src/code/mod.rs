//! A model as SQL or Python that gives the same answers, blanks and unseen values included.

pub(crate) mod python;
mod sql;

pub use python::python;
pub use sql::{Dialect, sql};
use xigua_core::messages::{Argument, Message, Worded, message};
use xigua_core::{NodeId, Route, Split, Tree, Value};

/// A model or name that the target cannot take.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum Error {
    /// No dialect has this name.
    UnknownDialect(String),
    /// The tree is beyond one of the database's limits.
    TooLarge {
        /// The database.
        dialect: Dialect,
        /// What there are too many of.
        what: Limit,
        /// The most that it allows.
        limit: usize,
        /// How many the tree needs.
        needed: usize,
    },
    /// A blend of dates is rounded to a day or a millisecond, and a database's sum could round the other way.
    BlendedDates,
    /// A name or value has no spelling in this dialect.
    Unwritable {
        /// The database.
        dialect: Dialect,
        /// The name or value.
        text: String,
    },
}

/// A limit of a database.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Limit {
    /// The columns of a table or a query.
    Columns,
    /// The steps of a recursive query.
    Recursion,
}

impl Worded for Error {
    fn message(&self) -> Message {
        match self {
            Self::UnknownDialect(name) => {
                message!("unknown-dialect", name, dialects = Argument::from_iter(Dialect::ALL.map(Dialect::name)))
            }
            Self::TooLarge { dialect, what, limit, needed } => {
                message!("beyond-database-limit", dialect = dialect.name(), what = what.as_ref(), limit, needed)
            }
            Self::BlendedDates => message!("sql-blends-dates"),
            Self::Unwritable { dialect, text } => message!("unwritable-in-sql", dialect = dialect.name(), text),
        }
    }
}

/// The children that a blank goes to, each with its part of the row.
fn blank_parts(tree: &Tree, id: NodeId, split: &Split) -> Vec<(NodeId, f64)> {
    match split.route_row(|_| Value::Missing) {
        Route::Branch(branch) => vec![(tree.child(id, branch), 1.0)],
        _ => tree.children(id).zip(tree.shares(id)).filter(|&(_, share)| share > 0.0).collect(),
    }
}

/// The probability that a node gives to each class that it holds.
fn class_shares(tree: &Tree, id: NodeId) -> impl Iterator<Item = (u32, f64)> {
    let evidence = tree.evidence(id);
    evidence.classes().iter().map(|&(class, weight)| (class, weight / evidence.weight))
}
