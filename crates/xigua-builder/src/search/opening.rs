//! The exact search of a column whose bins mix values: only the bins that could hold the best cut are opened.

use super::End;
use super::groups::Groups;
use super::labels::Labels;
use super::offer::Ask;
use super::thresholds::{Thresholds, frames};
use crate::bins::{Bins, MAX_BINS};
use crate::node::{Entry, Example, sift, sort_column};
use crate::parallel;
use crate::score::{Frame, Whole};

/// Bounds are raised by this share, which covers their own rounding many times over.
const SAFETY: f64 = 1e-9;

#[derive(Default)]
pub struct Opening {
    /// For each group, a gain that no cut within it or at its edges can beat; minus infinity if it has one value.
    ceilings: Vec<f64>,
    gains: Vec<f64>,
    bounds: Vec<f64>,
    labels: Labels,
}

impl Opening {
    /// The least and the most that the column's best cut can gain, from its running totals alone.
    pub fn survey(&mut self, ask: &Ask, bins: &Bins, whole: &Whole, groups: &Groups) -> [f64; 2] {
        let mut floor = f64::NEG_INFINITY;
        self.ceilings.clear();
        self.ceilings.resize(groups.keys.len(), f64::NEG_INFINITY);
        for frame in frames(ask, whole) {
            floor = floor.max(ask.judge.score(&groups.totals, &frame, &mut self.gains));
            ask.judge.bound(&groups.totals, &frame, &mut self.bounds);
            for (ceiling, bound) in self.ceilings.iter_mut().zip(&self.bounds) {
                *ceiling = ceiling.max(bound + SAFETY * bound.abs() + ask.judge.tie);
            }
        }
        let mut highest = floor;
        for (ceiling, &bin) in self.ceilings.iter_mut().zip(&groups.keys) {
            *ceiling = if bins.only_value(bin as usize).is_some() { f64::NEG_INFINITY } else { *ceiling };
            highest = if *ceiling > highest { *ceiling } else { highest };
        }
        [floor, highest]
    }

    /// Tries every cut that matters, and returns how many rows that took.
    pub fn search<E: Example>(
        &mut self,
        ask: &Ask,
        bins: &Bins,
        (whole, groups): (&Whole, &Groups),
        examples: &[E],
        thresholds: &mut Thresholds,
    ) -> usize {
        thresholds.finalists.expect(self.survey(ask, bins, whole, groups)[0]);
        let mut is_open = [false; MAX_BINS];
        for (&bin, &ceiling) in groups.keys.iter().zip(&self.ceilings) {
            is_open[bin as usize] = ceiling >= thresholds.finalists.floor();
        }
        let opened = if is_open.contains(&true) { gather(bins, &is_open, examples) } else { Vec::new() };
        let mut list = vec![Entry::default(); opened.len()];
        sort_column(&ask.job.table.features[ask.feature], &opened, &mut list);
        self.labels.fill(ask.judge, &opened);

        let row = |entry: &Entry| opened[entry.position()].row().index;
        let (mut rest, mut base) = (&list[..], Vec::new());
        let mut extremes: Vec<_> = groups.keys.iter().map(|&bin| bins.ranges[bin as usize].map(End::Number)).collect();
        for (group, &bin) in groups.keys.iter().enumerate().filter(|(_, bin)| is_open[**bin as usize]) {
            let rows = rest.partition_point(|entry| u32::from(bins.codes[row(entry) as usize]) == bin);
            let run = rest.split_off(..rows).unwrap_or_default();
            extremes[group] = [&run[0], &run[rows - 1]].map(|entry| End::Row(row(entry)));
            for frame in frames(ask, whole) {
                base.clear();
                base.extend_from_slice(frame.base);
                if group > 0 {
                    base.iter_mut().zip(groups.totals.get(group - 1)).for_each(|(base, before)| *base += before);
                }
                thresholds.within(ask, &Frame { base: &base, ..frame }, group, run, &opened, &self.labels);
            }
        }
        // A bin's ceiling covers its edges, so both neighbours of an edge that matters are open or have one value.
        thresholds.between(ask, whole, groups, |group| extremes[group]);
        opened.len()
    }
}

/// The rows in the open bins.
fn gather<E: Example>(bins: &Bins, is_open: &[bool; MAX_BINS], examples: &[E]) -> Vec<E> {
    let gather = |examples: &[E]| {
        let mut kept = Vec::new();
        for examples in examples.chunks(1024) {
            let wanted = examples.iter().map(|example| is_open[usize::from(bins.codes[example.index()])]);
            kept.append(&mut sift(examples, wanted, examples.len()));
        }
        kept
    };
    parallel::concat(parallel::map(examples.len(), examples.chunks(parallel::BLOCK), gather))
}
