//! Judging learners by cross-validation.

mod comparison;
mod cross_validation;

pub use comparison::{Comparison, Entry, compare};
