//! A node's criterion, in the units of its totals.

use xigua_core::Labels;
use xigua_metrics::purity::{Entropy, Purity, Squares};

use super::{Frame, Planes, Whole, cuts};
use crate::lanes::widest;
use crate::node::{Scale, Targets};
use crate::{Criterion, Missing, Settings, release8};

/// Scores this close are tied. For regression it is a share of the node's variance.
pub const TIE: f64 = 1e-12;

#[derive(Clone, Copy)]
pub enum Formula {
    Squares,
    Entropy,
    Custom(fn(&[f64]) -> f64),
}

impl Formula {
    pub fn of(criterion: Criterion) -> Self {
        match criterion {
            Criterion::Gini | Criterion::Variance => Self::Squares,
            Criterion::Gain | Criterion::GainRatio | Criterion::CorrectedGainRatio => Self::Entropy,
            Criterion::Custom(impurity) => Self::Custom(impurity),
        }
    }
}

pub struct Judge {
    pub formula: Formula,
    pub missing: Missing,
    pub slots: usize,
    /// The node's weight, unscaled.
    pub weight: f64,
    pub tie: f64,
    /// The mean target, which amounts are measured from; 0 for classes.
    pub mean: f64,
    /// The least weight of a branch, less the slack for rounding.
    pub least: f64,
    pub scale: Scale,
    /// Of the targets, for regression.
    variance: f64,
    /// The least and most that a unit of weight can add to a slot.
    pub(super) reach: [f64; 2],
    /// Turns a rise in purity into a gain.
    pub(super) per_weight: f64,
}

impl Judge {
    pub fn new(settings: &Settings, targets: &Targets, scale: Scale) -> Self {
        let (mean, spread) = targets.mean_and_spread();
        let (mean, variance) = (scale.target(mean), (spread * scale.per_target).powi(2));
        let is_regression = matches!(targets.summary.labels, Labels::Numbers { .. });
        Self {
            formula: Formula::of(settings.criterion),
            missing: settings.missing,
            slots: targets.summary.classes().len().max(1),
            weight: targets.summary.weight,
            tie: TIE * variance,
            variance,
            mean,
            least: settings.min_leaf.map_or(0.0, release8::nearly) * scale.per_weight,
            scale,
            reach: if is_regression { targets.range.map(|end| scale.target(end) - mean) } else { [0.0, 1.0] },
            per_weight: 1.0 / (targets.summary.weight * scale.per_weight),
        }
    }

    /// See [`xigua_metrics::purity`].
    pub fn purity(&self, totals: &[f64]) -> f64 {
        fn by<P: Purity>(totals: &[f64]) -> f64 {
            P::purity(totals[1..].iter().map(|&amount| P::term(amount)).sum(), totals[0])
        }
        match self.formula {
            _ if totals[0] <= 0.0 => 0.0,
            Formula::Squares => by::<Squares>(totals),
            Formula::Entropy => by::<Entropy>(totals),
            Formula::Custom(impurity) => -totals[0] * impurity(&totals[1..]),
        }
    }

    /// The gain of a split whose branches have this purity in all.
    pub fn gain(&self, whole: &Whole, purity: f64) -> f64 {
        (purity - whole.purity) * self.per_weight
    }

    /// Writes the purity of each of `items` with `base` added.
    pub fn purities(&self, items: &Planes, base: &[f64], purities: &mut Vec<f64>) {
        match self.formula {
            Formula::Squares => widest!(simd => cuts::purities::<_, Squares>(simd, items, base, purities)),
            Formula::Entropy => widest!(simd => cuts::purities::<_, Entropy>(simd, items, base, purities)),
            Formula::Custom(_) => *purities = (0..items.len).map(|at| self.purity(&sum(items, at, base))).collect(),
        }
    }

    /// Writes the gain of each cut, given the totals on its left, and returns the highest. A cut with too light a side
    /// gets minus infinity.
    pub fn score(&self, lefts: &Planes, frame: &Frame, gains: &mut Vec<f64>) -> f64 {
        self.score_cuts(lefts, false, frame, gains)
    }

    /// The same for cuts given as the left weight and the summed terms of each side.
    pub fn score_terms(&self, terms: &Planes, frame: &Frame, gains: &mut Vec<f64>) -> f64 {
        self.score_cuts(terms, true, frame, gains)
    }

    fn score_cuts(&self, lefts: &Planes, is_summed: bool, frame: &Frame, gains: &mut Vec<f64>) -> f64 {
        match self.formula {
            Formula::Squares => {
                widest!(simd => cuts::score::<_, Squares>(simd, self, (lefts, is_summed), frame, gains))
            }
            Formula::Entropy => {
                widest!(simd => cuts::score::<_, Entropy>(simd, self, (lefts, is_summed), frame, gains))
            }
            Formula::Custom(_) => {
                *gains = (0..lefts.len).map(|at| self.score_one(&sum(lefts, at, frame.base), frame)).collect();
                gains.iter().copied().fold(f64::NEG_INFINITY, f64::max)
            }
        }
    }

    /// The gain of a split that leaves no impurity; infinite where that is not known.
    pub fn perfect_gain(&self, node: &Whole) -> f64 {
        match self.formula {
            Formula::Squares if self.slots == 1 => self.variance,
            Formula::Squares => self.gain(node, node.all[0]),
            Formula::Entropy => self.gain(node, 0.0),
            Formula::Custom(_) => f64::INFINITY,
        }
    }

    fn score_one(&self, left: &[f64], frame: &Frame) -> f64 {
        let right: Vec<f64> = frame.whole.all.iter().zip(left).map(|(all, left)| all - left).collect();
        if left[0].min(right[0]) <= frame.least {
            return f64::NEG_INFINITY;
        }
        self.gain(frame.whole, self.purity(left) + self.purity(&right))
    }
}

fn sum(items: &Planes, at: usize, base: &[f64]) -> Vec<f64> {
    items.get(at).zip(base).map(|(item, base)| item + base).collect()
}
