//! The one place that puts conditions, numbers and answers into words.
//!
//! Every string from here is [`safe`] to print. It still needs escaping for XML, DOT or any other syntax.

mod clause;
mod figures;
mod names;
mod outcome;

pub(crate) use clause::{Clauses, edge};
pub use clause::{condition, rule, split};
pub use figures::{count, duration, number, percent, rows, score, weight};
pub(crate) use names::{class, feature, is_unsafe, list};
pub use names::{safe, width};
pub(crate) use outcome::{amount, confidence};
pub use outcome::{distance, prediction, support};
