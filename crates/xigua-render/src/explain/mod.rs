//! The worked solution: what the grower and the pruners saw and decided, set out as a textbook would.
//!
//! Nothing is computed again here. Every figure comes from the [`Working`](xigua_core::working::Working).

mod candidates;
mod choice;
mod explanation;
mod formulas;
mod json;
mod node;
mod numbering;
mod page;
mod pruning;

pub use explanation::{Explanation, Options};
