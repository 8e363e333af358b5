//! Scoring splits from totals. Nothing here sees a row.
//!
//! *Totals* are a weight followed by an amount for each slot: a class's weight, or the sum of the targets' distances
//! from their mean.

mod abreast;
mod cuts;
mod judge;
mod planes;
mod whole;

pub use abreast::{Abreast, Few, Many, Totals, purity};
pub use judge::{Formula, Judge, TIE};
pub use planes::Planes;
pub use whole::{Frame, Whole};
