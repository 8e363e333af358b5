//! What a drawing says about one node.

use xigua_core::{Model, NodeId, Prediction, Summary, Tree};

use super::{Colour, Palette};
use crate::wording;

/// What a node does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Split,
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
    /// Whether pruning removed the parent's split.
    pub is_edge_pruned: bool,
    /// The feature that it asks about, or its answer.
    pub heading: String,
    /// The rows behind it.
    pub support: String,
    /// A count of the leaves that are hidden below it, if any are.
    pub fold: Option<String>,
    pub summary: &'a Summary,
    /// The colour of its answer.
    pub colour: Colour,
}

impl<'a> Card<'a> {
    /// The card of a node of `tree`, not yet linked to any other. For a pruned node, `tree` is the tree as grown.
    pub(super) fn of(model: &Model, tree: &'a Tree, id: NodeId, is_kept: bool, palette: &Palette) -> Self {
        let node = &tree.nodes()[id];
        let prediction = if is_kept { model.prediction(id) } else { model.loss().decide(tree.evidence(id)) };
        let (role, heading) = match &node.split {
            Some(split) => (Role::Split, wording::subject(model.schema(), split)),
            None if node.summary.is_empty() => (Role::Empty, wording::prediction(model, prediction)),
            None => (Role::Leaf, wording::prediction(model, prediction)),
        };
        let is_all_right = match prediction {
            Prediction::Class(class) => node.summary.weight_of(class) == node.summary.weight,
            Prediction::Number(_) => node.summary.errors() == 0.0,
        };
        let support = match (role, node.summary.prediction()) {
            (Role::Empty, _) => "no rows".to_owned(),
            (Role::Split, Prediction::Number(mean)) => {
                format!("{}, mean {}", wording::rows(node.summary.weight), wording::amount(model, mean))
            }
            (Role::Leaf, _) if is_kept && !is_all_right => wording::support(model, id),
            _ => wording::rows(node.summary.weight),
        };
        let (summary, colour) = (&node.summary, palette.colour(prediction));
        Self {
            id: is_kept.then_some(id),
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

/// The text, cut short if it is far too long for a label. Graphviz refuses strings of 16 KB.
pub(crate) fn shortened(text: &str) -> String {
    const MAX_CHARACTERS: usize = 400;
    text.char_indices().nth(MAX_CHARACTERS).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
