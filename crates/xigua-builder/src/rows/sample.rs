//! A training row at a node. A tree uses one type throughout: [`RegressionSample`] for regression, [`CountedSample`]
//! for classification when all weights are 1 and missing values make no fractional rows, else [`WeightedSample`].

use xigua_core::{Row, Summary, Values};

use crate::totals::{BinSum, Moments, Scale, TargetStats};

/// The code and weight of each class at a node, by class index.
pub type Classes = [(u32, f64)];

pub trait Sample: Copy + Default + Send + Sync + 'static {
    type Sum: BinSum;

    /// Its class index is at first the code of its class.
    fn new(row: Row, target: &Values) -> Self;

    fn row(self) -> Row;

    /// What the row adds to its class in a bin.
    fn sum(self, scale: &Scale) -> Self::Sum;

    /// The position of its class among those present at the node; 0 for regression.
    fn class_index(self) -> usize {
        0
    }

    fn set_class_index(&mut self, _: u32) {}

    /// The fragment that has this `share` of the row's weight.
    fn fragment(self, share: f64) -> Self;

    #[inline(always)]
    fn index(self) -> usize {
        self.row().index as usize
    }

    /// Adds up `samples`, whose class indices point into `classes`.
    fn target_stats(samples: &[Self], classes: &Classes) -> TargetStats;
}

fn class_of(row: Row, target: &Values) -> u32 {
    if let Values::Categories(codes) = target { codes[row.index as usize] } else { 0 }
}

fn class_stats(classes: &Classes, weights: impl IntoIterator<Item = f64>) -> TargetStats {
    TargetStats { summary: Summary::of_classes(classes.iter().map(|&(code, _)| code).zip(weights)), range: [0.0, 1.0] }
}

/// A row of weight 1 with a class.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct CountedSample {
    index: u32,
    class_index: u32,
}

impl Sample for CountedSample {
    type Sum = i32;

    fn new(row: Row, target: &Values) -> Self {
        Self { index: row.index, class_index: class_of(row, target) }
    }

    fn row(self) -> Row {
        Row { index: self.index, weight: 1.0 }
    }

    fn sum(self, _: &Scale) -> i32 {
        1
    }

    fn class_index(self) -> usize {
        self.class_index as usize
    }

    fn set_class_index(&mut self, class_index: u32) {
        self.class_index = class_index;
    }

    fn fragment(self, _: f64) -> Self {
        unreachable!("rows are counted only when none can be spread")
    }

    fn target_stats(samples: &[Self], classes: &Classes) -> TargetStats {
        if classes.len() == 2 {
            let second: u32 = samples.iter().map(|sample| sample.class_index).sum();
            return class_stats(classes, [samples.len() as u32 - second, second].map(f64::from));
        }
        // Four counters a class, so that a run of one class does not wait on a single one.
        let mut counts = vec![[0u32; 4]; classes.len()];
        samples.iter().enumerate().for_each(|(at, sample)| counts[sample.class_index()][at % 4] += 1);
        class_stats(classes, counts.iter().map(|counts| counts.iter().sum::<u32>().into()))
    }
}

/// A row of any weight with a class.
#[derive(Clone, Copy, Default)]
pub struct WeightedSample {
    index: u32,
    class_index: u32,
    weight: f64,
}

impl Sample for WeightedSample {
    type Sum = f64;

    fn new(row: Row, target: &Values) -> Self {
        Self { index: row.index, class_index: class_of(row, target), weight: row.weight }
    }

    fn row(self) -> Row {
        Row { index: self.index, weight: self.weight }
    }

    #[inline(always)]
    fn sum(self, scale: &Scale) -> f64 {
        scale.weight(self.weight)
    }

    fn class_index(self) -> usize {
        self.class_index as usize
    }

    fn set_class_index(&mut self, class_index: u32) {
        self.class_index = class_index;
    }

    fn fragment(self, share: f64) -> Self {
        Self { weight: self.weight * share, ..self }
    }

    fn target_stats(samples: &[Self], classes: &Classes) -> TargetStats {
        if classes.len() == 2 {
            let add = |[first, second]: [f64; 2], sample: &Self| {
                let in_second = sample.weight * f64::from(sample.class_index);
                [first + (sample.weight - in_second), second + in_second]
            };
            return class_stats(classes, samples.iter().fold([0.0; 2], add));
        }
        let mut weights = vec![0.0; classes.len()];
        samples.iter().for_each(|sample| weights[sample.class_index()] += sample.weight);
        class_stats(classes, weights)
    }
}

/// A row of any weight with a numeric target.
#[derive(Clone, Copy, Default)]
pub struct RegressionSample {
    index: u32,
    weight: f64,
    target: f64,
}

impl Sample for RegressionSample {
    type Sum = Moments;

    fn new(row: Row, target: &Values) -> Self {
        let target = if let Values::Numbers(numbers) = target { numbers[row.index as usize] } else { 0.0 };
        Self { index: row.index, weight: row.weight, target }
    }

    fn row(self) -> Row {
        Row { index: self.index, weight: self.weight }
    }

    #[inline(always)]
    fn sum(self, scale: &Scale) -> Moments {
        Moments(scale.moments(self.target, self.weight))
    }

    fn fragment(self, share: f64) -> Self {
        Self { weight: self.weight * share, ..self }
    }

    fn target_stats(samples: &[Self], _: &Classes) -> TargetStats {
        let widen = |[low, high]: [f64; 2], &Self { target, .. }: &Self| {
            [if target < low { target } else { low }, if target > high { target } else { high }]
        };
        TargetStats {
            summary: Summary::of_numbers(samples.iter().map(|sample| (sample.target, sample.weight))),
            range: samples.iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen),
        }
    }
}
