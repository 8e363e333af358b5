//! Learning: from a plan and rows to a pruned tree and what is known about it.

mod alpha;
mod auto;
mod fit;
mod pruning;
mod record;
mod stump;
mod trainer;

pub use fit::{Extras, Fit, Validation};
pub use stump::Stump;
pub(crate) use trainer::Trainer;
