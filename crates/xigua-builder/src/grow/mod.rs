//! Growing a tree: when to stop, which offer to take, and who grows which subtree.

mod choice;
mod job;
mod schedule;
mod slivers;
mod split;
mod step;
mod working;

pub use job::Job;
pub use schedule::grow;
