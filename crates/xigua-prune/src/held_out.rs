//! What each node gets wrong of rows that the tree was not grown on.

use xigua_core::{Dataset, Division, Loss, NodeId, Row, Tree};

use crate::Error;
use crate::pruner::check_table;

/// The loss of each node.
///
/// Each part of a spread blank is judged where it ends, so that a tree's loss is the sum of its leaves'.
pub(crate) struct Losses {
    /// Of the rows that reach the node, if it were a leaf.
    pub as_leaf: Vec<f64>,
    /// Of the rows whose value has no branch there, which the node answers either way.
    pub stopped: Vec<f64>,
}

impl Losses {
    pub fn of(tree: &Tree, loss: &Loss, data: &Dataset, rows: &[Row]) -> Result<Self, Error> {
        check_table(tree, data, rows)?;
        let mut losses = Self { as_leaf: vec![0.0; tree.nodes().len()], stopped: vec![0.0; tree.nodes().len()] };
        let mut pending = vec![(Tree::ROOT, rows.to_vec())];
        while let Some((id, rows)) = pending.pop() {
            let prediction = loss.decide(tree.evidence(id));
            losses.as_leaf[id] = loss.of_rows(prediction, data, &rows);
            let Some(split) = &tree.nodes()[id].split else { continue };
            let division = Division::with_shares(split, data, &rows, tree.shares(id));
            losses.stopped[id] = loss.of_rows(prediction, data, &division.stopped);
            pending.extend(tree.children(id).zip(division.branches).filter(|(_, rows)| !rows.is_empty()));
        }
        Ok(losses)
    }

    /// The loss of a node that splits, if its children were leaves.
    pub fn as_split(&self, tree: &Tree, id: NodeId) -> f64 {
        tree.children(id).fold(self.stopped[id], |sum, child| sum + self.as_leaf[child])
    }
}

/// Whether `loss` is below `other` by more than the rounding of a sum.
pub(crate) fn is_lower(loss: f64, other: f64) -> bool {
    loss < other * (1.0 - 1e-10)
}
