//! A node that is yet to be split: its rows, and its columns as histograms or sorted lists.

mod divide;
mod example;
mod histogram;
mod labels;
mod lists;
mod partition;
mod routes;
mod scale;
mod sort;
mod source;
mod sprout;

pub use divide::Child;
pub use example::{Cell, Counted, Example, Measured, Weighted};
pub use histogram::Histogram;
pub use labels::Labels;
pub use lists::Entry;
pub use scale::{Scale, Targets};
pub use sort::sort_column;
pub use source::Source;
pub use sprout::Sprout;
