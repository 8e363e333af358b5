//! Screening for regression.
//!
//! If a part of weight w, out of W, has targets that add up to d more than the mean would give it, then splitting it
//! off gains d² W / (w (W - w)) over a leaf.

use std::array::from_fn;

use super::{Kernel, Lanes, Mask, WIDTH, max, sum};
use crate::objective::{Sample, mean};
use crate::solver::Solver;
use crate::table::{Entry, Table, ties};

pub struct Numbers<'a> {
    pub solver: &'a Solver<'a>,
    pub table: &'a Table,
}

impl Numbers<'_> {
    /// The weight and the sum of targets of these rows.
    #[inline(always)]
    fn moments(&self, entries: &[Entry], masks: &[Mask]) -> [Lanes<f64>; 2] {
        let rows = entries.iter().map(|entry| (masks[entry.row as usize], &self.table.samples[entry.row as usize]));
        [
            sum(rows.clone().map(|(mask, sample)| (mask, sample.weight))),
            sum(rows.map(|(mask, sample)| (mask, sample.weight * sample.number))),
        ]
    }
}

/// The gain over a leaf, divided by W. The floor keeps out a part that is empty but for rounding error.
#[inline(always)]
fn improvement(excess: f64, part: f64, whole: f64) -> f64 {
    excess * excess / max(part * (whole - part), f64::EPSILON * whole * whole + f64::MIN_POSITIVE)
}

impl Kernel for Numbers<'_> {
    fn totals(&self, masks: &[Mask]) -> [Lanes<f64>; 2] {
        let total =
            |amount: &dyn Fn(&Sample) -> f64| sum(masks.iter().copied().zip(self.table.samples.iter().map(amount)));
        [total(&|sample| sample.ceiling), total(&|sample| self.solver.objective.worst_case(sample))]
    }

    fn gains(&self, axis: usize, masks: &[Mask]) -> [Lanes<f64>; 2] {
        let order = &self.table.orders[axis];
        let [whole, sums] = self.moments(order, masks);
        let means: Lanes<f64> = from_fn(|lane| mean(sums[lane], whole[lane]));
        let ranks = ties(order).map(|entries| self.moments(entries, masks));
        let mut best = [0.0; 2 * WIDTH];
        if self.solver.axes[axis].is_unordered {
            let categories: Vec<_> = ranks.collect();
            let mut sorted = Vec::with_capacity(categories.len());
            for lane in (0..2 * WIDTH).take_while(|_| !self.solver.clock.is_up()) {
                sorted
                    .extend(categories.iter().map(|[weights, sums]| (mean(sums[lane], weights[lane]), weights[lane])));
                sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
                let (mut part, mut excess) = (0.0, 0.0);
                for (mean, weight) in sorted.drain(..) {
                    (part, excess) = (part + weight, excess + weight * (mean - means[lane]));
                    best[lane] = max(best[lane], improvement(excess, part, whole[lane]));
                }
            }
        } else {
            let (mut part, mut excess) = ([0.0; 2 * WIDTH], [0.0; 2 * WIDTH]);
            for [weights, sums] in ranks {
                for lane in 0..2 * WIDTH {
                    part[lane] += weights[lane];
                    excess[lane] += sums[lane] - weights[lane] * means[lane];
                    best[lane] = max(best[lane], improvement(excess[lane], part[lane], whole[lane]));
                }
            }
        }
        let leaf: Lanes<f64> = from_fn(|lane| sums[lane] * means[lane]);
        [leaf, from_fn(|lane| leaf[lane] + best[lane] * whole[lane])]
    }
}
