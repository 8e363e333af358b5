//! Putting the key, the tree and the caption together as one SVG document.

use super::canvas::{Block, Canvas, Tenths, escape};
use super::card::{self, PRUNED_LINE, Piece};
use super::layout::Layout;
use super::{Direction, legend};
use crate::diagram::{Colour, Diagram, Role};
use crate::wording;

const MARGIN: f64 = 20.0;
/// The key may be this wide even above a narrower tree.
const NARROWEST_KEY: f64 = 440.0;

/// The whole document, with its size.
pub(super) fn page(canvas: &mut Canvas, diagram: &Diagram, direction: Option<Direction>) -> Block {
    let pieces = card::pieces(canvas, diagram);
    let layout = direction.map_or_else(|| Layout::best(&pieces), |direction| Layout::new(&pieces, direction));
    let room = layout.width.max(NARROWEST_KEY);
    let key = legend::flow(&legend::keys(canvas, diagram), room);
    let caption = legend::flow(&legend::caption(canvas, diagram, room), room);
    let parts = [("legend", key, 0.0), ("caption", caption, 0.0), ("tree", tree(diagram, &pieces, &layout), 0.5)];

    let inner = parts.iter().map(|(_, block, _)| block.width).fold(0.0, f64::max);
    let (mut body, mut bottom) = (String::new(), MARGIN);
    for (class, block, alignment) in parts.iter().filter(|(_, block, _)| block.height > 0.0) {
        bottom += if *class == "tree" { 12.0 } else { 0.0 };
        body += &block.at(class, [MARGIN + ((inner - block.width) * alignment).round(), bottom]);
        bottom += block.height + 6.0;
    }
    let (width, height) = ((inner + 2.0 * MARGIN).ceil(), (bottom - 6.0 + MARGIN).ceil());
    let target = escape(&wording::safe(&diagram.model.schema().target.name));
    let outlines = canvas.typesetter.outlines();
    let markup = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
  width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linejoin="round">
<title>Decision tree for {target}</title>
<defs>
{outlines}</defs>
<rect width="{width}" height="{height}" fill="#ffffff"/>
{body}</svg>
"##
    );
    Block { width, height, markup }
}

fn tree(diagram: &Diagram, pieces: &[Piece], layout: &Layout) -> Block {
    // An edge is faded only if pruning took all that lies below it: a raised subtree hangs from a node that is gone.
    let mut is_used: Vec<_> = diagram.cards.iter().map(|card| card.id.is_some()).collect();
    for (node, piece) in pieces.iter().enumerate().rev() {
        piece.parent.into_iter().for_each(|parent| is_used[parent] |= is_used[node]);
    }
    let mut nodes: Vec<_> = (0..pieces.len()).collect();
    nodes.sort_by_key(|&node| is_used[node]);
    let edge = |node: usize| {
        let colour = if is_used[node] { Colour::LINE } else { PRUNED_LINE };
        let dashes = if diagram.cards[node].role == Role::Empty { r#" stroke-dasharray="3 3""# } else { "" };
        let (path, thickness) = (layout.edge(node)?, Tenths(pieces[node].thickness));
        let paint = format!(r#"fill="none" stroke="{colour}" stroke-width="{thickness}"{dashes}"#);
        Some(format!("<path class=\"edge\" d=\"{path}\" {paint}/>\n"))
    };
    let mut markup: String = nodes.into_iter().filter_map(edge).collect();
    for (node, piece) in pieces.iter().enumerate() {
        if piece.parent.is_some() {
            markup += &piece.label.at("label", layout.label(node));
        }
        markup += &piece.card.at("card", layout.card(node));
    }
    Block { width: layout.width, height: layout.height, markup }
}
