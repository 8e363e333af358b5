//! Finding each column's best split at a node.

mod column;
mod columns;
mod finalists;
mod groups;
mod multiway;
mod offer;
mod opening;
mod subsets;
mod sweep;
mod thresholds;

pub use columns::{Scratch, find_offers};
pub use offer::{End, Offer, Shape, Thoroughness};
pub use sweep::term_steps;
