//! Drawing one node, and the label and line of the edge that leads to it.

use xigua_core::{Labels, Prediction};

use super::canvas::{Area, Block, Canvas, Style};
use crate::diagram::{Card, Colour, Diagram, Palette, Role};
use crate::wording;

const HEADING_SIZE: f64 = 14.0;
const LABEL_SIZE: f64 = 12.5;
const SMALL: Style = Style { size: 10.5, colour: Colour::MUTED_TEXT, is_bold: false };
const MAX_HEADING_WIDTH: f64 = 200.0;
const MAX_LABEL_WIDTH: f64 = 168.0;
const MIN_CARD_WIDTH: f64 = 76.0;
const PADDING: f64 = 7.0;
const RADIUS: f64 = 6.0;
const BAR_HEIGHT: f64 = 13.0;
/// A folded card is drawn as a stack of three, each offset by this.
const STACK_OFFSET: f64 = 3.0;
pub(super) const PRUNED_FILL: Colour = Colour(0xf4f5f6);
pub(super) const PRUNED_LINE: Colour = Colour(0xd3d7dc);
const PRUNED_TEXT: Colour = Colour(0x7d858f);

/// All that is drawn for one node.
pub(crate) struct NodeDrawing {
    pub parent: Option<usize>,
    pub card: Block,
    pub label: Block,
    /// The thickness of its edge, which grows with the rows that take it.
    pub thickness: f64,
}

/// A drawing for each card.
pub(crate) fn drawings(canvas: &mut Canvas, diagram: &Diagram) -> Vec<NodeDrawing> {
    let total = diagram.cards[0].summary.weight.max(f64::MIN_POSITIVE);
    let drawing = |card: &Card| NodeDrawing {
        parent: card.parent,
        card: draw_card(canvas, card, &diagram.palette),
        label: if card.parent.is_some() { label(canvas, card) } else { Block::default() },
        thickness: 1.2 + 7.0 * (card.summary.weight / total).clamp(0.0, 1.0),
    };
    diagram.cards.iter().map(drawing).collect()
}

fn label(canvas: &mut Canvas, card: &Card) -> Block {
    let (text_colour, background) =
        if card.is_edge_pruned { (PRUNED_TEXT, PRUNED_FILL) } else { (Colour::TEXT, Colour::BACKGROUND) };
    let text =
        canvas.measure(&card.edge, Style { size: LABEL_SIZE, colour: text_colour, is_bold: false }, MAX_LABEL_WIDTH);
    let (width, height) = (even(text.width + 2.0 * PADDING), text.height + 4.0);
    canvas.fill([0.0, 0.0, width, height], 9.0, background);
    canvas.text(&text, (width - text.width) / 2.0, 2.0, 0.5);
    canvas.finish(width, height)
}

/// The colours of a card.
struct CardColours {
    fill: Colour,
    border: Colour,
    /// The band behind the heading, which marks an answer.
    cap: Option<Colour>,
    heading: Colour,
    small: Colour,
}

impl CardColours {
    fn of(card: &Card) -> Self {
        let (fill, small) = (Colour::WHITE, Colour::MUTED_TEXT);
        match card.role {
            _ if card.id.is_none() => {
                let cap = (card.role == Role::Leaf).then(|| PRUNED_LINE.mix(fill, 0.3));
                Self { fill: PRUNED_FILL, border: PRUNED_LINE, cap, heading: PRUNED_TEXT, small: PRUNED_TEXT }
            }
            Role::Split => Self { fill, border: Colour::MUTED_TEXT, cap: None, heading: Colour::TEXT, small },
            Role::Empty => Self { fill: card.colour.mix(fill, 0.88), border: small, cap: None, heading: small, small },
            Role::Leaf => {
                Self { fill, border: card.colour, cap: Some(card.colour), heading: card.colour.text_colour(), small }
            }
        }
    }
}

/// From the top: the heading, the bar, the node's number and rows, and what is folded below it.
fn draw_card(canvas: &mut Canvas, card: &Card, palette: &Palette) -> Block {
    let colours = CardColours::of(card);
    let is_empty = card.role == Role::Empty;
    let style = Style { size: HEADING_SIZE, colour: colours.heading, is_bold: !is_empty && card.id.is_some() };
    let heading = canvas.measure(&card.heading, style, MAX_HEADING_WIDTH);
    let mut small = |text: &str, colour| canvas.measure(text, Style { colour, ..SMALL }, f64::INFINITY);
    let number = small(&card.id.map_or(String::new(), |id| format!("#{id}")), PRUNED_TEXT);
    let support = small(&card.support, colours.small);
    let fold = card.fold.as_ref().map(|fold| small(fold, Colour::TEXT));

    let widths =
        [heading.width + 6.0, number.width + PADDING + support.width, fold.as_ref().map_or(0.0, |fold| fold.width)];
    let width = even(widths.into_iter().fold(0.0, f64::max) + 2.0 * PADDING).max(MIN_CARD_WIDTH);
    let cap_height = heading.height + 6.0;
    // The bar of a leaf of one class would only repeat its cap.
    let has_bar = !is_empty && (card.role == Role::Split || card.summary.classes().len() != 1);
    let bar_top = cap_height + 4.0;
    let footer_top = if has_bar { bar_top + BAR_HEIGHT + 2.0 } else { cap_height + 3.0 };
    let height = footer_top + support.height + 4.0 + fold.as_ref().map_or(0.0, |fold| fold.height + 1.0);

    let sheets = if fold.is_some() { 2 } else { 0 };
    for behind in (0..=sheets).rev().map(|sheet| f64::from(sheet) * STACK_OFFSET) {
        canvas.frame([behind, behind, width - 2.0 * behind, height], RADIUS, colours.fill, colours.border, is_empty);
    }
    if let Some(colour) = colours.cap {
        canvas.cap(width, cap_height, RADIUS, colour);
    }
    canvas.text(&heading, (width - heading.width) / 2.0, if colours.cap.is_some() { 3.0 } else { 5.0 }, 0.5);
    if has_bar {
        bar(canvas, card, palette, [PADDING, bar_top, width - 2.0 * PADDING, BAR_HEIGHT]);
    }
    canvas.text(&number, PADDING, footer_top, 0.0);
    canvas.text(&support, width - PADDING - support.width, footer_top, 0.0);
    if let Some(fold) = &fold {
        canvas.text(fold, (width - fold.width) / 2.0, footer_top + support.height + 1.0, 0.0);
    }
    canvas.finish(width, height + f64::from(sheets) * STACK_OFFSET)
}

/// The classes' shares with their weights, or the mean and one standard deviation on the colour scale.
fn bar(canvas: &mut Canvas, card: &Card, palette: &Palette, [left, top, width, height]: Area) {
    let shade = |colour: Colour| if card.id.is_some() { colour } else { colour.mix(PRUNED_FILL, 0.72) };
    match &card.summary.labels {
        Labels::Numbers { mean, variance } => {
            let at = |number| left + 4.0 + (width - 8.0) * palette.position(number);
            let (low, high) = (at(mean - variance.sqrt()), at(mean + variance.sqrt()));
            let middle = top + height / 2.0;
            canvas.fill([left, middle - 3.0, width, 6.0], 3.0, Colour::BACKGROUND);
            let spread = shade(card.colour.mix(Colour::WHITE, 0.5));
            canvas.fill([low - 3.0, middle - 3.0, high - low + 6.0, 6.0], 3.0, spread);
            canvas.frame([at(*mean) - 5.5, middle - 5.5, 11.0, 11.0], 5.0, shade(card.colour), Colour::WHITE, false);
        }
        Labels::Classes(classes) => {
            let mut x = left;
            for (colour, weight) in segments(classes, palette) {
                let (colour, length) = (shade(colour), width * (weight / card.summary.weight));
                canvas.fill([x, top, length, height], 0.0, colour);
                let text_colour = if card.id.is_some() { colour.text_colour() } else { Colour::MUTED_TEXT };
                let count = canvas.measure(
                    &wording::weight(weight),
                    Style { colour: text_colour, size: 10.0, ..SMALL },
                    f64::INFINITY,
                );
                if count.width + 2.0 <= length {
                    canvas.text(&count, x + (length - count.width) / 2.0, top + (height - count.height) / 2.0, 0.0);
                }
                x += length;
            }
        }
    }
}

/// The weight of each colour. Classes without one of their own come last, together.
fn segments(classes: &[(u32, f64)], palette: &Palette) -> Vec<(Colour, f64)> {
    let mut classes = classes.to_vec();
    classes.sort_by_key(|&(code, _)| palette.place(code));
    let coloured = classes.iter().map(|&(code, weight)| (palette.colour(Prediction::Class(code)), weight));
    let (mut own, others): (Vec<_>, Vec<_>) = coloured.partition(|(colour, _)| *colour != Palette::OTHER);
    own.extend(others.into_iter().reduce(|total, (_, weight)| (total.0, total.1 + weight)));
    own
}

/// An even length, so that a block's centre and sides all fall on whole pixels.
fn even(length: f64) -> f64 {
    (length / 2.0).ceil() * 2.0
}
