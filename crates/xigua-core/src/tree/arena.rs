//! The tree itself: a flat list of nodes in preorder, so that no depth can overflow a stack.

use std::ops::Range;

use super::{Condition, Prediction, Route, Split, Summary};
use crate::{Error, Value};

/// A node's position in preorder. The root is 0, and a child comes after its parent.
pub type NodeId = usize;

/// A question, or a leaf.
#[derive(Debug, Clone, PartialEq)]
pub struct Node {
    /// The training rows that came here.
    pub summary: Summary,
    /// The question; none for a leaf.
    pub split: Option<Split>,
}

/// Where a node stands in its tree.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Place {
    parent: u32,
    branch: u32,
    depth: u32,
    /// Where the node's children start in `Tree::children`.
    children: u32,
}

/// A decision tree. It knows columns and categories by position; a [`Model`](crate::Model) adds their names.
#[derive(Debug, Clone, PartialEq)]
pub struct Tree {
    nodes: Vec<Node>,
    places: Vec<Place>,
    children: Vec<u32>,
}

impl Tree {
    /// The root's id.
    pub const ROOT: NodeId = 0;

    /// Links nodes listed in preorder: each is followed by the subtrees of its branches.
    pub fn from_preorder(nodes: Vec<Node>) -> Result<Self, Error> {
        let mut places = Vec::with_capacity(nodes.len());
        let mut children = vec![0; nodes.len().saturating_sub(1)];
        let mut open = vec![Place { parent: 0, branch: 0, depth: 0, children: 0 }];
        let mut slots = 0;
        for (id, node) in nodes.iter().enumerate() {
            let bad = |reason| Error::bad_node(id, reason);
            let place = Place { children: slots as u32, ..open.pop().ok_or_else(|| bad("node-has-no-parent"))? };
            places.push(place);
            if id != Self::ROOT {
                children[(places[place.parent as usize].children + place.branch) as usize] = id as u32;
            }
            if node.summary.is_empty() && id == Self::ROOT {
                return Err(bad("node-is-empty"));
            }
            let Some(branches) = node.split.as_ref().map(Split::branches) else { continue };
            slots += branches;
            if branches < 2 || slots > children.len() {
                return Err(bad("node-lacks-branch"));
            }
            let below = |branch| Place { parent: id as u32, branch, depth: place.depth + 1, children: 0 };
            open.extend((0..branches as u32).rev().map(below));
        }
        if nodes.is_empty() {
            return Err(Error::bad_node(Self::ROOT, "node-no-root"));
        }
        Ok(Self { nodes, places, children })
    }

    /// All nodes, by id. Going through them backwards meets every child before its parent.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The nodes, in preorder.
    pub fn into_nodes(self) -> Vec<Node> {
        self.nodes
    }

    /// The node's parent; none for the root.
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        (id != Self::ROOT).then(|| self.places[id].parent as usize)
    }

    /// The node's children, in branch order.
    pub fn children(&self, id: NodeId) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + Clone + '_ {
        let branches = self.nodes[id].split.as_ref().map_or(0, Split::branches);
        self.children[self.places[id].children as usize..][..branches].iter().map(|&child| child as usize)
    }

    /// The child on one branch.
    #[inline]
    pub fn child(&self, id: NodeId, branch: usize) -> NodeId {
        self.children[self.places[id].children as usize + branch] as usize
    }

    /// The ids of the node and all below it. This walks down the last branches, so avoid calling it for every node.
    pub fn subtree(&self, id: NodeId) -> Range<NodeId> {
        let last = std::iter::successors(Some(id), |&id| self.children(id).next_back()).last();
        id..last.unwrap_or(id) + 1
    }

    /// The number of edges between the root and the node.
    pub fn depth_of(&self, id: NodeId) -> usize {
        self.places[id].depth as usize
    }

    /// The depth of the deepest leaf.
    pub fn depth(&self) -> usize {
        self.places.iter().map(|place| place.depth as usize).max().unwrap_or(0)
    }

    /// The number of leaves, empty branches included.
    pub fn leaves(&self) -> usize {
        self.nodes.iter().filter(|node| node.split.is_none()).count()
    }

    /// The condition on the edge that leads to the node; none for the root.
    pub fn condition(&self, id: NodeId) -> Option<Condition<'_>> {
        let split = self.nodes[self.parent(id)?].split.as_ref()?;
        Some(split.condition(self.places[id].branch as usize))
    }

    /// The nodes from the root down to this one.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = std::iter::successors(Some(id), |&id| self.parent(id)).collect();
        path.reverse();
        path
    }

    /// The rows that the node answers from: its own or, if it is empty, those of the nearest node above with any.
    pub fn evidence(&self, id: NodeId) -> &Summary {
        let mut source = id;
        while self.nodes[source].summary.is_empty() {
            source = self.places[source].parent as usize;
        }
        &self.nodes[source].summary
    }

    /// What the node predicts.
    pub fn prediction(&self, id: NodeId) -> Prediction {
        self.evidence(id).prediction()
    }

    /// The part of a spread blank that each branch gets: its share of the branches' training weight, or an equal
    /// part if none has any, as after a refit.
    pub fn shares(&self, id: NodeId) -> impl Iterator<Item = f64> + '_ {
        let weights = self.children(id).map(|child| self.nodes[child].summary.weight);
        let (total, branches): (f64, _) = (weights.clone().sum(), weights.len() as f64);
        weights.map(move |weight| if total > 0.0 { weight / total } else { 1.0 / branches })
    }

    /// The nodes at which a row ends, in preorder, each with the part of the row that ends there.
    ///
    /// There is one unless a blank was spread. It is a leaf unless a value had no branch.
    pub fn ends(&self, mut value_of: impl FnMut(usize) -> Value) -> Vec<(NodeId, f64)> {
        let (mut ends, mut pending) = (Vec::new(), vec![(Self::ROOT, 1.0)]);
        while let Some((id, part)) = pending.pop() {
            match self.nodes[id].split.as_ref().map_or(Route::Stop, |split| split.route_row(&mut value_of)) {
                Route::Branch(branch) => pending.push((self.child(id, branch), part)),
                Route::Stop => ends.push((id, part)),
                Route::Spread => {
                    let first = pending.len();
                    let reached = self.children(id).zip(self.shares(id)).filter(|&(_, share)| share > 0.0);
                    pending.extend(reached.map(|(child, share)| (child, part * share)));
                    pending[first..].reverse();
                }
            }
        }
        ends
    }
}
