//! The exact search of a column whose bins mix values: only the bins that could hold the best cut are opened.

use super::End;
use super::groups::Groups;
use super::offer::Ask;
use super::thresholds::{Thresholds, frames};
use crate::bins::{MAX_BINS, Tile};
use crate::node::{Amounts, Entry, Example, Sprout, sort_column};
use crate::parallel;
use crate::score::{Frame, Whole};
use crate::survey::Survey;

#[derive(Default)]
pub struct Opening {
    amounts: Amounts,
    list: Vec<Entry>,
    base: Vec<f64>,
}

impl Opening {
    /// Tries every cut that matters, given the running totals of the bins.
    pub fn search<E: Example>(
        &mut self,
        ask: &Ask,
        survey: &Survey,
        (whole, groups): (&Whole, &Groups),
        sprout: &Sprout<E>,
        thresholds: &mut Thresholds,
    ) {
        let (table, feature) = (ask.job.table, &ask.job.table.features[ask.feature]);
        let (Some(bins), tile, lane) = (&feature.bins, &table.tiles[feature.tile], feature.lane) else { return };
        // The survey's arithmetic may round differently from the search's.
        thresholds.finalists.raise_bar(survey.floors[lane] - ask.judge.tie);
        let mut is_open = [false; MAX_BINS];
        for &bin in &groups.keys {
            is_open[bin as usize] = survey.by_bin[bin as usize][lane] >= thresholds.finalists.floor();
        }
        let opened = if is_open.contains(&true) { gather(tile, lane, &is_open, &sprout.examples) } else { Vec::new() };
        if opened.len() > sprout.examples.len() / 2 {
            sprout.note_spent(ask.feature);
        }
        self.list.resize(opened.len(), Entry::default());
        sort_column(table, feature, &opened, &mut self.list);
        self.amounts.fill(ask.judge, &opened);

        let row = |entry: &Entry| opened[entry.position()].row().index;
        let (mut rest, mut extremes) = (&self.list[..], Vec::new());
        for (group, &bin) in groups.keys.iter().enumerate().filter(|(_, bin)| is_open[**bin as usize]) {
            let rows = rest.partition_point(|entry| tile.bin(row(entry) as usize, lane) == bin as usize);
            let run = rest.split_off(..rows).unwrap_or_default();
            extremes.push((group, [&run[0], &run[rows - 1]].map(|entry| End::Row(row(entry)))));
            for frame in frames(ask, whole).filter(|_| rows > 1) {
                self.base.clear();
                self.base.extend_from_slice(frame.base);
                if group > 0 {
                    self.base.iter_mut().zip(groups.totals.get(group - 1)).for_each(|(base, before)| *base += before);
                }
                thresholds.within(ask, &Frame { base: &self.base, ..frame }, group, run, &opened, &self.amounts);
            }
        }
        // A bin's ceiling covers its edges, so both neighbours of an edge that matters are open or have one value.
        thresholds.between(ask, whole, groups, |group| {
            match extremes.binary_search_by_key(&group, |(group, _)| *group) {
                Ok(open) => extremes[open].1,
                Err(_) => bins.ranges[groups.keys[group] as usize].map(End::Number),
            }
        });
    }
}

/// The rows in the open bins, picked without a branch.
fn gather<E: Example>(tile: &Tile, lane: usize, is_open: &[bool; MAX_BINS], examples: &[E]) -> Vec<E> {
    const BATCH: usize = 256;
    let gather = |examples: &[E]| {
        let (mut kept, mut places) = (Vec::new(), [0u8; BATCH]);
        for examples in examples.chunks(BATCH) {
            let mut count = 0;
            for (place, example) in examples.iter().enumerate() {
                places[count % BATCH] = place as u8;
                count += usize::from(is_open[tile.bin(example.index(), lane)]);
            }
            kept.extend(places[..count].iter().map(|&place| examples[usize::from(place)]));
        }
        kept
    };
    if parallel::pays(examples.len()) {
        parallel::map(examples.len(), examples.chunks(parallel::BLOCK), gather).concat()
    } else {
        gather(examples)
    }
}
