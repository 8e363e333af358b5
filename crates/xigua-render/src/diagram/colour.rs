//! Colours, and a palette for classes and numbers that stays distinct under colour blindness.

use std::collections::BTreeMap;
use std::fmt;

use xigua_core::{Labels, Model, Prediction, Summary, Tree};

/// An sRGB colour. It displays as `#rrggbb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Colour(pub u32);

impl Colour {
    pub const WHITE: Self = Self(0xffffff);
    /// For text.
    pub const TEXT: Self = Self(0x1c2127);
    /// For secondary text.
    pub const MUTED_TEXT: Self = Self(0x5b6570);
    /// For edges and borders.
    pub const LINE: Self = Self(0xa5aeb8);
    /// Behind labels and bars.
    pub const BACKGROUND: Self = Self(0xedf0f3);

    /// The colour that lies `part` of the way to `other`.
    pub fn mix(self, other: Self, part: f64) -> Self {
        let mixed = |shift| {
            let (from, to) = (self.channel(shift), other.channel(shift));
            ((from + (to - from) * part).round() as u32) << shift
        };
        Self(mixed(16) | mixed(8) | mixed(0))
    }

    /// Dark or white, whichever is easier to read on this colour.
    pub fn text_colour(self) -> Self {
        let linear = |shift| (self.channel(shift) / 255.0).powf(2.2);
        let luminance = 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0);
        if luminance > 0.27 { Self::TEXT } else { Self::WHITE }
    }

    fn channel(self, shift: u32) -> f64 {
        f64::from((self.0 >> shift) & 0xff)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{:06x}", self.0)
    }
}

/// Okabe and Ito's seven hues, then an indigo and a wine from Paul Tol's muted scheme.
const HUES: [u32; 9] = [0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442, 0x332288, 0x882255];
/// Each hue also comes paler and darker.
const CLASS_COLOURS: usize = 3 * HUES.len();
/// Even steps along viridis, light to dark.
const SCALE: [u32; 9] = [0xfde725, 0xaddc30, 0x5ec962, 0x28ae80, 0x21918c, 0x2c728e, 0x3b528b, 0x472d7b, 0x440154];

/// The colour of each answer that a tree can give.
pub(crate) enum Palette {
    /// For each class that has a colour of its own, by code, its place in the legend.
    Classes(BTreeMap<u32, usize>),
    /// The numbers at the two ends of the scale.
    Numbers { low: f64, high: f64 },
}

impl Palette {
    /// The colour shared by the rarest classes when there are too many to tell apart.
    pub const OTHER: Colour = Colour(0x8c8c8c);

    /// Classes are coloured from the tree's root, so that every part of one tree agrees; numbers span the means of
    /// the nodes that are `drawn`.
    pub fn new<'a>(model: &Model, drawn: impl Iterator<Item = &'a Summary>) -> Self {
        let root = &model.tree().nodes()[Tree::ROOT].summary;
        if let Labels::Classes(_) = root.labels {
            let mut classes: Vec<_> = model.class_order().iter().copied().enumerate().collect();
            classes.sort_by(|a, b| root.weight_of(b.1).total_cmp(&root.weight_of(a.1)));
            classes.truncate(CLASS_COLOURS);
            classes.sort_unstable();
            return Self::Classes(classes.into_iter().map(|(_, code)| code).zip(0..).collect());
        }
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for summary in drawn {
            if let Labels::Numbers { mean, .. } = summary.labels {
                (low, high) = (low.min(mean), high.max(mean));
            }
        }
        Self::Numbers { low, high }
    }

    pub fn colour(&self, prediction: Prediction) -> Colour {
        match (self, prediction) {
            (Self::Classes(places), Prediction::Class(code)) => places.get(&code).copied().map_or(Self::OTHER, nth),
            (_, Prediction::Number(number)) => Self::scale(self.position(number)),
            _ => Self::OTHER,
        }
    }

    /// Where a class comes in legends and bars. Those without a colour of their own come last.
    pub fn place(&self, class: u32) -> usize {
        if let Self::Classes(places) = self { places.get(&class).copied().unwrap_or(usize::MAX) } else { 0 }
    }

    /// Where a number lies on the scale, from 0 to 1.
    pub fn position(&self, number: f64) -> f64 {
        // Halves cannot overflow.
        let position = match self {
            Self::Numbers { low, high } => (number / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0),
            Self::Classes(_) => f64::NAN,
        };
        if position.is_nan() { 0.5 } else { position.clamp(0.0, 1.0) }
    }

    /// The colour at a position from 0 to 1.
    pub fn scale(position: f64) -> Colour {
        let place = position * (SCALE.len() - 1) as f64;
        let step = (place as usize).min(SCALE.len() - 2);
        Colour(SCALE[step]).mix(Colour(SCALE[step + 1]), place - step as f64)
    }
}

fn nth(place: usize) -> Colour {
    let hue = Colour(HUES[place % HUES.len()]);
    match place / HUES.len() {
        0 => hue,
        1 => hue.mix(Colour::WHITE, 0.62),
        _ => hue.mix(Colour(0), 0.48),
    }
}
