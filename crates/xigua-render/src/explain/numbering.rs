//! Node numbers that mean the same in an explanation as in every other output.

use xigua_core::working::{Grounds, Verdict, Working};
use xigua_core::{NodeId, Tree};

use crate::NoSuchNode;

/// A node that survives pruning keeps its number in the finished tree. The others are numbered after the last.
#[derive(Debug)]
pub(super) struct Numbering {
    /// By id in the grown tree; none below a split that pre-pruning refused, since those count as never grown.
    numbers: Vec<Option<usize>>,
    /// The id in the grown tree, by number.
    ids: Vec<NodeId>,
    survivors: usize,
    refused: Vec<bool>,
}

impl Numbering {
    pub fn new(working: &Working) -> Self {
        let grown = &working.grown;
        let mut refused = vec![false; grown.nodes().len()];
        for decision in &working.decisions {
            refused[decision.node] |=
                matches!(decision.grounds, Grounds::Pre { .. }) && decision.verdict == Verdict::Cut;
        }
        let mut ids = working.origins.clone();
        let mut numbers = vec![None; grown.nodes().len()];
        ids.iter().enumerate().for_each(|(number, &id)| numbers[id] = Some(number));
        for id in 0..numbers.len() {
            let was_grown = grown.parent(id).is_none_or(|parent| numbers[parent].is_some() && !refused[parent]);
            if was_grown && numbers[id].is_none() {
                numbers[id] = Some(ids.len());
                ids.push(id);
            }
        }
        Self { numbers, ids, survivors: working.origins.len(), refused }
    }

    pub fn number(&self, id: NodeId) -> Option<usize> {
        self.numbers[id]
    }

    pub fn survives(&self, id: NodeId) -> bool {
        self.numbers[id].is_some_and(|number| number < self.survivors)
    }

    pub fn is_refused(&self, id: NodeId) -> bool {
        self.refused[id]
    }

    /// The grown node to explain from: the numbered node itself or, after subtree raising, the ancestor that it replaced.
    pub fn start(&self, grown: &Tree, number: usize) -> Result<NodeId, NoSuchNode> {
        NoSuchNode::check(number, self.ids.len())?;
        let replaced = |&id: &NodeId| grown.parent(id).filter(|&up| number < self.survivors && !self.survives(up));
        Ok(std::iter::successors(Some(self.ids[number]), replaced).last().unwrap_or(Tree::ROOT))
    }
}
