//! The last two levels, where nearly all time goes: the best stump on both sides of many splits at once.
//!
//! Each row has a bit for each split, set if it goes left. One pass along an axis then serves all the splits, each
//! side of each in a vector lane of its own. It gives scores, not trees, and ignores `min_leaf`, so it is a screen:
//! the few splits that pass it are solved one by one.

mod classes;
mod numbers;

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

use crate::draft::Size;
use crate::objective::Target;
use crate::region::{Bound, Side};
use crate::solver::Solver;
use crate::table::{Cut, Table};

/// A bit for each split.
type Mask = u32;
/// The most splits that are screened at once.
pub const WIDTH: usize = Mask::BITS as usize;
/// A number for the left side of each split, and then for each right side.
type Lanes<T> = [T; 2 * WIDTH];

/// The passes over the rows, for one kind of target.
trait Kernel: Sync {
    /// The sums of the rows' ceilings and of their worst cases.
    fn totals(&self, masks: &[Mask]) -> [Lanes<f64>; 2];
    /// The gains of a leaf and of the best stump along the axis, which is at least that.
    fn gains(&self, axis: usize, masks: &[Mask]) -> [Lanes<f64>; 2];
}

pub struct Screen<'a> {
    solver: &'a Solver<'a>,
    table: &'a Table,
    kernel: Box<dyn Kernel + 'a>,
}

pub struct Scores {
    penalty: f64,
    ceiling: Lanes<f64>,
    worst_case: Lanes<f64>,
    /// By axis, as [`Kernel::gains`] has them.
    gains: Vec<[Lanes<f64>; 2]>,
}

impl<'a> Screen<'a> {
    pub fn new(solver: &'a Solver, table: &'a Table) -> Self {
        let kernel = match &solver.objective.target {
            Target::Classes { savings } => classes::kernel(solver, table, savings),
            Target::Numbers { .. } => Box::new(numbers::Numbers { solver, table }),
        };
        Self { solver, table, kernel }
    }

    /// The scores of up to [`WIDTH`] splits; none if the time is up.
    pub fn scores<'c>(&self, cuts: impl Iterator<Item = &'c Cut>) -> Option<Scores> {
        let (masks, clock) = (self.masks(cuts), self.solver.clock);
        let gains = self.table.map_axes(|axis| (!clock.is_up()).then(|| self.kernel.gains(axis, &masks)));
        let gains = gains.into_iter().collect::<Option<_>>().filter(|_| !clock.has_stopped_work())?;
        let [ceiling, worst_case] = self.kernel.totals(&masks);
        Some(Scores { penalty: self.solver.objective.penalty, ceiling, worst_case, gains })
    }

    /// One pass along each axis marks the rows for all the splits on it.
    fn masks<'c>(&self, cuts: impl Iterator<Item = &'c Cut>) -> Vec<Mask> {
        let mut flips: Vec<(usize, usize, Mask)> = Vec::with_capacity(2 * WIDTH);
        for (lane, cut) in cuts.enumerate() {
            flips
                .extend(cut.left.iter().flat_map(|range| [range.start, range.end]).map(|at| (cut.axis, at, 1 << lane)));
        }
        flips.sort_unstable();
        let (mut masks, mut mask) = (vec![0; self.table.samples.len()], 0);
        for (&(axis, start, flip), &(_, end, _)) in flips.iter().zip(&flips[1..]) {
            mask ^= flip;
            if mask != 0 {
                self.table.orders[axis][start..end].iter().for_each(|entry| masks[entry.row as usize] |= mask);
            }
        }
        masks
    }
}

impl Scores {
    /// What is known of one side (0 is the left) of the split in `lane`.
    pub fn side(&self, lane: usize, side: usize, size: Size) -> Side {
        let at = side * WIDTH + lane;
        let leaf = self.ceiling[at] - self.gains[0][0][at] + self.penalty;
        let best = if size.depth == 0 { leaf } else { self.stump_scores(at).fold(leaf, f64::min) };
        Side { bound: Bound::both(best), worst_case: self.worst_case[at] }
    }

    /// The score of that side's best stump along each axis.
    pub fn stumps(&self, lane: usize, side: usize) -> Vec<f64> {
        self.stump_scores(side * WIDTH + lane).collect()
    }

    fn stump_scores(&self, at: usize) -> impl Iterator<Item = f64> {
        self.gains.iter().map(move |[_, stump]| self.ceiling[at] - stump[at] + 2.0 * self.penalty)
    }
}

/// A type that sums are kept in. The narrower it is, the more lanes one instruction serves.
trait Lane:
    Copy + Default + PartialOrd + Into<f64> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Send + Sync
{
    fn of(number: f64) -> Self;
    /// The bits of a byte, as 0 or 1.
    fn bits(byte: u8) -> [Self; 8];
}

macro_rules! lanes {
    ($($type:ty),+) => {$(
        impl Lane for $type {
            fn of(number: f64) -> Self {
                number as Self
            }

            #[inline(always)]
            fn bits(byte: u8) -> [Self; 8] {
                static BITS: [[$type; 8]; 256] = {
                    let (mut bits, mut at) = ([[0 as $type; 8]; 256], 0);
                    while at < 256 * 8 {
                        bits[at / 8][at % 8] = (at / 8 >> (at % 8) & 1) as $type;
                        at += 1;
                    }
                    bits
                };
                BITS[usize::from(byte)]
            }
        }
    )+};
}

lanes!(i16, f32, f64);

/// On each side of each split, the sum of the amounts of the rows that are there.
#[inline(always)]
fn sum<T: Lane>(rows: impl Iterator<Item = (Mask, T)>) -> Lanes<T> {
    let (mut left, mut total) = ([[T::default(); 8]; WIDTH / 8], T::default());
    for (mask, amount) in rows {
        total = total + amount;
        for (sums, byte) in left.iter_mut().zip(mask.to_le_bytes()) {
            let bits = T::bits(byte);
            *sums = from_fn(|lane| sums[lane] + bits[lane] * amount);
        }
    }
    let mut lanes = [T::default(); 2 * WIDTH];
    for (lane, &left) in left.as_flattened().iter().enumerate() {
        (lanes[lane], lanes[WIDTH + lane]) = (left, total - left);
    }
    lanes
}

/// The greater of two numbers, in the form that compiles to one vector instruction.
#[inline(always)]
fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// The greatest number in each lane.
fn greatest<'a, T: Lane + 'a>(vectors: impl IntoIterator<Item = &'a Lanes<T>>) -> Lanes<f64> {
    let start = [T::default(); 2 * WIDTH];
    vectors.into_iter().fold(start, |most, lanes| from_fn(|lane| max(most[lane], lanes[lane]))).map(Into::into)
}
