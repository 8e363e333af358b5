//! A tree with the names of its columns: what is saved, drawn and asked.

mod descent;
mod predict;
mod record;
mod trained;

pub use predict::{Answer, Predictions};
pub use record::{Cell, Confusion, Measured, Record, RunnerUp};
pub use trained::Model;
