//! The last stage: cells become typed columns.
//!
//! A column is gathered as its distinct [`Words`], and its type is then inferred from all of them. One whose first
//! rows are all numbers is gathered as numbers at once, and is read again as words if a later cell is not one.

mod categories;
mod gather;
mod infer;
mod reading;
mod words;

pub use categories::{categories, number_name};
pub use gather::{Gathered, Want, gather};
pub use infer::{Flaw, Inferred, infer};
pub use reading::Reading;
pub use words::Words;
