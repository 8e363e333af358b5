//! The keys to the colours and marks of a drawing.

use xigua_core::messages::{Catalogue, Message, message};
use xigua_core::{Model, Summary};

use super::canvas::{Area, Block, Canvas, Style};
use crate::diagram::{Colour, Palette, Scale, Shading, amount};
use crate::wording;

pub(super) const KEY: Style = Style { size: 12.5, colour: Colour::TEXT, is_bold: false };
pub(super) const NOTE: Style = Style { colour: Colour::MUTED_TEXT, ..KEY };
const MAX_KEY_WIDTH: f64 = 300.0;
const SWATCH: Area = [0.0, 1.5, 13.0, 13.0];
const SCALE_STEPS: u32 = 50;

/// One entry of a legend.
pub(crate) struct Key {
    pub block: Block,
    /// The class that it stands for, if it stands for one.
    pub class: Option<u32>,
}

/// Collects keys.
pub(super) struct Legend<'a> {
    pub canvas: &'a mut Canvas,
    pub model: &'a Model,
    pub catalogue: &'a Catalogue,
    pub palette: &'a Palette,
    pub keys: Vec<Key>,
}

impl Legend<'_> {
    /// The classes among `rows`, or the scale. `rate` is the entry of the catalogue that names a scale of rates.
    pub fn add_shading(&mut self, rows: &Summary, rate: &'static str) {
        let model = self.model;
        match self.palette.shading {
            Shading::Class => self.add_classes(rows),
            Shading::Rate(class, scale) => {
                let name = self.catalogue.word(&message!(rate, class = wording::class(model.schema(), class)));
                self.add_scale(&name, scale, wording::percent);
            }
            Shading::Mean(scale) => {
                let name = message!("key-prediction", target = &*wording::safe(&model.schema().target.name));
                self.add_scale(&self.catalogue.word(&name), scale, |end| amount(model, end));
            }
        }
    }

    /// Each class among `rows` that has a colour of its own, and then the others as one.
    pub fn add_classes(&mut self, rows: &Summary) {
        let palette = self.palette;
        let present = self.model.class_order().iter().copied().filter(|&class| rows.weight_of(class) > 0.0);
        let (own, others): (Vec<_>, Vec<_>) = present.partition(|&class| palette.class(class) != Palette::OTHER);
        for class in own {
            self.canvas.fill(SWATCH, 3.0, palette.class(class));
            self.name_swatch(&wording::class(self.model.schema(), class), KEY, Some(class));
        }
        if !others.is_empty() {
            self.canvas.fill(SWATCH, 3.0, Palette::OTHER);
            self.name_swatch(&self.catalogue.word(&message!("key-other-classes", classes = others.len())), KEY, None);
        }
    }

    /// The outline of whatever answers the class that is looked for.
    pub fn add_outline(&mut self, class: u32) {
        self.canvas.outline(SWATCH, 4.0, Colour::POSITIVE);
        let name = message!("key-positive", class = wording::class(self.model.schema(), class));
        self.name_swatch(&self.catalogue.word(&name), KEY, Some(class));
    }

    /// A kind of card.
    pub fn add_kind(&mut self, name: Message, [fill, border]: [Colour; 2], is_dashed: bool) {
        self.canvas.frame(SWATCH, 3.0, fill, border, is_dashed);
        self.name_swatch(&self.catalogue.word(&name), NOTE, None);
    }

    pub fn add_note(&mut self, note: Message) {
        self.keys.push(Key { block: self.canvas.words(&self.catalogue.word(&note), NOTE, MAX_KEY_WIDTH), class: None });
    }

    /// Finishes the key whose swatch has just been drawn.
    fn name_swatch(&mut self, name: &str, style: Style, class: Option<u32>) {
        let (text, left) = (self.canvas.measure(name, style, MAX_KEY_WIDTH), SWATCH[2] + 5.0);
        self.canvas.text(&text, left, 0.0, 0.0);
        self.keys.push(Key { block: self.canvas.finish(left + text.width.ceil(), text.height), class });
    }

    fn add_scale(&mut self, name: &str, scale: Scale, write: impl Fn(f64) -> String) {
        if scale.ends[0] >= scale.ends[1] {
            return;
        }
        self.keys.push(Key { block: self.canvas.words(name, KEY, MAX_KEY_WIDTH), class: None });
        let end = |(end, sign): (usize, &str)| {
            format!("{}{}", if scale.is_clipped[end] { sign } else { "" }, write(scale.ends[end]))
        };
        let [low, high] = [(0, "≤ "), (1, "≥ ")].map(end).map(|end| self.canvas.measure(&end, KEY, f64::INFINITY));
        let (start, length) = (low.width.ceil() + 6.0, 2.0 * f64::from(SCALE_STEPS));
        self.canvas.text(&low, 0.0, 0.0, 0.0);
        for step in (0..SCALE_STEPS).map(f64::from) {
            // Each strip runs to the end, under the later ones, so that no seams show.
            let colour = scale.at(step / f64::from(SCALE_STEPS - 1));
            self.canvas.fill([start + 2.0 * step, 2.0, length - 2.0 * step, 12.0], 0.0, colour);
        }
        self.canvas.text(&high, start + length + 6.0, 0.0, 0.0);
        self.keys
            .push(Key { block: self.canvas.finish(start + length + 6.0 + high.width.ceil(), low.height), class: None });
    }
}
