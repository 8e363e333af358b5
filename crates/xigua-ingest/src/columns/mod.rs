//! The last stage: cells become typed columns.
//!
//! A column is gathered as a [`Dictionary`] of its distinct texts, and its type is then inferred from all of them. One whose first
//! rows are all numbers is gathered as numbers at once, and is read again as text if a later cell is not one.

mod categories;
mod conventions;
mod dictionary;
mod gather;
mod infer;

pub use categories::{categories, number_name};
pub use conventions::Conventions;
pub use dictionary::Dictionary;
pub use gather::{Gathered, gather};
pub use infer::{Flaw, Inferred, infer};
