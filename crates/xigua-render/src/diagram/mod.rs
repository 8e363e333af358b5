//! The content of a drawing: a card of text and colour for each node. Graphs, pictures and the report all draw these.

// Pictures and the report use more of this than graphs do.
#![cfg_attr(not(feature = "image"), allow(dead_code))]

mod card;
mod colour;

pub(crate) use card::{Card, Role, shortened};
pub(crate) use colour::{Colour, Palette};
use xigua_core::working::Working;
use xigua_core::{Model, NodeId, Prediction, Tree};

use crate::text::View;
use crate::{NoSuchNode, wording};

/// An edge lists no more of a group of categories than this.
const MAX_VALUES: usize = 10;

/// The cards of a view, in preorder.
pub(crate) struct Diagram<'a> {
    pub model: &'a Model,
    pub cards: Vec<Card<'a>>,
    pub palette: Palette,
    /// How many nodes below the first card have no card.
    pub hidden: usize,
    /// How many levels of cards there are below the first.
    pub levels: usize,
}

impl<'a> Diagram<'a> {
    /// With a `working`, the diagram has the shape of the tree as grown, and the model's nodes take their places in it.
    pub fn new(model: &'a Model, view: &View, working: Option<&'a Working>) -> Result<Self, NoSuchNode> {
        let tree = model.tree();
        NoSuchNode::check(view.root, tree.nodes().len())?;
        let grown = working.map_or(tree, |working| &working.grown);
        let survivors = survivors(tree, working);
        let root = match view.root {
            Tree::ROOT => Tree::ROOT,
            id => survivors.iter().position(|survivor| *survivor == Some(id)).unwrap_or(Tree::ROOT),
        };
        let shown = view.among(grown, nodes_to_show(grown, root, view, &survivors)).nodes;
        let source = |grown_id: NodeId| survivors[grown_id].map_or((grown, grown_id), |id| (tree, id));
        let estimate =
            |&grown_id: &NodeId| survivors[grown_id].map_or(grown.evidence(grown_id), |id| model.estimate(id));
        let palette = Palette::new(model, shown.iter().map(estimate));
        let folded = folded_leaves(grown, &shown);
        let is_leaf = |grown_id: NodeId| survivors[grown_id].is_some_and(|id| tree.nodes()[id].split.is_none());
        let card = |&grown_id: &NodeId| {
            let (source, id) = source(grown_id);
            let card = Card::of(model, source, id, survivors[grown_id].is_some(), &palette);
            let parent = grown.parent(grown_id).filter(|_| grown_id != root);
            // Merging leaves widens the condition of the one that stays.
            let stays =
                survivors[grown_id].filter(|&id| tree.parent(id) == parent.and_then(|parent| survivors[parent]));
            let edge = parent.and(stays.and_then(|id| tree.condition(id)).or(grown.condition(grown_id)));
            // A node that became a leaf is headed by its answer, so its old edges must name the feature.
            let words = if parent.is_some_and(is_leaf) { wording::condition } else { wording::edge };
            let (one, many) = if is_leaf(grown_id) { ("pruned leaf", "pruned leaves") } else { ("leaf", "leaves") };
            Card {
                parent: parent.and_then(|parent| shown.binary_search(&parent).ok()),
                edge: edge.map_or(String::new(), |edge| words(model.schema(), edge, MAX_VALUES)),
                is_edge_pruned: parent.is_some_and(|parent| survivors[parent].is_none() || is_leaf(parent)),
                fold: (folded[grown_id] > 0).then(|| format!("+ {}", wording::count(folded[grown_id], one, many))),
                ..card
            }
        };
        let cards = shown.iter().map(card).collect();
        let levels = shown.iter().map(|&grown_id| grown.depth_of(grown_id) - grown.depth_of(root)).max().unwrap_or(0);
        Ok(Self { model, cards, palette, hidden: grown.subtree(root).len() - shown.len(), levels })
    }

    /// How many of the model's own nodes have a card.
    pub fn kept(&self) -> usize {
        self.cards.iter().filter(|card| card.id.is_some()).count()
    }

    /// The name and colour of each class among the first card's rows.
    pub fn classes(&self) -> Vec<(String, Colour)> {
        let key = |code| (wording::class(self.model.schema(), code), self.palette.colour(Prediction::Class(code)));
        let is_present = |&class: &u32| self.cards[0].summary.weight_of(class) > 0.0;
        let keys = self.model.class_order().iter().copied().filter(is_present).map(key);
        let (mut own, others): (Vec<_>, Vec<_>) = keys.partition(|(_, colour)| *colour != Palette::OTHER);
        if !others.is_empty() {
            own.push((wording::count(others.len(), "other class", "other classes"), Palette::OTHER));
        }
        own
    }

    /// Sentences that say which part of the tree this is, if it is not all of it.
    pub fn caption(&self) -> Vec<String> {
        let top = self.cards[0].id.filter(|&id| id != Tree::ROOT);
        let start = top.map(|id| format!("From node {id}, where {}.", wording::rule(self.model, id).join(" and ")));
        let hidden = wording::count(self.hidden, "more node is", "more nodes are");
        start.into_iter().chain((self.hidden > 0).then(|| format!("{hidden} folded away."))).collect()
    }
}

/// For each node of the tree as grown, the node of the finished `tree` that it became.
fn survivors(tree: &Tree, working: Option<&Working>) -> Vec<Option<NodeId>> {
    let Some(working) = working else { return (0..tree.nodes().len()).map(Some).collect() };
    let mut survivors = vec![None; working.grown.nodes().len()];
    for (id, &origin) in working.origins.iter().enumerate().take(tree.nodes().len()) {
        if let Some(survivor) = survivors.get_mut(origin) {
            *survivor = Some(id);
        }
    }
    survivors
}

/// The nodes from `root` down. If they are too many, only the top level of each pruned subtree is kept.
fn nodes_to_show(grown: &Tree, root: NodeId, view: &View, survivors: &[Option<NodeId>]) -> Vec<NodeId> {
    let all = grown.subtree(root);
    let is_within = |id: &NodeId| view.max_depth.is_none_or(|most| grown.depth_of(*id) - grown.depth_of(root) <= most);
    if view.max_nodes.is_none_or(|most| all.clone().filter(is_within).count() <= most) {
        return all.collect();
    }
    let mut is_used = vec![false; all.end];
    for id in all.clone().rev() {
        is_used[id] = survivors[id].is_some() || grown.children(id).any(|child| is_used[child]);
    }
    all.filter(|&id| id == root || grown.parent(id).is_some_and(|parent| is_used[parent])).collect()
}

/// For each node that is shown, the leaves under those of its branches that are not.
fn folded_leaves(tree: &Tree, shown: &[NodeId]) -> Vec<usize> {
    let mut leaves = vec![0; tree.nodes().len()];
    for id in tree.subtree(shown[0]).rev() {
        leaves[id] = tree.children(id).map(|child| leaves[child]).sum::<usize>().max(1);
    }
    let mut folded = vec![0; leaves.len()];
    for &id in shown {
        let hidden = tree.children(id).filter(|child| shown.binary_search(child).is_err());
        folded[id] = hidden.map(|child| leaves[child]).sum();
    }
    folded
}
