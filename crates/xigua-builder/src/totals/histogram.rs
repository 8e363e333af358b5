//! A node's totals by bin: a [`Histogram`] for the eight features of a group, and [`BinTotals`] for one of them.

use std::ops::{Add, Sub};

use super::{Entry, RowTotals, TotalsList};
use crate::bins::Feature;
use crate::simd::LANES;

/// What the rows of one class add up to in one bin: a count (`i32`), a weight (`f64`) or [`Moments`].
pub trait BinSum: Copy + Default + Add<Output = Self> + Sub<Output = Self> + Send + Sync {
    /// Whether every row weighs exactly 1.
    const IS_COUNT: bool = false;
    const IS_REGRESSION: bool = false;

    fn weight(self) -> f64;

    /// The class's sum: its weight, or for regression the sum of the targets' distances from `mean`.
    #[inline(always)]
    fn sum(self, _mean: f64) -> f64 {
        self.weight()
    }

    #[inline(always)]
    fn add_to(self, class_index: usize, mean: f64, totals: &mut [f64]) {
        totals[0] += self.weight();
        totals[1 + class_index] += self.sum(mean);
    }
}

impl BinSum for i32 {
    const IS_COUNT: bool = true;

    #[inline(always)]
    fn weight(self) -> f64 {
        self.into()
    }
}

impl BinSum for f64 {
    #[inline(always)]
    fn weight(self) -> f64 {
        self
    }
}

/// A weight, and a weighted sum of targets.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Moments(pub [f64; 2]);

impl Add for Moments {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }
}

impl Sub for Moments {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1]])
    }
}

impl BinSum for Moments {
    const IS_REGRESSION: bool = true;

    #[inline(always)]
    fn weight(self) -> f64 {
        self.0[0]
    }

    #[inline(always)]
    fn sum(self, mean: f64) -> f64 {
        self.0[1] - mean * self.0[0]
    }
}

/// A sum for each class, bin and lane. The default is empty: not counted.
#[derive(Clone, Default)]
pub struct Histogram<B> {
    /// At `class_index * stride + bin`.
    pub sums: Vec<[B; LANES]>,
    pub stride: usize,
}

impl<B: BinSum> Histogram<B> {
    pub fn size(&self) -> usize {
        self.sums.len() * LANES
    }

    pub fn is_counted(&self) -> bool {
        !self.sums.is_empty()
    }

    /// The bins of each class.
    pub fn classes(&self) -> impl Iterator<Item = &[[B; LANES]]> + Clone {
        self.sums.chunks_exact(self.stride)
    }

    #[inline(always)]
    pub fn get(&self, class_index: usize, bin: usize) -> Option<&[B; LANES]> {
        self.sums.get(class_index * self.stride + bin)
    }

    /// One bin's sums, class by class.
    #[inline(always)]
    pub fn bin(&self, bin: usize) -> impl Iterator<Item = &[B; LANES]> {
        (0..).map_while(move |class_index| self.get(class_index, bin))
    }

    /// Adds one bin of one feature to `totals`.
    pub fn add_bin_to(&self, bin: usize, lane: usize, mean: f64, totals: &mut [f64]) {
        self.bin(bin).enumerate().for_each(|(class_index, sums)| sums[lane].add_to(class_index, mean, totals));
    }

    /// Adds or subtracts another histogram of the same shape.
    pub fn combine(&mut self, other: &Self, operation: impl Fn(B, B) -> B) {
        let sums = self.sums.as_flattened_mut().iter_mut();
        sums.zip(other.sums.as_flattened()).for_each(|(sum, &other)| *sum = operation(*sum, other));
    }

    /// Keeps only these class indices, which ascend.
    pub fn keep_classes(&mut self, kept: &[usize]) {
        for (new, &old) in kept.iter().enumerate().filter(|(new, old)| new != *old) {
            self.sums.copy_within(old * self.stride..(old + 1) * self.stride, new * self.stride);
        }
        self.sums.truncate(kept.len() * self.stride);
    }
}

/// One feature's non-empty bins (or categories) of known values, in order, with their totals.
#[derive(Default)]
pub struct BinTotals {
    pub bins: Vec<u32>,
    /// Cumulative for a numeric feature, so that each is the left side of a cut.
    pub totals: TotalsList,
}

impl BinTotals {
    /// Reads the feature's lane of its group's histogram.
    pub fn read_histogram<B: BinSum>(&mut self, from: &Histogram<B>, feature: &Feature, mean: f64) {
        let (lane, is_cumulative, mut count) = (feature.lane % LANES, feature.is_numeric, 0);
        let known = feature.ranges().len();
        self.totals.reshape(from.classes().count() + 1, known);
        self.bins.resize(known + 1, 0);
        {
            let mut components = self.totals.components_mut();
            let Some(weights) = components.next() else { return };
            let mut before = 0.0;
            for bin in 0..known {
                let weight = from.bin(bin).fold(B::default(), |sum, sums| sum + sums[lane]).weight();
                (self.bins[count], weights[count]) = (bin as u32, before + weight);
                before += if is_cumulative { weight } else { 0.0 };
                count += usize::from(weight > 0.0);
            }
            for (component, sums) in components.zip(from.classes()) {
                let mut sum = B::default();
                for (place, &bin) in component.iter_mut().zip(&self.bins[..count]) {
                    sum = if is_cumulative { sum + sums[bin as usize][lane] } else { sums[bin as usize][lane] };
                    *place = sum.sum(mean);
                }
            }
        }
        self.bins.truncate(count);
        self.totals.len = count;
    }

    /// Reads the known values of a categorical feature's sorted list.
    pub fn read_list(&mut self, known: &[Entry], rows: &RowTotals, classes: usize) {
        let runs = known.chunk_by(|a, b| a.rank() == b.rank());
        self.bins.clear();
        self.bins.extend(runs.clone().map(|run| run[0].rank()));
        self.totals.reshape(classes + 1, self.bins.len());
        let mut totals = vec![0.0; classes + 1];
        for (at, run) in runs.enumerate() {
            totals.fill(0.0);
            rows.add_to(run, &mut totals);
            self.totals.set(at, &totals);
        }
    }
}
