//! Pre-pruning and reduced-error pruning: both judge splits by rows that the tree was not grown on.

use std::cmp::Reverse;

use xigua_core::working::Grounds;
use xigua_core::{Dataset, Loss, Row, Tree};

use crate::held_out::{Losses, is_lower};
use crate::pruner::{inner_nodes, verdict};
use crate::{Error, Pruner};

/// What reduced-error pruning does with a subtree that is exactly as good as a leaf.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ties {
    /// It stays, as in Zhou's figure 4.7.
    Keep,
    /// It is cut, which gives smaller trees.
    Cut,
}

impl Pruner {
    /// Pre-pruning: from the root down, a split stays only if, with its children as leaves, it does strictly better
    /// on `rows` than a leaf. The test looks at one node alone, so this is the tree that stopping early would grow.
    ///
    /// `data` must have the schema that the tree was grown on, and `rows` must have targets.
    pub fn pre(self, data: &Dataset, rows: &[Row]) -> Result<Self, Error> {
        let losses = Losses::of(&self.tree, &self.loss, data, rows)?;
        let scale = Scale::of(&self.loss, rows);
        let is_split = self.keeps_root && self.tree.nodes().len() > 1;
        let mut whole = if is_split { losses.as_split(&self.tree, Tree::ROOT) } else { losses.as_leaf[Tree::ROOT] };
        Ok(self.cut_top_down(|tree, id| {
            let (as_leaf, as_split) = (losses.as_leaf[id], losses.as_split(tree, id));
            let (before, after) = (whole, whole - as_leaf + as_split);
            let cut = !is_lower(as_split, as_leaf);
            whole = if cut { before } else { after };
            (cut, Grounds::Pre { as_leaf: scale.result(before), as_split: scale.result(after), total: scale.total })
        }))
    }

    /// Reduced-error pruning: from the leaves up, a subtree is cut if a leaf does better on `rows`.
    ///
    /// `data` must have the schema that the tree was grown on, and `rows` must have targets.
    pub fn reduced_error(mut self, data: &Dataset, rows: &[Row], ties: Ties) -> Result<Self, Error> {
        let Losses { as_leaf, stopped } = Losses::of(&self.tree, &self.loss, data, rows)?;
        let mut as_subtree = as_leaf.clone();
        let mut cuts = vec![false; as_leaf.len()];
        for id in inner_nodes(&self.tree).rev() {
            let standing = |child: usize| if cuts[child] { as_leaf[child] } else { as_subtree[child] };
            as_subtree[id] = stopped[id] + self.tree.children(id).map(standing).sum::<f64>();
            cuts[id] = match ties {
                _ if self.must_keep(id) => false,
                Ties::Keep => is_lower(as_leaf[id], as_subtree[id]),
                Ties::Cut => !is_lower(as_subtree[id], as_leaf[id]),
            };
        }
        if self.is_noting() {
            let savings: Vec<f64> = as_subtree.iter().zip(&as_leaf).map(|(subtree, leaf)| subtree - leaf).collect();
            self.note_reduced_error(&cuts, &savings, as_subtree[Tree::ROOT], Scale::of(&self.loss, rows));
        }
        Ok(self.cut(|id| cuts[id]))
    }

    /// Tells the decisions as the books do: the deepest level first, each with the whole tree's result.
    fn note_reduced_error(&mut self, cuts: &[bool], savings: &[f64], loss_below_root: f64, scale: Scale) {
        let mut order: Vec<_> = inner_nodes(&self.tree).collect();
        order.sort_by_key(|&id| Reverse(self.tree.depth_of(id)));
        let saved: f64 = order.iter().filter(|&&id| cuts[id] && id != Tree::ROOT).map(|&id| savings[id]).sum();
        let mut whole = loss_below_root + saved;
        for id in order {
            let (before, after) = (whole, whole - savings[id]);
            whole = if cuts[id] { after } else { before };
            let (as_leaf, as_subtree) = (scale.result(after), scale.result(before));
            self.note(id, verdict(cuts[id]), Grounds::ReducedError { as_leaf, as_subtree, total: scale.total });
        }
    }
}

/// Turns a loss into the figure that [`Grounds`] holds: the books count the rows that are right.
#[derive(Clone, Copy)]
struct Scale {
    counts_errors: bool,
    total: f64,
}

impl Scale {
    fn of(loss: &Loss, rows: &[Row]) -> Self {
        Self { counts_errors: *loss == Loss::Errors, total: rows.iter().map(|row| row.weight).sum() }
    }

    fn result(self, loss: f64) -> f64 {
        if self.counts_errors { self.total - loss } else { loss }.max(0.0)
    }
}
