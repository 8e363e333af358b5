//! Which part of a tree to show.

use xigua_core::{NodeId, Tree};

use crate::NoSuchNode;
use crate::wording::{Clauses, count};

/// A part of a tree. The default is all of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct View {
    /// The node to start from.
    pub root: NodeId,
    /// How many levels to show below it.
    pub max_depth: Option<usize>,
    /// Show only as many levels as hold no more nodes than this. The first level is cut short if it alone has more.
    pub max_nodes: Option<usize>,
}

/// The nodes that a [`View`] takes in.
#[derive(Debug)]
pub(crate) struct Shown {
    /// In preorder.
    pub nodes: Vec<NodeId>,
    /// The depth, from the tree's own root, at which splits are folded.
    pub last_depth: usize,
    pub hidden: usize,
}

impl View {
    pub(crate) fn of(&self, tree: &Tree) -> Result<Shown, NoSuchNode> {
        NoSuchNode::check(self.root, tree.nodes().len())?;
        Ok(self.among(tree, tree.subtree(self.root).collect()))
    }

    /// Applies the limits to `nodes`, which are in preorder and start with the top one.
    pub(crate) fn among(&self, tree: &Tree, mut nodes: Vec<NodeId>) -> Shown {
        let (all, top) = (nodes.len(), tree.depth_of(nodes[0]));
        let most = self.max_nodes.unwrap_or(all).max(1);
        let mut depths: Vec<_> = nodes.iter().map(|&id| tree.depth_of(id) - top).collect();
        let levels_that_fit = if all > most { (*depths.select_nth_unstable(most).1 - 1).max(1) } else { all };
        let last_depth = top + self.max_depth.unwrap_or(all).min(levels_that_fit);
        nodes.retain(|&id| tree.depth_of(id) <= last_depth);
        nodes.truncate(most);
        Shown { hidden: all - nodes.len(), nodes, last_depth }
    }
}

impl Shown {
    /// Each node with the merged conditions that lead to it, without walking up from every one.
    pub fn with_clauses(&self, tree: &Tree) -> impl Iterator<Item = (NodeId, Clauses)> {
        let top = self.nodes[0];
        let mut path = vec![Clauses::leading_to(tree, top)];
        self.nodes.iter().map(move |&id| {
            let level = tree.depth_of(id) - tree.depth_of(top);
            if let Some(condition) = tree.condition(id).filter(|_| id != top) {
                path.truncate(level);
                path.push(path[level - 1].clone().and(condition));
            }
            (id, path[level].clone())
        })
    }

    /// A sentence that owns up to what is left out, if anything is.
    pub fn note(&self) -> Option<String> {
        let hidden = count(self.hidden, "more node is", "more nodes are");
        (self.hidden > 0).then(|| format!("{hidden} not shown; --depth and --node choose what is."))
    }
}
