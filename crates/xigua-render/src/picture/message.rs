//! What can go wrong with a picture, and what its maker should be told.

use std::fmt;

use crate::{NoSuchNode, wording};

/// Why there is no picture.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The view starts at a node that is not there.
    #[error(transparent)]
    NoSuchNode(#[from] NoSuchNode),
    /// The font that was given cannot be read.
    #[error("the font cannot be read; give a .ttf, .otf or .ttc file")]
    BadFont,
    /// No PNG that viewers can open would be legible.
    #[error("at {width} by {height} pixels the picture is too large for a PNG; save it as SVG, or draw fewer levels")]
    TooLarge {
        /// The picture's natural width.
        width: u64,
        /// Its natural height.
        height: u64,
    },
    /// The rasteriser or the encoder failed.
    #[error("the PNG could not be made: {0}")]
    Raster(String),
}

/// A way in which a picture falls short of what was asked for. It displays as one line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The tree was too large to draw in full.
    Folded {
        /// The nodes that are drawn.
        shown: usize,
        /// The nodes that there are.
        nodes: usize,
    },
    /// No font has these characters, so they are drawn as boxes.
    MissingGlyphs(Vec<char>),
    /// What pruning cut away was asked for, but it cut nothing.
    NothingPruned,
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LISTED: usize = 12;
        match self {
            &Self::Folded { shown, nodes } => {
                let (shown, nodes) = (wording::weight(shown as f64), wording::count(nodes, "node", "nodes"));
                write!(formatter, "the tree is too large to read in one picture, which shows {shown} of its {nodes}")
            }
            Self::MissingGlyphs(characters) => {
                let listed: Vec<_> = characters.iter().take(MOST_LISTED).map(char::to_string).collect();
                let more = if characters.len() > MOST_LISTED { " …" } else { "" };
                write!(formatter, "no font has {}{more}, so the picture shows boxes instead", listed.join(" "))
            }
            Self::NothingPruned => write!(formatter, "pruning cut nothing away, so nothing in the picture is grey"),
        }
    }
}
