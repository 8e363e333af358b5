//! When spread blanks have been cut into pieces too small to be worth splitting.
//!
//! Each split multiplies the pieces, and a node with any piece of another class is impure. Left alone, an unpruned
//! tree would grow, and take time, far beyond the size of its table.

use xigua_core::{Labels, Row, Summary};

use crate::release8;

/// Only nodes and disagreements below this share of the training weight count as small. It leaves the trees of small
/// tables, such as a textbook's, as they are.
const SMALL_SHARE: f64 = 1e-4;

/// A node is in shreds when its rows are on average cut into this many pieces.
const SHREDS: f64 = 16.0;

pub struct Slivers {
    /// Less weight than this is a sliver.
    sliver: f64,
    /// A lighter node can be in shreds.
    small_node: f64,
    mean_weight: f64,
}

impl Slivers {
    pub fn new(rows: &[Row], weight: f64, min_leaf: Option<f64>) -> Self {
        let mean_weight = weight / rows.len() as f64;
        match min_leaf {
            // That limit already bounds the tree, so only rounding is ignored.
            Some(least) => Self { sliver: least - release8::nearly(least), small_node: 0.0, mean_weight },
            None => {
                let half_a_row = 0.5 * rows.iter().fold(1.0, |least, row| row.weight.min(least));
                Self { sliver: half_a_row.min(SMALL_SHARE * weight), small_node: SMALL_SHARE * weight, mean_weight }
            }
        }
    }

    /// Whether a node of so many `pieces` of rows should be a leaf.
    pub fn stop(&self, summary: &Summary, pieces: usize) -> bool {
        let is_in_shreds = summary.weight < self.small_node.min(pieces as f64 * self.mean_weight / SHREDS);
        is_in_shreds
            || match summary.labels {
                Labels::Classes(_) => summary.errors() < self.sliver,
                Labels::Numbers { .. } => summary.weight < 3.0 * self.sliver,
            }
    }
}
