//! Typed columns and their names.

mod column;
mod dataset;
mod notation;
mod schema;
pub mod spelling;

pub use column::{Column, Value, Values};
pub use dataset::{Dataset, Row};
pub use notation::{Notation, roundest};
pub use schema::{Field, Kind, Schema, Task};
pub use spelling::Spelling;
