//! The one place that puts conditions, numbers and answers into words.
//!
//! Every string from here is [`safe`] to print. It still needs escaping for XML, DOT or any other syntax.

mod clause;
mod figures;
mod names;
mod outcome;

pub use clause::{Clauses, condition, edge, rule, split};
pub use figures::{count, number, percent, rows, score, weight};
pub use names::{class, feature, safe, width};
pub(crate) use names::{is_unsafe, list};
pub use outcome::{amount, prediction, stop, support};
