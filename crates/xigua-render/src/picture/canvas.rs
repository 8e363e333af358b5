//! Writing shapes and text as SVG.

use std::fmt::{self, Write};

use super::typesetter::{Typesetter, UNITS, wrap};
use crate::diagram::Colour;

/// The distance between lines, as a multiple of the font size.
const LEADING: f64 = 1.28;
/// How far the baseline lies below the middle of a line, likewise.
const BASELINE: f64 = 0.37;

/// How text is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TextMode {
    /// As outlines, under invisible text that can be searched and copied.
    Outlines,
    /// As text for a browser to set, fitted to the measured width.
    Live,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub size: f64,
    pub colour: Colour,
    pub is_bold: bool,
}

/// Wrapped and measured text.
pub(super) struct Text {
    lines: Vec<String>,
    style: Style,
    pub width: f64,
    pub height: f64,
}

/// A drawing whose top left corner is at the origin.
#[derive(Clone, Default)]
pub(crate) struct Block {
    pub width: f64,
    pub height: f64,
    pub markup: String,
}

/// A rectangle's left, top, width and height.
pub(super) type Area = [f64; 4];

/// Collects the markup of one block after another.
pub(crate) struct Canvas {
    pub typesetter: Typesetter,
    text_mode: TextMode,
    markup: String,
}

impl Canvas {
    pub fn new(typesetter: Typesetter, text_mode: TextMode) -> Self {
        Self { typesetter, text_mode, markup: String::new() }
    }

    /// What has been drawn since the last block.
    pub(super) fn finish(&mut self, width: f64, height: f64) -> Block {
        Block { width, height, markup: std::mem::take(&mut self.markup) }
    }

    pub(super) fn measure(&mut self, text: &str, style: Style, max_width: f64) -> Text {
        let lines = wrap(&mut self.typesetter, text, style.size, max_width);
        let width = lines.iter().map(|line| self.typesetter.width(line, style.size)).fold(0.0, f64::max);
        let height = (style.size * LEADING).round() * lines.len().max(1) as f64;
        Text { lines, style, width, height }
    }

    /// A block of nothing but this text.
    pub(super) fn words(&mut self, text: &str, style: Style, max_width: f64) -> Block {
        let text = self.measure(text, style, max_width);
        self.text(&text, 0.0, 0.0, 0.0);
        self.finish(text.width.ceil(), text.height)
    }

    /// Draws text from its top left corner. `alignment` is 0 for lines flush left, and 0.5 for centred ones.
    pub(super) fn text(&mut self, text: &Text, left: f64, top: f64, alignment: f64) {
        let leading = text.height / text.lines.len() as f64;
        for (row, line) in text.lines.iter().enumerate() {
            let x = left + alignment * (text.width - self.typesetter.width(line, text.style.size));
            self.line(line, text.style, x, top + (row as f64 + 0.5) * leading + BASELINE * text.style.size);
        }
    }

    fn line(&mut self, words: &str, Style { size, colour, is_bold }: Style, x: f64, y: f64) {
        let (line, scale) = (self.typesetter.set(words), size / UNITS);
        let (x, y, width) = (Tenths(x), Tenths(y), Tenths(line.advance * scale));
        let paint = match self.text_mode {
            TextMode::Live if is_bold => format!(r#"fill="{colour}" font-weight="600""#),
            TextMode::Live => format!(r#"fill="{colour}""#),
            TextMode::Outlines => {
                // There is one weight of font, so bold is a thin stroke around it.
                let bold = if is_bold { format!(r#" stroke="{colour}" stroke-width="30""#) } else { String::new() };
                let place = format!("matrix({scale:.4} 0 0 -{scale:.4} {x} {y})");
                self.write(format_args!(r#"<g transform="{place}" fill="{colour}"{bold}>{}</g>"#, line.glyphs));
                r#"fill="none" pointer-events="all""#.to_owned()
            }
        };
        let fit = format!(r#"font-size="{size}" textLength="{width}" lengthAdjust="spacingAndGlyphs""#);
        self.write(format_args!(r#"<text x="{x}" y="{y}" {fit} {paint}>{}</text>"#, escape(words)));
    }

    pub(super) fn fill(&mut self, area: Area, radius: f64, colour: Colour) {
        self.rectangle(area, radius, format_args!(r#"fill="{colour}""#));
    }

    /// A filled rectangle with a border, all inside `area`.
    pub(super) fn frame(&mut self, area: Area, radius: f64, fill: Colour, border: Colour, is_dashed: bool) {
        let [x, y, width, height] = area;
        let dashes = if is_dashed { r#" stroke-dasharray="4 3""# } else { "" };
        let paint = format_args!(r#"fill="{fill}" stroke="{border}"{dashes}"#);
        self.rectangle([x + 0.5, y + 0.5, width - 1.0, height - 1.0], radius, paint);
    }

    /// A thick border, inside `area`.
    pub(super) fn outline(&mut self, [x, y, width, height]: Area, radius: f64, colour: Colour) {
        let paint = format_args!(r#"fill="none" stroke="{colour}" stroke-width="2.4""#);
        self.rectangle([x + 1.2, y + 1.2, width - 2.4, height - 2.4], radius - 1.0, paint);
    }

    /// A band across the top of a rounded box.
    pub(super) fn cap(&mut self, width: f64, height: f64, radius: f64, colour: Colour) {
        let corner = format!("a{radius} {radius} 0 0 1 {radius}");
        let path = format!("M0 {height}V{radius}{corner} -{radius}H{}{corner} {radius}V{height}Z", width - radius);
        self.write(format_args!(r#"<path d="{path}" fill="{colour}"/>"#));
    }

    fn rectangle(&mut self, area: Area, radius: f64, paint: fmt::Arguments) {
        let [x, y, width, height] = area.map(Tenths);
        self.write(format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#));
    }

    pub(super) fn write(&mut self, markup: fmt::Arguments) {
        let _ = self.markup.write_fmt(markup);
    }
}

/// A coordinate, displayed to a tenth of a pixel.
#[derive(Clone, Copy)]
pub(crate) struct Tenths(pub f64);

impl fmt::Display for Tenths {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", (self.0 * 10.0).round() / 10.0)
    }
}

/// Text as it must be written in XML or HTML, whether between tags or in double quotes.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Block {
    /// The block as a group of this class, with its top left corner at a point.
    pub(super) fn at(&self, class: &str, [x, y]: [f64; 2]) -> String {
        format!("<g class=\"{class}\" transform=\"translate({} {})\">{}</g>\n", Tenths(x), Tenths(y), self.markup)
    }
}
