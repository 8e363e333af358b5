//! A column's totals by bin or by category, from a histogram or a sorted list.

use super::labels::Labels;
use crate::bins::{Bins, MAX_BINS};
use crate::node::{Cell, Entry};
use crate::score::{Judge, Planes, Whole};

/// The bins or categories that have rows at a node, in order, with their totals.
#[derive(Default)]
pub struct Groups {
    pub keys: Vec<u32>,
    pub totals: Planes,
}

impl Groups {
    /// Reads a histogram. If `RUNNING`, each group's totals include those of the groups before it.
    pub fn read_histogram<'a, C: Cell + 'a, const RUNNING: bool>(
        &mut self,
        judge: &Judge,
        bins: &Bins,
        slots: impl Iterator<Item = &'a [C]> + Clone,
        whole: &mut Whole,
    ) {
        let mut weights = [C::default(); MAX_BINS];
        for cells in slots.clone() {
            weights.iter_mut().zip(cells).for_each(|(sum, &cell)| *sum = *sum + cell);
        }
        self.keys.resize(MAX_BINS + 1, 0);
        let mut count = 0;
        for (bin, weight) in (0..).zip(&weights[..bins.ranges.len()]) {
            self.keys[count] = bin;
            count += usize::from(weight.weight() > 0.0);
        }
        self.keys.truncate(count);

        self.totals.reshape(judge.slots + 1, count);
        whole.fill(judge, |all, blank| {
            let mut planes = self.totals.planes_mut().zip(all.iter_mut().zip(blank));
            if let Some((plane, (all, blank))) = planes.next() {
                (*all, *blank) = read::<C, RUNNING>(&weights[..bins.count()], bins, &self.keys, plane, C::weight);
            }
            for ((plane, (all, blank)), cells) in planes.zip(slots) {
                (*all, *blank) = read::<C, RUNNING>(cells, bins, &self.keys, plane, |cell| cell.amount(judge.mean));
            }
        });
    }

    /// Reads the known part of a categorical column's list.
    pub fn read_list(&mut self, judge: &Judge, known: &[Entry], labels: &Labels) {
        let runs = known.chunk_by(|a, b| a.rank() == b.rank());
        self.keys.clear();
        self.keys.extend(runs.clone().map(|run| run[0].rank()));
        self.totals.reshape(judge.slots + 1, self.keys.len());
        let mut totals = vec![0.0; judge.slots + 1];
        for (group, run) in runs.enumerate() {
            totals.fill(0.0);
            labels.add_entries(run, &mut totals);
            self.totals.set(group, &totals);
        }
    }
}

/// Fills one plane, and returns the totals of all rows and of the blanks.
#[inline(always)]
fn read<C: Cell, const RUNNING: bool>(
    cells: &[C],
    bins: &Bins,
    keys: &[u32],
    plane: &mut [f64],
    total: impl Fn(C) -> f64,
) -> (f64, f64) {
    let mut sum = C::default();
    for (place, &key) in plane.iter_mut().zip(keys) {
        sum = sum + cells[key as usize];
        *place = total(if RUNNING { sum } else { cells[key as usize] });
    }
    let blank = cells.get(bins.ranges.len()).copied().unwrap_or_default();
    (total(sum + blank), total(blank))
}
