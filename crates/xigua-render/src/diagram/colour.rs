//! Colours, and mixing them.

use std::fmt;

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

    /// Marks the class that is looked for: its rows, and the leaves that answer it.
    pub const POSITIVE: Self = Self(0xe8710a);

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
