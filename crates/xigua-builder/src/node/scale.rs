//! The units in which a node's rows are added up.
//!
//! Weights and targets are rounded to a grid so coarse that every sum of them is exact in an `f64`, and so fine that
//! the rounding is no more than summing would cause. Totals then do not depend on the order of the rows or on the
//! number of threads, and a child's totals can be had by subtraction.

use super::Targets;

/// A child keeps its parent's scale, and with it any inherited histogram, until it is this many times too coarse.
const MOST_COARSENESS: f64 = 64.0;

#[derive(Clone, Copy)]
pub struct Scale {
    /// A power of two that brings the node's weight to at most 1; or 1, when rows are only counted.
    pub per_weight: f64,
    origin: f64,
    /// What a distance between targets is multiplied by.
    pub per_target: f64,
}

impl Scale {
    /// For rows that all weigh 1, whose counts are exact as they are.
    pub const COUNTS: Self = Self { per_weight: 1.0, origin: 0.0, per_target: 1.0 };

    pub fn of(targets: &Targets) -> Self {
        let exponent_only = f64::from_bits(targets.summary.weight.to_bits() & f64::INFINITY.to_bits());
        let (origin, spread) = targets.mean_and_spread();
        Self { per_weight: 0.5 / exponent_only, origin, per_target: 1.0 / spread }
    }

    /// Whether this scale is still fine enough for a node below the one that it was made for.
    pub fn suits(&self, targets: &Targets) -> bool {
        let spread = targets.mean_and_spread().1 * self.per_target;
        targets.summary.weight * self.per_weight * spread.min(1.0) >= 1.0 / MOST_COARSENESS
    }

    /// A row's weight; never zero, so that every row shows in a histogram.
    #[inline(always)]
    pub fn weight(&self, weight: f64) -> f64 {
        to_grid(weight * self.per_weight).max(2.0 * f64::EPSILON)
    }

    #[inline(always)]
    pub fn target(&self, number: f64) -> f64 {
        (number - self.origin) * self.per_target
    }

    /// A row's weight, and its target times that.
    #[inline(always)]
    pub fn moments(&self, number: f64, weight: f64) -> [f64; 2] {
        let weight = self.weight(weight);
        [weight, to_grid(weight * self.target(number))]
    }
}

/// Rounds a number between -1 and 1 to a multiple of 2⁻⁵¹.
#[inline(always)]
fn to_grid(number: f64) -> f64 {
    (number + 3.0) - 3.0
}
