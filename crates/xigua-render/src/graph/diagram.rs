//! What a drawing of a tree says, whatever it is drawn with.

use xigua_core::working::Working;
use xigua_core::{Model, NodeId, Prediction, Summary, Tree};

use super::{Colour, Palette};
use crate::text::View;
use crate::{NoSuchNode, wording};

/// An edge lists no more of a group of categories than this.
const MOST_VALUES: usize = 10;

/// What a node does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Question,
    Leaf,
    /// A leaf that no training row reached.
    Empty,
}

/// One node, in words.
pub(crate) struct Card<'a> {
    /// Its number in the model; none if pruning cut it away.
    pub id: Option<NodeId>,
    /// The position of its parent among the cards.
    pub parent: Option<usize>,
    pub role: Role,
    /// The condition on the edge from its parent.
    pub edge: String,
    /// Whether pruning did away with the question that this condition answers.
    pub is_edge_pruned: bool,
    /// The feature that it asks about, or its answer.
    pub heading: String,
    /// The rows behind it.
    pub support: String,
    /// What is folded away below it, if anything is.
    pub fold: Option<String>,
    pub summary: &'a Summary,
    /// The colour of its answer.
    pub colour: Colour,
}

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
        let shown = view.among(shape, candidates(shape, root, view, &survivors)).nodes;
        let source = |place: NodeId| survivors[place].map_or((shape, place), |id| (tree, id));
        let evidence = shown.iter().map(|&place| source(place)).map(|(tree, id)| tree.evidence(id));
        let palette = Palette::new(&tree.nodes()[Tree::ROOT].summary, evidence);
        let folded = folded_leaves(shape, &shown);
        let is_leaf = |place: NodeId| survivors[place].is_some_and(|id| tree.nodes()[id].split.is_none());
        let card = |&place: &NodeId| {
            let (source, id) = source(place);
            let card = Card::of(model, source, id, &palette);
            let asker = shape.parent(place).filter(|_| place != root);
            let edge = asker.and(shape.condition(place));
            // A node that became a leaf is headed by its answer, so its old edges must name the feature.
            let words = if asker.is_some_and(is_leaf) { wording::condition } else { wording::edge };
            let (one, many) = if is_leaf(place) { ("pruned leaf", "pruned leaves") } else { ("leaf", "leaves") };
            Card {
                id: survivors[place],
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

impl<'a> Card<'a> {
    /// The card of a node of `tree`, not yet linked to any other.
    fn of(model: &Model, tree: &'a Tree, id: NodeId, palette: &Palette) -> Self {
        let (node, prediction) = (&tree.nodes()[id], tree.prediction(id));
        let (role, heading) = match &node.split {
            Some(split) => (Role::Question, wording::feature(model.schema(), split.feature)),
            None if node.summary.is_empty() => (Role::Empty, wording::prediction(model, prediction)),
            None => (Role::Leaf, wording::prediction(model, prediction)),
        };
        let has_doubt = role == Role::Leaf && node.summary.errors() > 0.0 && std::ptr::eq(tree, model.tree());
        let support = match (role, prediction) {
            (Role::Empty, _) => "no rows".to_owned(),
            (Role::Question, Prediction::Number(mean)) => {
                format!("{}, mean {}", wording::rows(node.summary.weight), wording::amount(model, mean))
            }
            _ if has_doubt => wording::support(model, id),
            _ => wording::rows(node.summary.weight),
        };
        let (summary, colour) = (&node.summary, palette.colour(prediction));
        Self {
            id: Some(id),
            parent: None,
            role,
            edge: String::new(),
            is_edge_pruned: false,
            heading,
            support,
            fold: None,
            summary,
            colour,
        }
    }

    /// The lines of a box that holds nothing but text.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        [self.heading.as_str(), &self.support].into_iter().chain(self.fold.as_deref())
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
fn candidates(shape: &Tree, root: NodeId, view: &View, survivors: &[Option<NodeId>]) -> Vec<NodeId> {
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
