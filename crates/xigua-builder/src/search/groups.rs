//! A column's totals by bin or by category, from a histogram or a sorted list.

use crate::bins::Feature;
use crate::lanes::LANES;
use crate::node::{Amounts, Cell, Entry, Histogram};
use crate::score::{Judge, Planes};

/// The bins or categories that have rows at a node, in order, with their totals.
#[derive(Default)]
pub struct Groups {
    pub keys: Vec<u32>,
    pub totals: Planes,
}

impl Groups {
    /// Reads a column's first `known_bins`. For a numeric one, each group's totals include those before it.
    pub fn read_histogram<C: Cell>(
        &mut self,
        judge: &Judge,
        histogram: &Histogram<C>,
        feature: &Feature,
        known_bins: usize,
    ) {
        let lane = feature.lane % LANES;
        self.totals.reshape(judge.slots + 1, known_bins);
        self.keys.resize(known_bins + 1, 0);
        let mut count = 0;
        {
            let mut planes = self.totals.planes_mut();
            let Some(weights) = planes.next() else { return };
            let mut before = 0.0;
            for bin in 0..known_bins {
                let weight = histogram.cells_of(bin).fold(C::default(), |sum, cells| sum + cells[lane]).weight();
                (self.keys[count], weights[count]) = (bin as u32, before + weight);
                before += if feature.is_numeric() { weight } else { 0.0 };
                count += usize::from(weight > 0.0);
            }
            for (plane, bins) in planes.zip(histogram.slots()) {
                let mut sum = C::default();
                for (place, &bin) in plane.iter_mut().zip(&self.keys[..count]) {
                    sum = if feature.is_numeric() { sum + bins[bin as usize][lane] } else { bins[bin as usize][lane] };
                    *place = sum.amount(judge.mean);
                }
            }
        }
        self.keys.truncate(count);
        self.totals.len = count;
    }

    /// Reads the known part of a categorical column's list.
    pub fn read_list(&mut self, judge: &Judge, known: &[Entry], amounts: &Amounts) {
        let runs = known.chunk_by(|a, b| a.rank() == b.rank());
        self.keys.clear();
        self.keys.extend(runs.clone().map(|run| run[0].rank()));
        self.totals.reshape(judge.slots + 1, self.keys.len());
        let mut totals = vec![0.0; judge.slots + 1];
        for (group, run) in runs.enumerate() {
            totals.fill(0.0);
            amounts.add_entries(run, &mut totals);
            self.totals.set(group, &totals);
        }
    }
}
