//! Totals by bin: counting a node's rows into histograms.
//!
//! Histogram subtraction spares the largest child its count: it gets its parent's histograms less those of its
//! siblings. Sums are in fixed point, so the result is exactly what counting would give in the parent's scale.

use std::mem::take;
use std::ops::{Add, Sub};

use super::node::Form;
use super::{NewNode, OpenNode, Sample};
use crate::bins::{BinnedTable, FeatureGroup};
use crate::parallel;
use crate::simd::LANES;
use crate::totals::{BinSum, Histogram, Scale};

impl<'a, S: Sample> OpenNode<'a, S> {
    /// Counts the histograms that are needed and were not inherited.
    pub(super) fn count_histograms(&mut self) {
        if self.histograms.is_empty() {
            return;
        }
        let (in_use, work, classes) = (self.groups_in_use(), self.work(), self.targets.classes());
        let uncounted = self.histograms.iter_mut().enumerate().filter(|(at, old)| in_use[*at] && !old.is_counted());
        parallel::for_each(work, uncounted, |(group, histogram)| {
            *histogram = Counter::new(self.input.table, group, self.scale).count(&self.samples, classes);
        });
    }

    /// For each feature group, whether a column is held in its histogram.
    fn groups_in_use(&self) -> Vec<bool> {
        let mut in_use = vec![false; self.histograms.len()];
        for &(feature, _) in self.forms.iter().filter(|(_, form)| *form == Form::Histogram) {
            in_use[self.input.table.layout.features[feature as usize].group] = true;
        }
        in_use
    }

    /// Adds all rows to `totals`, from the smallest thing that holds them all.
    pub(super) fn add_all_to(&self, mean: f64, totals: &mut [f64]) {
        let (summary, zero) = (&self.targets.summary, S::Sum::default());
        if S::Sum::IS_COUNT {
            totals[0] = summary.weight;
            totals[1..].iter_mut().zip(summary.classes()).for_each(|(total, (_, count))| *total = *count);
        } else if let Some(histogram) = self.histograms.iter().filter(|h| h.is_counted()).min_by_key(|h| h.size()) {
            for (class_index, bins) in histogram.classes().enumerate() {
                bins.iter().fold(zero, |sum, lanes| sum + lanes[0]).add_to(class_index, mean, totals);
            }
        } else if S::Sum::IS_REGRESSION {
            self.samples.iter().fold(zero, |sum, sample| sum + sample.sum(&self.scale)).add_to(0, mean, totals);
        } else {
            self.samples.iter().for_each(|sample| sample.sum(&self.scale).add_to(sample.class_index(), mean, totals));
        }
    }

    /// Gives the largest child its histograms by subtraction, if that is quicker than counting. A sibling that is
    /// counted on the way keeps its histogram too.
    pub(super) fn hand_down_histograms(&mut self, children: &mut [NewNode<'a, S>]) {
        let (scale, table) = (self.scale, self.input.table);
        let can_inherit =
            |child: &Self| !child.histograms.is_empty() && (S::Sum::IS_COUNT || scale.suits(&child.targets));
        let leaves = children.iter().filter(|child| matches!(child, NewNode::Leaf { .. }));
        let in_leaves: usize = leaves.map(|leaf| leaf.samples().len()).sum();
        let open = children.iter_mut().enumerate().filter_map(|(branch, child)| Some((branch, child.as_open()?)));
        let Some((largest_at, largest)) = open.max_by_key(|(_, child)| child.rows) else { return };
        if !can_inherit(largest) || in_leaves > largest.rows {
            return;
        }

        let (work, in_use) = ((self.rows - largest.rows) * self.forms.len(), largest.groups_in_use());
        let groups = self.histograms.iter_mut().enumerate().filter(|(group, _)| in_use[*group]);
        let by_group = parallel::map(work, groups, |(group, histogram)| {
            let counter = Counter::new(table, group, scale);
            let subtract = |(branch, child): (usize, &NewNode<S>)| {
                if branch == largest_at { Histogram::default() } else { counter.subtract(child.samples(), histogram) }
            };
            let mut by_child: Vec<_> = children.iter().enumerate().map(subtract).collect();
            by_child[largest_at] = take(histogram);
            (group, by_child)
        });
        for (group, by_child) in by_group {
            for (child, histogram) in children.iter_mut().zip(by_child) {
                if let Some(child) = child.as_open().filter(|child| can_inherit(child)) {
                    (child.histograms[group], child.scale) = (histogram, scale);
                }
            }
        }
    }
}

/// Counts rows into the histograms of one feature group.
struct Counter<'a> {
    group: &'a FeatureGroup,
    codes: &'a [[u8; LANES]],
    scale: Scale,
}

impl<'a> Counter<'a> {
    fn new(table: &'a BinnedTable, group: usize, scale: Scale) -> Self {
        Self { group: &table.layout.groups[group], codes: &table.codes[group], scale }
    }

    fn count<S: Sample>(&self, samples: &[S], classes: usize) -> Histogram<S::Sum> {
        // An odd stride keeps the classes of one bin from competing for one place in the cache.
        let stride = self.group.bins | 1;
        if samples.len() > (2 * parallel::BLOCK).max(8 * LANES * classes * stride) {
            let (first, second) = samples.split_at(samples.len() / 2);
            let (mut first, second) = rayon::join(|| self.count(first, classes), || self.count(second, classes));
            first.combine(&second, Add::add);
            return first;
        }
        let mut histogram = Histogram { sums: vec![[S::Sum::default(); LANES]; classes * stride], stride };
        self.apply(samples, &mut histogram, Add::add);
        histogram
    }

    /// Takes `samples` out of a histogram. If they are many, this goes by way of their own, which is returned.
    fn subtract<S: Sample>(&self, samples: &[S], from: &mut Histogram<S::Sum>) -> Histogram<S::Sum> {
        if samples.len() * self.group.features.len() * 4 < from.size() {
            self.apply(samples, from, Sub::sub);
            return Histogram::default();
        }
        let removed = self.count(samples, from.sums.len() / from.stride);
        from.combine(&removed, Sub::sub);
        removed
    }

    /// Adds or subtracts each sample, in a loop that is unrolled for the number of lanes in use.
    fn apply<S: Sample>(&self, samples: &[S], to: &mut Histogram<S::Sum>, change: impl Fn(S::Sum, S::Sum) -> S::Sum) {
        match self.group.features.len() {
            ..=2 => self.apply_lanes::<S, 2>(samples, to, change),
            3 | 4 => self.apply_lanes::<S, 4>(samples, to, change),
            5 => self.apply_lanes::<S, 5>(samples, to, change),
            6 => self.apply_lanes::<S, 6>(samples, to, change),
            7 => self.apply_lanes::<S, 7>(samples, to, change),
            _ => self.apply_lanes::<S, LANES>(samples, to, change),
        }
    }

    fn apply_lanes<S: Sample, const USED: usize>(
        &self,
        samples: &[S],
        to: &mut Histogram<S::Sum>,
        change: impl Fn(S::Sum, S::Sum) -> S::Sum,
    ) {
        const BATCH: usize = 128;
        let (sums, stride, mut codes) = (&mut to.sums[..], to.stride, [[0; LANES]; BATCH]);
        for samples in samples.chunks(BATCH) {
            // Fetching a batch first lets its cache misses overlap.
            codes.iter_mut().zip(samples).for_each(|(codes, sample)| *codes = self.codes[sample.index()]);
            for (codes, sample) in codes.iter().zip(samples) {
                let (bins, own) = (&mut sums[sample.class_index() * stride..], sample.sum(&self.scale));
                for lane in 0..USED {
                    let sum = &mut bins[usize::from(codes[lane])][lane];
                    *sum = change(*sum, own);
                }
            }
        }
    }
}
