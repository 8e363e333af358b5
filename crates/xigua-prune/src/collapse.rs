//! Collapsing: dropping subtrees that do not even help the training rows.

use xigua_core::working::Grounds;

use crate::Pruner;

/// A subtree must save more training errors than this.
const SLACK: f64 = 1e-3;

impl Pruner {
    /// Cuts every subtree whose leaves make as many training errors as its root would alone.
    pub fn collapse(self) -> Self {
        let (nodes, loss) = (self.tree.nodes(), self.loss.clone());
        let mut errors = vec![0.0; nodes.len()];
        for (id, node) in nodes.iter().enumerate().rev() {
            errors[id] = match node.split {
                None => loss.of_leaf(&node.summary),
                Some(_) => self.tree.children(id).map(|child| errors[child]).sum(),
            };
        }
        self.cut_top_down(|tree, id| {
            let (as_leaf, as_subtree) = (loss.of_leaf(&tree.nodes()[id].summary), errors[id]);
            (as_subtree >= as_leaf - SLACK, Grounds::Collapse { as_leaf, as_subtree })
        })
    }
}
