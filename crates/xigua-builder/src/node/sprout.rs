//! A node that may yet be split.

use super::histogram::Histogram;
use super::{Entry, Example, Scale, Targets, sort_column};
use crate::bins::Prepared;
use crate::grow::Job;
use crate::parallel;

/// The form in which a node holds a column.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// Totals by bin.
    Histogram,
    /// The same, but the bins have stopped saving work, so the children will sort.
    SpentHistogram,
    /// A sorted list.
    List,
    /// A list that is still to be sorted.
    Unsorted,
}

impl Source {
    pub fn is_list(self) -> bool {
        matches!(self, Self::List | Self::Unsorted)
    }
}

pub struct Sprout<E: Example> {
    pub examples: Vec<E>,
    pub targets: Targets,
    pub depth: usize,
    pub scale: Scale,
    /// The features that may still vary here, in order.
    pub columns: Vec<(u32, Source)>,
    /// By tile.
    pub(super) histograms: Vec<Histogram<E::Cell>>,
    /// The lists of the columns that have one, in order, each followed by a spare entry.
    pub(super) lists: Vec<Entry>,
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
        let source = |(feature, source)| match source {
            Source::Histogram if job.suits_histogram(feature as usize, examples.len(), slots, depth) => {
                (feature, source)
            }
            Source::List => (feature, source),
            _ => (feature, Source::Unsorted),
        };
        let columns: Vec<_> = inherited.map(source).collect();
        let listed = columns.iter().filter(|(_, source)| source.is_list()).count();
        Self {
            scale: if E::IS_COUNTED { Scale::COUNTS } else { Scale::of(&targets) },
            histograms: vec![Histogram::default(); if listed < columns.len() { job.table.tiles.len() } else { 0 }],
            lists: vec![Entry::default(); listed * (examples.len() + 1)],
            examples,
            targets,
            depth,
            columns,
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

    /// A measure of the work of scoring every column once.
    pub fn search_effort(&self) -> usize {
        self.lists.len() + self.histograms.iter().map(Histogram::len).sum::<usize>()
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
                sort_column(&table.features[*feature as usize], examples, &mut list[..rows]);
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
        let (rows, mut start) = (self.examples.len(), 0);
        self.columns.iter().map(move |&(feature, source)| {
            let list = source.is_list().then(|| &self.lists[start..][..rows]);
            start += if source.is_list() { rows + 1 } else { 0 };
            (feature as usize, list)
        })
    }

    /// The totals of a column that is held as a histogram: for each slot, a cell for each bin.
    pub fn histogram<'a>(
        &'a self,
        table: &'a Prepared,
        feature: usize,
    ) -> impl ExactSizeIterator<Item = &'a [E::Cell]> + Clone {
        let feature = &table.features[feature];
        self.histograms[feature.tile].lane(&table.tiles[feature.tile], feature.lane)
    }
}
