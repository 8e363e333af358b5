//! What is known of a node's targets before any column is looked at.

use xigua_core::{Labels, Summary};

/// The targets of a node's rows.
pub struct Targets {
    pub summary: Summary,
    /// The lowest and highest number, for regression.
    pub range: [f64; 2],
}

impl Targets {
    pub fn are_alike(&self) -> bool {
        match &self.summary.labels {
            Labels::Classes(classes) => classes.len() <= 1,
            Labels::Numbers { .. } => self.range[0] >= self.range[1],
        }
    }

    /// The mean, and a spread that is at least the mean distance from it.
    pub fn mean_and_spread(&self) -> (f64, f64) {
        match self.summary.labels {
            Labels::Numbers { mean, variance } if variance.is_normal() => (mean, variance.sqrt()),
            Labels::Numbers { mean, .. } => (mean, (self.range[1] - self.range[0]).max(f64::MIN_POSITIVE)),
            Labels::Classes(_) => (0.0, 1.0),
        }
    }
}
