//! One SVG document: the legend, the caption and the tree, from top to bottom.

use super::Direction;
use super::canvas::{Block, Canvas, Style, Tenths, escape};
use super::card::{self, NodeDrawing, PRUNED_FILL, PRUNED_LINE};
use super::layout::Layout;
use crate::diagram::{Card, Colour, Diagram, Palette, Role};
use crate::wording;

const MARGIN: f64 = 20.0;
/// The legend may be this wide even above a narrower tree.
const MIN_LEGEND_WIDTH: f64 = 440.0;
const TITLE: Style = Style { size: 15.0, colour: Colour::TEXT, is_bold: true };
const KEY: Style = Style { size: 12.5, colour: Colour::TEXT, is_bold: false };
const NOTE: Style = Style { colour: Colour::MUTED_TEXT, ..KEY };
const MAX_KEY_WIDTH: f64 = 300.0;
const SWATCH: f64 = 13.0;
const SCALE_STEPS: u32 = 60;

/// The whole document, with its size.
pub(super) fn page(canvas: &mut Canvas, diagram: &Diagram, direction: Option<Direction>) -> Block {
    let drawings = card::drawings(canvas, diagram);
    let layout = direction.map_or_else(|| Layout::best(&drawings), |direction| Layout::new(&drawings, direction));
    let room = layout.width.max(MIN_LEGEND_WIDTH);
    let key = flow(&legend(canvas, diagram), room);
    let caption: Vec<_> = diagram.caption().iter().map(|sentence| words(canvas, sentence, NOTE, room)).collect();
    let parts = [
        ("legend", key, 0.0),
        ("caption", flow(&caption, room), 0.0),
        ("tree", tree(diagram, &drawings, &layout), 0.5),
    ];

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

fn tree(diagram: &Diagram, drawings: &[NodeDrawing], layout: &Layout) -> Block {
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

/// The target's name, then a key to every colour and kind of card in the diagram.
pub(crate) fn legend(canvas: &mut Canvas, diagram: &Diagram) -> Vec<Block> {
    let mut keys = vec![words(canvas, &wording::safe(&diagram.model.schema().target.name), TITLE, MAX_KEY_WIDTH)];
    for (class, colour) in diagram.classes() {
        keys.push(swatch(canvas, &class, KEY, [colour, colour], false));
    }
    if let Palette::Numbers { low, high } = diagram.palette
        && low < high
    {
        keys.push(scale(canvas, [low, high].map(|end| wording::amount(diagram.model, end))));
        keys.push(words(canvas, "bars: mean ± sd", NOTE, MAX_KEY_WIDTH));
    }
    let any = |test: fn(&Card) -> bool| diagram.cards.iter().any(test);
    if any(|card| card.role == Role::Empty) {
        keys.push(swatch(canvas, "no training rows", NOTE, [Colour::WHITE, Colour::MUTED_TEXT], true));
    }
    if any(|card| card.id.is_none()) {
        keys.push(swatch(canvas, "cut away by pruning", NOTE, [PRUNED_FILL, PRUNED_LINE], false));
    }
    keys
}

/// Sets blocks in rows no wider than `max_width`, as words are set in a paragraph.
fn flow(blocks: &[Block], max_width: f64) -> Block {
    const ACROSS: f64 = 18.0;
    const BETWEEN_ROWS: f64 = 5.0;
    let mut used = 0.0;
    let fits_row = |a: &Block, b: &Block| {
        used += a.width + ACROSS;
        let fits = used + b.width <= max_width;
        used = if fits { used } else { 0.0 };
        fits
    };
    let mut whole = Block::default();
    for row in blocks.chunk_by(fits_row) {
        let top = if whole.height > 0.0 { whole.height + BETWEEN_ROWS } else { 0.0 };
        let height = row.iter().map(|block| block.height).fold(0.0, f64::max);
        let mut left = 0.0;
        for block in row {
            whole.markup += &block.at("key", [left, top + (height - block.height) / 2.0]);
            whole.width = whole.width.max(left + block.width);
            left += block.width + ACROSS;
        }
        whole.height = top + height;
    }
    whole
}

fn words(canvas: &mut Canvas, text: &str, style: Style, max_width: f64) -> Block {
    let text = canvas.measure(text, style, max_width);
    canvas.text(&text, 0.0, 0.0, 0.0);
    canvas.finish(text.width.ceil(), text.height)
}

fn swatch(canvas: &mut Canvas, name: &str, style: Style, [fill, border]: [Colour; 2], is_dashed: bool) -> Block {
    let text = canvas.measure(name, style, MAX_KEY_WIDTH);
    canvas.frame([0.0, 1.5, SWATCH, SWATCH], 3.0, fill, border, is_dashed);
    canvas.text(&text, SWATCH + 5.0, 0.0, 0.0);
    canvas.finish(SWATCH + 5.0 + text.width.ceil(), text.height)
}

fn scale(canvas: &mut Canvas, ends: [String; 2]) -> Block {
    let [low, high] = ends.map(|end| canvas.measure(&end, KEY, f64::INFINITY));
    let (start, length) = (low.width.ceil() + 6.0, 2.0 * f64::from(SCALE_STEPS));
    canvas.text(&low, 0.0, 0.0, 0.0);
    for step in (0..SCALE_STEPS).map(f64::from) {
        // Each strip runs to the end, under the later ones, so that no seams show.
        let colour = Palette::scale(step / f64::from(SCALE_STEPS - 1));
        canvas.fill([start + 2.0 * step, 2.0, length - 2.0 * step, 12.0], 0.0, colour);
    }
    canvas.text(&high, start + length + 6.0, 0.0, 0.0);
    canvas.finish(start + length + 6.0 + high.width.ceil(), low.height)
}
