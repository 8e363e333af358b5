//! The decisions that the grower and the pruners made, as plain data for whoever explains them.

mod growth;
mod pruning;

pub use growth::{Branch, Candidate, Cut, Detail, Measure, NodeWorking, Rival, Standing, Stop};
pub use pruning::{Decision, Grounds, PathStep, Verdict};

use crate::{NodeId, Tree};

/// How a tree came to be.
#[derive(Debug, Clone, PartialEq)]
pub struct Working {
    /// What splits were judged by.
    pub measure: Measure,
    /// The tree before any pruning. Every id in the working is one of its ids.
    pub grown: Tree,
    /// The choice made at each node of `grown`, by id; none where [`Detail`] did not ask for it.
    pub nodes: Vec<Option<NodeWorking>>,
    /// By node of `grown`, the splits that `auto` tried there; empty for other algorithms.
    pub rivals: Vec<Vec<Rival>>,
    /// The pruners' decisions, in the order made.
    pub decisions: Vec<Decision>,
    /// The cost-complexity path, by ascending alpha; empty for other kinds of pruning.
    pub path: Vec<PathStep>,
    /// For each node of the finished tree, the node of `grown` that it came from.
    pub origins: Vec<NodeId>,
}
