//! What a drawing of a tree says, whatever it is drawn with.

// Pictures and the report use more of this than graphs do.
#![cfg_attr(not(feature = "image"), allow(dead_code))]

mod card;
mod colour;
mod palette;

pub(crate) use card::{Card, Role, shortened};
pub(crate) use colour::Colour;
pub(crate) use palette::Palette;
use xigua_core::working::Working;
use xigua_core::{Model, NodeId, Prediction, Tree};

use crate::text::View;
use crate::{NoSuchNode, wording};

/// An edge lists no more of a group of categories than this.
const MOST_VALUES: usize = 10;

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
        let shape = working.map_or(tree, |working| &working.grown);
        let survivors = survivors(tree, working);
        let root = match view.root {
            Tree::ROOT => Tree::ROOT,
            id => survivors.iter().position(|survivor| *survivor == Some(id)).unwrap_or(Tree::ROOT),
        };
        let shown = view.among(shape, nodes_worth_showing(shape, root, view, &survivors)).nodes;
        let source = |place: NodeId| survivors[place].map_or((shape, place), |id| (tree, id));
        let evidence = shown.iter().map(|&place| source(place)).map(|(tree, id)| tree.evidence(id));
        let palette = Palette::new(&tree.nodes()[Tree::ROOT].summary, evidence);
        let folded = folded_leaves(shape, &shown);
        let is_leaf = |place: NodeId| survivors[place].is_some_and(|id| tree.nodes()[id].split.is_none());
        let card = |&place: &NodeId| {
            let (source, id) = source(place);
            let card = Card::of(model, source, id, survivors[place].is_some(), &palette);
            let asker = shape.parent(place).filter(|_| place != root);
            let edge = asker.and(shape.condition(place));
            // A node that became a leaf is headed by its answer, so its old edges must name the feature.
            let words = if asker.is_some_and(is_leaf) { wording::condition } else { wording::edge };
            let (one, many) = if is_leaf(place) { ("pruned leaf", "pruned leaves") } else { ("leaf", "leaves") };
            Card {
                parent: asker.and_then(|asker| shown.binary_search(&asker).ok()),
                edge: edge.map_or(String::new(), |edge| words(model.schema(), edge, MOST_VALUES)),
                is_edge_pruned: asker.is_some_and(|asker| survivors[asker].is_none() || is_leaf(asker)),
                fold: (folded[place] > 0).then(|| format!("+ {}", wording::count(folded[place], one, many))),
                ..card
            }
        };
        let cards = shown.iter().map(card).collect();
        let levels = shown.iter().map(|&place| shape.depth_of(place) - shape.depth_of(root)).max().unwrap_or(0);
        Ok(Self { model, cards, palette, hidden: shape.subtree(root).len() - shown.len(), levels })
    }

    /// How many of the model's own nodes have a card.
    pub fn kept(&self) -> usize {
        self.cards.iter().filter(|card| card.id.is_some()).count()
    }

    /// The name and colour of each class among the first card's rows.
    pub fn classes(&self) -> Vec<(String, Colour)> {
        let key = |code| (wording::class(self.model.schema(), code), self.palette.colour(Prediction::Class(code)));
        let keys = self.cards[0].summary.classes().iter().map(|&(code, _)| key(code));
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

/// The nodes from `root` down. If they are too many, what was pruned gives way first: only its top level stays.
fn nodes_worth_showing(shape: &Tree, root: NodeId, view: &View, survivors: &[Option<NodeId>]) -> Vec<NodeId> {
    let all = shape.subtree(root);
    let is_within = |id: &NodeId| view.max_depth.is_none_or(|most| shape.depth_of(*id) - shape.depth_of(root) <= most);
    if view.max_nodes.is_none_or(|most| all.clone().filter(is_within).count() <= most) {
        return all.collect();
    }
    let mut is_used = vec![false; all.end];
    for id in all.clone().rev() {
        is_used[id] = survivors[id].is_some() || shape.children(id).any(|child| is_used[child]);
    }
    all.filter(|&id| id == root || shape.parent(id).is_some_and(|parent| is_used[parent])).collect()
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
