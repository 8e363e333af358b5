//! The errors to expect of a subtree if it were given other rows. Nothing is changed.

use std::borrow::Cow;

use rayon::prelude::*;
use xigua_core::{Division, NodeId, Row, Summary};

use super::draft::Draft;
use super::{MOST_FORKS, PARALLEL_ROWS};

/// What the rows that are sent through a subtree do to those that it has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    /// They come on top, so only the leaves that they reach change. A row is outside the largest child of its
    /// ancestors log n times at most, so this is cheap however deep the tree is.
    Joining,
    /// They take their place. That is needed where blanks are spread, in shares that depend on every row.
    Replacing,
}

/// Whether two branches or more have enough rows for a task each.
pub(super) fn is_worth_forking(division: &Division) -> bool {
    division.branches.iter().filter(|rows| rows.len() >= PARALLEL_ROWS).nth(1).is_some()
}

impl Draft<'_> {
    /// The estimate for a settled subtree that `rows` are sent through, capped at `cut_off`.
    pub fn estimate_with(&self, id: NodeId, rows: &[Row], arrival: Arrival, cut_off: f64) -> f64 {
        let before = if arrival == Arrival::Joining { self.state(id).estimate } else { 0.0 };
        match self.added_estimate(id, rows, arrival, cut_off - before, MOST_FORKS) {
            added if added >= cut_off - before => cut_off,
            added => before + added,
        }
    }

    /// The estimate for rows that find no branch: they are like one more leaf, which has the node's class.
    pub fn stopped_estimate(&self, node: &Summary, stopped: &[Row]) -> Option<f64> {
        let shared = self.shared;
        (!stopped.is_empty()).then(|| shared.estimate(&Summary::of(shared.data, stopped), shared.loss.decide(node)))
    }

    /// No row lowers the estimate of its leaf, so the sum can stop at `cut_off`.
    fn added_estimate(&self, id: NodeId, rows: &[Row], arrival: Arrival, cut_off: f64, forks: usize) -> f64 {
        let mut added = 0.0;
        let mut pending = vec![(id, Cow::Borrowed(rows))];
        while added < cut_off
            && let Some((id, rows)) = pending.pop()
        {
            let Some(split) = self.split(id) else {
                let before = if arrival == Arrival::Joining { self.state(id).estimate } else { 0.0 };
                added += self.shared.leaf_estimate(&self.summary_with(id, &rows, arrival)) - before;
                continue;
            };
            let division = Division::of_training(split, self.shared.data, &rows);
            if !division.stopped.is_empty() {
                added +=
                    self.stopped_estimate(&self.summary_with(id, &rows, arrival), &division.stopped).unwrap_or(0.0);
            }
            let in_parallel = forks > 0 && is_worth_forking(&division);
            let reached = self.children(id).zip(division.branches).filter(|(_, rows)| !rows.is_empty());
            if in_parallel {
                let add =
                    |(child, rows): (_, Vec<_>)| self.added_estimate(child, &rows, arrival, cut_off - added, forks - 1);
                let parts: Vec<f64> = reached.collect::<Vec<_>>().into_par_iter().map(add).collect();
                added += parts.iter().sum::<f64>();
            } else {
                pending.extend(reached.map(|(child, rows)| (child, Cow::Owned(rows))));
            }
        }
        added
    }

    fn summary_with(&self, id: NodeId, rows: &[Row], arrival: Arrival) -> Summary {
        let sent = Summary::of(self.shared.data, rows);
        if arrival == Arrival::Replacing {
            return sent;
        }
        let mut classes = [sent.classes(), self.summary(id).classes()].concat();
        classes.sort_by_key(|&(class, _)| class);
        let add = |same: &[(u32, f64)]| (same[0].0, same.iter().map(|&(_, weight)| weight).sum());
        Summary::of_classes(classes.chunk_by(|a, b| a.0 == b.0).map(add))
    }
}
