//! A node that is yet to be split: its rows, and its columns as histograms or sorted lists.

mod amounts;
mod cell;
mod child;
mod divide;
mod example;
mod histogram;
mod lists;
mod partition;
mod routes;
mod scale;
mod sort;
mod source;
mod sprout;
mod targets;

pub use amounts::Amounts;
pub use cell::Cell;
pub use child::Child;
pub use example::{Counted, Example, Measured, Weighted};
pub use histogram::Histogram;
pub use lists::Entry;
pub use scale::Scale;
pub use sort::sort_column;
pub use source::Source;
pub use sprout::Sprout;
pub use targets::Targets;
