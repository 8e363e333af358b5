//! Preparing a table once: each column's values are sorted into at most 256 bins.

mod column;
mod distinct;
mod quantiles;
mod table;
mod tile;

pub use column::{Bins, MAX_BINS};
pub use table::{Feature, Prepared};
pub use tile::Tile;
