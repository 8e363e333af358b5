//! A row as the grower carries it: with its target, in the smallest form that the job allows.

use xigua_core::{Row, Summary, Values};

use super::cell::Moments;
use super::{Cell, Scale, Targets};

/// A row at a node.
///
/// Its *slot* is the position of its class among those present at the node; regression has one slot.
pub trait Example: Copy + Default + Send + Sync {
    type Cell: Cell;

    /// Whether every row weighs exactly 1.
    const IS_COUNTED: bool = false;

    /// A row with a target, whose slot is the code of its class.
    fn new(row: Row, target: &Values) -> Self;

    fn row(self) -> Row;

    fn slot(self) -> usize;

    /// What the row adds to its slot.
    fn cell(self, scale: &Scale) -> Self::Cell;

    fn with_slot(self, slot: u32) -> Self;

    fn with_weight(self, weight: f64) -> Self;

    #[inline(always)]
    fn index(self) -> usize {
        self.row().index as usize
    }

    /// Adds up `examples`, whose slots stand for `classes`.
    fn targets(examples: &[Self], classes: &[(u32, f64)]) -> Targets {
        let summary = if let [(first, _), (second, _)] = *classes {
            let add = |[a, b]: [f64; 2], example: &Self| {
                let in_second = example.row().weight * f64::from(example.slot() as u32);
                [a + (example.row().weight - in_second), b + in_second]
            };
            Summary::of_classes([first, second].into_iter().zip(examples.iter().fold([0.0; 2], add)))
        } else {
            let mut weights = vec![0.0; classes.len()];
            examples.iter().for_each(|example| weights[example.slot()] += example.row().weight);
            Summary::of_classes(classes.iter().map(|&(class, _)| class).zip(weights))
        };
        Targets { summary, range: [0.0, 1.0] }
    }
}

fn class_of(row: Row, target: &Values) -> u32 {
    if let Values::Categories(codes) = target { codes[row.index as usize] } else { 0 }
}

/// A row of weight 1 with a class.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Counted {
    index: u32,
    slot: u32,
}

impl Example for Counted {
    type Cell = i32;
    const IS_COUNTED: bool = true;

    fn new(row: Row, target: &Values) -> Self {
        Self { index: row.index, slot: class_of(row, target) }
    }

    fn row(self) -> Row {
        Row { index: self.index, weight: 1.0 }
    }

    fn slot(self) -> usize {
        self.slot as usize
    }

    fn cell(self, _: &Scale) -> i32 {
        1
    }

    fn with_slot(self, slot: u32) -> Self {
        Self { slot, ..self }
    }

    /// Rows are only counted when no blank can be spread, so none is ever given another weight.
    fn with_weight(self, _: f64) -> Self {
        self
    }

    fn targets(examples: &[Self], classes: &[(u32, f64)]) -> Targets {
        let codes = classes.iter().map(|&(class, _)| class);
        let summary = if classes.len() == 2 {
            let second: u32 = examples.iter().map(|example| example.slot).sum();
            Summary::of_classes(codes.zip([examples.len() as u32 - second, second].map(f64::from)))
        } else {
            // Four counters a class, so that a run of one class does not wait on a single one.
            let mut counts = vec![[0u32; 4]; classes.len()];
            examples.iter().enumerate().for_each(|(at, example)| counts[example.slot()][at % 4] += 1);
            Summary::of_classes(codes.zip(counts.iter().map(|counts| counts.iter().sum::<u32>().into())))
        };
        Targets { summary, range: [0.0, 1.0] }
    }
}

/// A row of any weight with a class.
#[derive(Clone, Copy, Default)]
pub struct Weighted {
    index: u32,
    slot: u32,
    weight: f64,
}

impl Example for Weighted {
    type Cell = f64;

    fn new(row: Row, target: &Values) -> Self {
        Self { index: row.index, slot: class_of(row, target), weight: row.weight }
    }

    fn row(self) -> Row {
        Row { index: self.index, weight: self.weight }
    }

    fn slot(self) -> usize {
        self.slot as usize
    }

    #[inline(always)]
    fn cell(self, scale: &Scale) -> f64 {
        scale.weight(self.weight)
    }

    fn with_slot(self, slot: u32) -> Self {
        Self { slot, ..self }
    }

    fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }
}

/// A row of any weight with a number.
#[derive(Clone, Copy, Default)]
pub struct Measured {
    index: u32,
    weight: f64,
    number: f64,
}

impl Example for Measured {
    type Cell = Moments;

    fn new(row: Row, target: &Values) -> Self {
        let number = if let Values::Numbers(numbers) = target { numbers[row.index as usize] } else { 0.0 };
        Self { index: row.index, weight: row.weight, number }
    }

    fn row(self) -> Row {
        Row { index: self.index, weight: self.weight }
    }

    fn slot(self) -> usize {
        0
    }

    #[inline(always)]
    fn cell(self, scale: &Scale) -> Moments {
        Moments(scale.moments(self.number, self.weight))
    }

    fn with_slot(self, _: u32) -> Self {
        self
    }

    fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    fn targets(examples: &[Self], _: &[(u32, f64)]) -> Targets {
        let widen = |[low, high]: [f64; 2], &Self { number, .. }: &Self| {
            [if number < low { number } else { low }, if number > high { number } else { high }]
        };
        Targets {
            summary: Summary::of_numbers(examples.iter().map(|example| (example.number, example.weight))),
            range: examples.iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen),
        }
    }
}
