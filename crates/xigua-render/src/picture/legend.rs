//! The key and the caption above a picture.

use super::canvas::{Block, Canvas, Style};
use super::card::{PRUNED_FILL, PRUNED_LINE};
use crate::diagram::{Card, Colour, Diagram, Palette, Role};
use crate::wording;

const TITLE: Style = Style { size: 15.0, colour: Colour::INK, is_bold: true };
const KEY: Style = Style { size: 12.5, colour: Colour::INK, is_bold: false };
const NOTE: Style = Style { colour: Colour::SOFT_INK, ..KEY };
const WIDEST_KEY: f64 = 300.0;
const SWATCH: f64 = 13.0;
const SCALE_STEPS: u32 = 60;

/// The target's name, then a key to every colour and kind of card in the diagram.
pub(crate) fn keys(canvas: &mut Canvas, diagram: &Diagram) -> Vec<Block> {
    let mut keys = vec![words(canvas, &wording::safe(&diagram.model.schema().target.name), TITLE, WIDEST_KEY)];
    for (class, colour) in diagram.classes() {
        keys.push(swatch(canvas, &class, KEY, [colour, colour], false));
    }
    if let Palette::Numbers { low, high } = diagram.palette
        && low < high
    {
        keys.push(scale(canvas, [low, high].map(|end| wording::amount(diagram.model, end))));
        keys.push(words(canvas, "bars: mean ± sd", NOTE, WIDEST_KEY));
    }
    let any = |test: fn(&Card) -> bool| diagram.cards.iter().any(test);
    if any(|card| card.role == Role::Empty) {
        keys.push(swatch(canvas, "no training rows", NOTE, [Colour::WHITE, Colour::SOFT_INK], true));
    }
    if any(|card| card.id.is_none()) {
        keys.push(swatch(canvas, "cut away by pruning", NOTE, [PRUNED_FILL, PRUNED_LINE], false));
    }
    keys
}

/// A block for each sentence of the caption.
pub(super) fn caption(canvas: &mut Canvas, diagram: &Diagram, width: f64) -> Vec<Block> {
    diagram.caption().iter().map(|sentence| words(canvas, sentence, NOTE, width)).collect()
}

/// Sets blocks in rows no wider than `most_width`, as words are set in a paragraph.
pub(super) fn flow(blocks: &[Block], most_width: f64) -> Block {
    const ACROSS: f64 = 18.0;
    const BETWEEN_ROWS: f64 = 5.0;
    let mut used = 0.0;
    let fits_row = |a: &Block, b: &Block| {
        used += a.width + ACROSS;
        let fits = used + b.width <= most_width;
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

fn words(canvas: &mut Canvas, text: &str, style: Style, most_width: f64) -> Block {
    let text = canvas.measure(text, style, most_width);
    canvas.text(&text, 0.0, 0.0, 0.0);
    canvas.finish(text.width.ceil(), text.height)
}

fn swatch(canvas: &mut Canvas, name: &str, style: Style, [fill, border]: [Colour; 2], is_dashed: bool) -> Block {
    let text = canvas.measure(name, style, WIDEST_KEY);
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
