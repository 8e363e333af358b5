//! The page of a tree: its cards and edges, and the keys to them.

use xigua_core::messages::message;
use xigua_core::{Measured, Task};

use super::canvas::{Block, Canvas, Tenths};
use super::card::{PRUNED_FILL, PRUNED_LINE};
use super::layout::Layout;
use super::legend::{Key, Legend};
use super::page::{self, Page};
use crate::diagram::{Card, Colour, Diagram, Role, Shading};

/// The whole page.
pub(crate) fn tree_page(canvas: &mut Canvas, diagram: &Diagram, layout: &Layout, title: &str) -> Block {
    let (keys, quality) = (keys(canvas, diagram, layout), page::quality(diagram.model, diagram.catalogue));
    Page { title, keys, quality, caption: diagram.caption(), drawing: tree(diagram, layout) }.compose(canvas)
}

/// A key to every colour and kind of card in the diagram.
pub(crate) fn keys(canvas: &mut Canvas, diagram: &Diagram, layout: &Layout) -> Vec<Key> {
    let Diagram { model, catalogue, palette, cards, .. } = diagram;
    let mut legend = Legend { canvas, model, catalogue, palette, keys: Vec::new() };
    let any = |test: fn(&Card) -> bool| cards.iter().any(test);
    let quotes_other_rows = model.record().scores.last().is_none_or(|score| score.measured != Measured::Training);
    legend.add_shading(cards[0].summary, "key-training-rate");
    match palette.shading {
        Shading::Rate(class, _) if any(|card| card.is_positive) => legend.add_outline(class),
        Shading::Class | Shading::Mean(_) if quotes_other_rows => legend.add_note(message!("key-training-rows")),
        _ => {}
    }
    if model.schema().task() == Task::Regression && layout.is_roomy() {
        legend.add_note(message!("key-spread"));
    }
    if any(|card| card.role == Role::Empty) {
        legend.add_kind(message!("key-empty"), [Colour::WHITE, Colour::MUTED_TEXT], true);
    }
    if any(|card| card.id.is_none()) {
        legend.add_kind(message!("key-pruned"), [PRUNED_FILL, PRUNED_LINE], false);
    }
    legend.keys
}

fn tree(diagram: &Diagram, layout: &Layout) -> Block {
    let drawings = &layout.drawings;
    // An edge is faded only if pruning took all that lies below it: a raised subtree hangs from a node that is gone.
    let mut is_used: Vec<_> = diagram.cards.iter().map(|card| card.id.is_some()).collect();
    for (node, drawing) in drawings.iter().enumerate().rev() {
        drawing.parent.into_iter().for_each(|parent| is_used[parent] |= is_used[node]);
    }
    let mut nodes: Vec<_> = (0..drawings.len()).collect();
    nodes.sort_by_key(|&node| is_used[node]);
    let edge = |node: usize| {
        let colour = if is_used[node] { Colour::LINE } else { PRUNED_LINE };
        let dashes = if diagram.cards[node].role == Role::Empty { r#" stroke-dasharray="3 3""# } else { "" };
        let (path, thickness) = (layout.edge(node)?, Tenths(drawings[node].thickness));
        let paint = format!(r#"fill="none" stroke="{colour}" stroke-width="{thickness}"{dashes}"#);
        Some(format!("<path class=\"edge\" d=\"{path}\" {paint}/>\n"))
    };
    let mut markup: String = nodes.into_iter().filter_map(edge).collect();
    for (node, drawing) in drawings.iter().enumerate() {
        if drawing.parent.is_some() {
            markup += &drawing.label.at("label", layout.label(node));
        }
        markup += &drawing.card.at("card", layout.card(node));
    }
    Block { width: layout.width, height: layout.height, markup }
}
