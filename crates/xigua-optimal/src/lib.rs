//! The tree with the least training loss within a depth and a number of leaves, and a proof that it is so.
//!
//! ```
//! use xigua_core::{Column, Dataset, Loss};
//! use xigua_optimal::{Limits, search};
//!
//! let features = vec![Column::numbers("a", [0.0, 0.0, 1.0, 1.0]), Column::categories("b", ["x", "y", "x", "y"])];
//! let data = Dataset::new(features, Column::categories("differ", ["no", "yes", "yes", "no"]))?;
//! let best = search(&data, &data.labelled_rows(), &Loss::Errors, &Limits::default(), None, |_| {})?;
//! assert_eq!((best.loss, best.tree.leaves(), best.proven()), (0.0, 4, true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To read the code, start at `objective` (what is minimised), `region` (the bounds) and `node_search` (the search).

mod clock;
mod draft;
mod error;
mod lookahead;
mod node_search;
mod objective;
mod region;
mod screen;
mod solver;
mod stump;
mod table;

use std::time::Duration;

use xigua_core::{Dataset, Loss, Row, Tree};

use crate::clock::Clock;
use crate::draft::{Draft, Size};
pub use crate::error::{Error, Unproven};
use crate::solver::Solver;

/// The greatest depth that can be asked for.
pub const MAX_DEPTH: usize = 20;
/// The most classes that the target can have.
pub const MAX_CLASSES: usize = 256;
/// The most categories, a missing value being one, of which every division into two groups is searched at every node.
pub const MAX_CATEGORIES: usize = 16;

/// Which trees compete, and for how long.
#[derive(Debug, Clone, PartialEq)]
pub struct Limits {
    /// The most splits between the root and a leaf.
    pub max_depth: usize,
    /// The most leaves.
    pub max_leaves: Option<usize>,
    /// The weight that both branches of a split must have.
    pub min_leaf: Option<f64>,
    /// When to give up the proof and return the best tree so far.
    pub time_limit: Option<Duration>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_depth: 3, max_leaves: None, min_leaf: None, time_limit: Some(Duration::from_secs(60)) }
    }
}

/// How far a search has come.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Progress {
    /// The loss of the best tree so far. It never rises.
    pub loss: f64,
    /// No tree within the limits has a smaller loss. It never falls.
    pub lower_bound: f64,
    /// The time since the search began.
    pub elapsed: Duration,
}

/// The result of a search.
#[derive(Debug, Clone, PartialEq)]
pub struct Solution {
    /// The best tree found.
    pub tree: Tree,
    /// The sum of [`Loss::of_leaf`] over its leaves.
    pub loss: f64,
    /// No tree within the limits has a smaller loss.
    pub lower_bound: f64,
    /// Why there may be a better tree, or a smaller one that is as good.
    pub unproven: Option<Unproven>,
}

impl Solution {
    /// Whether no tree within the limits is better, and none with fewer leaves is as good.
    pub fn proven(&self) -> bool {
        self.unproven.is_none()
    }
}

/// Finds the tree of two-way splits with the least loss on `rows`, and of those the one with the fewest leaves.
///
/// The result is never worse than `start`, or the part of it that is within the limits. Unless the time limit is
/// reached, it is the same for any number of threads. `progress` is called on the calling thread after each step, and a
/// step can take microseconds or, in a deep search, minutes.
pub fn search(
    data: &Dataset,
    rows: &[Row],
    loss: &Loss,
    limits: &Limits,
    start: Option<&Tree>,
    mut progress: impl FnMut(Progress),
) -> Result<Solution, Error> {
    let clock = Clock::start(limits.time_limit);
    error::check(data, rows, loss, limits, start)?;
    let size = Size::new(limits.max_depth, limits.max_leaves.unwrap_or(usize::MAX));
    let (solver, table) = Solver::new(data, rows, loss, limits.min_leaf, &clock);
    let objective = &solver.objective;

    // Above the last split, a column with many categories is searched only in part, so the search's bound is void.
    let many_categories = solver.axes.iter().find(|axis| axis.has_many_categories());
    let valid = |bound| if many_categories.is_some() && size.depth > 1 { objective.least_score(2) } else { bound };
    let mut shown = Progress { loss: f64::INFINITY, lower_bound: 0.0, elapsed: Duration::ZERO };
    let mut report = |found: Option<&Draft>, bound: f64| {
        let loss = found.map_or(shown.loss, |draft| shown.loss.min(objective.loss(draft.score, draft.leaves)));
        let lower_bound = shown.lower_bound.max(objective.loss(valid(bound), size.leaves)).min(loss);
        shown = Progress { loss, lower_bound, elapsed: clock.elapsed() };
        progress(shown);
    };

    let adopt = |best: Draft, tree: &Tree| {
        best.or_better(Draft::of_tree(tree, Tree::ROOT, data, &table.samples, size, objective), objective)
    };
    let best = start.into_iter().fold(Draft::leaf_of(&table.samples, objective), adopt);
    report(Some(&best), 0.0);
    let sampled = lookahead::grow_on_sample(data, rows, loss, limits.min_leaf, size, &clock, &mut report);
    let best = lookahead::improve(&solver, &table, size, sampled.iter().fold(best, adopt), &mut report);
    let outcome = solver.solve_root(&table, size, objective.cutoff(best.score), &mut report);
    let (best, bound) = (outcome.draft.unwrap_or(best), outcome.bound.constrained);
    report(Some(&best), bound);

    let unproven = if objective.cutoff(best.score) <= valid(bound) {
        None
    } else if clock.has_stopped_work() {
        Some(Unproven::TimeLimit)
    } else {
        let name = |feature: usize| data.schema().features[feature].name.clone();
        many_categories.map(|axis| Unproven::ManyCategories { column: name(axis.feature), categories: axis.values })
    };
    let tree = best.to_tree(data, rows);
    let leaves = tree.nodes().iter().filter(|node| node.split.is_none());
    let loss = leaves.map(|node| loss.of_leaf(&node.summary)).sum();
    let lower_bound = if unproven.is_some() { shown.lower_bound.min(loss) } else { loss };
    Ok(Solution { tree, loss, lower_bound, unproven })
}
