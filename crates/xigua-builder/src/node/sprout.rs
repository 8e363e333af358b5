//! A node that may yet be split.

use std::sync::{Mutex, PoisonError};

use super::{Cell, Entry, Example, Histogram, Scale, Source, Targets, sort_column};
use crate::bins::{Prepared, Tile};
use crate::grow::Job;
use crate::parallel;

pub struct Sprout<E: Example> {
    pub examples: Vec<E>,
    /// Their number, which outlasts them when they are dealt to the children.
    pub(super) rows: usize,
    pub targets: Targets,
    pub depth: usize,
    pub scale: Scale,
    /// The features that may still vary here, in order.
    pub columns: Vec<(u32, Source)>,
    /// By tile.
    pub(super) histograms: Vec<Histogram<E::Cell>>,
    /// The lists of the columns that have one, in order, each followed by a spare entry.
    pub(super) lists: Vec<Entry>,
    /// Features whose bins had mostly to be opened here, and which the children had better sort.
    pub(super) spent: Mutex<Vec<u32>>,
}

impl<E: Example> Sprout<E> {
    /// A node whose columns were held as `inherited` by its parent.
    pub fn new(
        job: &Job,
        examples: Vec<E>,
        targets: Targets,
        depth: usize,
        inherited: impl Iterator<Item = (u32, Source)>,
    ) -> Self {
        let slots = targets.summary.classes().len().max(1);
        let source = |(feature, source): (u32, Source)| {
            (feature, source.handed_down(job, feature as usize, examples.len(), slots, depth))
        };
        let columns: Vec<_> = inherited.map(source).collect();
        let listed = columns.iter().filter(|(_, source)| source.is_list()).count();
        Self {
            scale: if E::IS_COUNTED { Scale::COUNTS } else { Scale::of(&targets) },
            histograms: vec![Histogram::default(); if listed < columns.len() { job.table.tiles.len() } else { 0 }],
            lists: vec![Entry::default(); listed * (examples.len() + 1)],
            rows: examples.len(),
            examples,
            targets,
            depth,
            columns,
            spent: Mutex::default(),
        }
    }

    pub fn slots(&self) -> usize {
        self.targets.summary.classes().len().max(1)
    }

    /// A measure of the work of one split here.
    pub fn cells(&self) -> usize {
        self.examples.len() * self.columns.len()
    }

    pub fn has_lists(&self) -> bool {
        !self.lists.is_empty()
    }

    pub fn note_spent(&self, feature: usize) {
        self.spent.lock().unwrap_or_else(PoisonError::into_inner).push(feature as u32);
    }

    /// Adds all rows to `totals`, by the quickest way that there is.
    pub fn add_up(&self, mean: f64, totals: &mut [f64]) {
        let histogram =
            self.histograms.iter().filter(|histogram| histogram.is_counted()).min_by_key(|histogram| histogram.size());
        if E::IS_COUNTED {
            totals[0] = self.targets.summary.weight;
            totals[1..].iter_mut().zip(self.targets.summary.classes()).for_each(|(total, (_, count))| *total = *count);
        } else if let Some(histogram) = histogram {
            for (slot, bins) in histogram.slots().enumerate() {
                bins.iter().fold(E::Cell::default(), |sum, cells| sum + cells[0]).add_to(slot, mean, totals);
            }
        } else if self.slots() == 1 {
            self.examples
                .iter()
                .fold(E::Cell::default(), |sum, example| sum + example.cell(&self.scale))
                .add_to(0, mean, totals);
        } else {
            self.examples.iter().for_each(|example| example.cell(&self.scale).add_to(example.slot(), mean, totals));
        }
    }

    /// Sorts and counts whatever the parent did not hand down.
    pub fn complete(&mut self, table: &Prepared) {
        let (examples, slots, rows) = (&self.examples, self.slots(), self.examples.len());
        let unsorted = self.columns.iter().filter(|(_, source)| *source == Source::Unsorted).count();
        if unsorted > 0 {
            let lists =
                self.columns.iter_mut().filter(|(_, source)| source.is_list()).zip(self.lists.chunks_mut(rows + 1));
            let lists = lists.filter(|((_, source), _)| *source == Source::Unsorted);
            parallel::for_each(unsorted * rows, lists, |((feature, source), list)| {
                sort_column(table, &table.features[*feature as usize], examples, &mut list[..rows]);
                *source = Source::List;
            });
        }
        if !self.histograms.is_empty() {
            let (needed, cells, scale) = (self.tiles_in_use(table), self.cells(), &self.scale);
            let tiles = self.histograms.iter_mut().zip(&table.tiles).zip(needed);
            let uncounted = tiles.filter(|((histogram, _), is_needed)| *is_needed && !histogram.is_counted());
            parallel::for_each(cells, uncounted, |((histogram, tile), _)| {
                *histogram = Histogram::count(tile, examples, slots, scale);
            });
        }
    }

    /// For each tile, whether a column is held in its histogram.
    pub(super) fn tiles_in_use(&self, table: &Prepared) -> Vec<bool> {
        let mut in_use = vec![false; self.histograms.len()];
        for &(feature, _) in self.columns.iter().filter(|(_, source)| !source.is_list()) {
            in_use[table.features[feature as usize].tile] = true;
        }
        in_use
    }

    /// Each column's feature, and its list if it has one.
    pub fn each_column(&self) -> impl Iterator<Item = (usize, Option<&[Entry]>)> + Clone {
        let (rows, mut start) = (self.rows, 0);
        self.columns.iter().map(move |&(feature, source)| {
            let list = source.is_list().then(|| &self.lists[start..][..rows]);
            start += if source.is_list() { rows + 1 } else { 0 };
            (feature as usize, list)
        })
    }

    pub fn histogram(&self, tile: usize) -> &Histogram<E::Cell> {
        &self.histograms[tile]
    }

    /// Each tile and its histogram; none once all columns have lists.
    pub fn histograms<'a>(&'a self, table: &'a Prepared) -> impl Iterator<Item = (&'a Tile, &'a Histogram<E::Cell>)> {
        table.tiles.iter().zip(&self.histograms)
    }

    pub fn histogram_cells(&self) -> usize {
        self.histograms.iter().map(Histogram::size).sum()
    }
}
