//! Screening for classes.
//!
//! A stump on an ordered axis gives one answer up to some row and another after it. Its best gain is found in one pass
//! by dynamic programming, with two numbers for each answer: what the rows so far save if all get that answer, and the
//! most that they save if they end in it after one change. A row touches only the answers that save it something, so
//! for plain errors the pass takes the same time for any number of classes. Neighbouring rows of one class are added up
//! first, since a change of answer among them is never better than one at either end.

use std::array::from_fn;

use super::{Kernel, Lane, Lanes, Mask, WIDTH, greatest, max, sum};
use crate::solver::Solver;
use crate::table::{Entry, Table, span};

/// The kernel with the narrowest type that holds every sum exactly.
pub fn kernel<'a>(solver: &'a Solver, table: &'a Table, savings: &[Vec<(usize, f64)>]) -> Box<dyn Kernel + 'a> {
    let is_whole = |number: f64| number == f64::from(number as i32);
    let mut amounts = savings.iter().flatten().map(|&(_, saving)| saving);
    let largest = amounts.clone().fold(1.0, f64::max);
    let all_whole =
        amounts.all(is_whole) && table.samples.iter().all(|sample| is_whole(sample.weight) && is_whole(sample.ceiling));
    let most: f64 = table.samples.iter().map(|sample| max(sample.weight * largest, sample.ceiling.abs())).sum();
    if all_whole && most <= f64::from(i16::MAX) {
        Box::new(Classes::<i16>::new(solver, table, savings))
    } else if all_whole && most <= f64::from(1 << f32::MANTISSA_DIGITS) {
        Box::new(Classes::<f32>::new(solver, table, savings))
    } else {
        Box::new(Classes::<f64>::new(solver, table, savings))
    }
}

/// Neighbouring rows of one class, with no threshold worth trying among them.
#[derive(Clone, Copy, Default)]
struct Run {
    /// The position after its last row.
    end: u32,
    class: u16,
    /// Whether the next row has another rank.
    ends_rank: bool,
}

struct Classes<'a, T> {
    solver: &'a Solver<'a>,
    table: &'a Table,
    savings: Vec<Vec<(usize, T)>>,
    weights: Vec<T>,
    ceilings: Vec<T>,
    /// By axis.
    runs: Vec<Vec<Run>>,
}

impl<'a, T: Lane> Classes<'a, T> {
    fn new(solver: &'a Solver, table: &'a Table, savings: &[Vec<(usize, f64)>]) -> Self {
        let narrow = |savings: &Vec<(usize, f64)>| savings.iter().map(|&(to, saving)| (to, T::of(saving))).collect();
        let classes: Vec<u16> = table.samples.iter().map(|sample| sample.class as u16).collect();
        Self {
            solver,
            table,
            savings: savings.iter().map(narrow).collect(),
            weights: table.samples.iter().map(|sample| T::of(sample.weight)).collect(),
            ceilings: table.samples.iter().map(|sample| T::of(sample.ceiling)).collect(),
            runs: table.map_axes(|axis| runs(&table.orders[axis], &classes, solver.axes[axis].is_unordered)),
        }
    }

    /// Each run along the axis, with its weight in each lane.
    #[inline(always)]
    fn for_each_run(&self, axis: usize, masks: &[Mask], mut visit: impl FnMut(Run, &Lanes<T>)) {
        let (order, weights, mut start) = (&self.table.orders[axis], &self.weights[..masks.len()], 0);
        for &run in &self.runs[axis] {
            let entries = &order[std::mem::replace(&mut start, run.end as usize)..run.end as usize];
            visit(run, &sum(entries.iter().map(|entry| (masks[entry.row as usize], weights[entry.row as usize]))));
        }
    }

    fn ordered_gains(&self, axis: usize, masks: &[Mask]) -> [Lanes<f64>; 2] {
        let zero = [T::default(); 2 * WIDTH];
        let (mut unchanged, mut changed) = (vec![zero; self.savings.len()], vec![zero; self.savings.len()]);
        // The greatest of `unchanged`: now, and at the last place where a threshold can lie.
        let (mut leaf, mut before_threshold) = (zero, zero);
        self.for_each_run(axis, masks, |run, weights| {
            for &(answer, saving) in &self.savings[usize::from(run.class)] {
                let (unchanged, changed) = (&mut unchanged[answer], &mut changed[answer]);
                for lane in 0..2 * WIDTH {
                    let saved = weights[lane] * saving;
                    changed[lane] = max(changed[lane], before_threshold[lane]) + saved;
                    unchanged[lane] = unchanged[lane] + saved;
                    leaf[lane] = max(leaf[lane], unchanged[lane]);
                }
            }
            if run.ends_rank {
                before_threshold = leaf;
            }
        });
        [leaf.map(Into::into), greatest(&changed)]
    }

    /// For each pair of answers, every category takes the one that saves it more.
    fn unordered_gains(&self, axis: usize, masks: &[Mask]) -> [Lanes<f64>; 2] {
        let (zero, answers) = ([T::default(); 2 * WIDTH], self.savings.len());
        let mut category = vec![zero; answers];
        let mut pairs: Vec<Vec<Lanes<T>>> = (1..=answers).map(|count| vec![zero; count]).collect();
        self.for_each_run(axis, masks, |run, weights| {
            for &(answer, saving) in &self.savings[usize::from(run.class)] {
                category[answer] = from_fn(|lane| category[answer][lane] + weights[lane] * saving);
            }
            if run.ends_rank && !self.solver.clock.is_up() {
                for (first, pairs) in category.iter().zip(&mut pairs) {
                    for (second, pair) in category.iter().zip(pairs) {
                        *pair = from_fn(|lane| pair[lane] + max(first[lane], second[lane]));
                    }
                }
                category.fill(zero);
            }
        });
        [greatest(pairs.iter().filter_map(|pairs| pairs.last())), greatest(pairs.iter().flatten())]
    }
}

impl<T: Lane> Kernel for Classes<'_, T> {
    fn totals(&self, masks: &[Mask]) -> [Lanes<f64>; 2] {
        [sum(masks.iter().copied().zip(self.ceilings.iter().copied())).map(Into::into); 2]
    }

    fn gains(&self, axis: usize, masks: &[Mask]) -> [Lanes<f64>; 2] {
        if self.solver.axes[axis].is_unordered {
            self.unordered_gains(axis, masks)
        } else {
            self.ordered_gains(axis, masks)
        }
    }
}

/// A run ends where the class changes, and at both ends of a rank within which it changes. On an unordered axis, it
/// ends with every rank.
fn runs(order: &[Entry], classes: &[u16], is_unordered: bool) -> Vec<Run> {
    let class = |entry: &Entry| classes[entry.row as usize];
    let ends_rank = |end: usize| end == 0 || end == order.len() || order[end - 1].rank != order[end].rank;
    let (mut runs, mut end) = (Vec::with_capacity(order.len() / 4), 0);
    for entries in order.chunk_by(|a, b| class(a) == class(b) && (!is_unordered || a.rank == b.rank)) {
        let (start, class, last) = (end, class(&entries[0]), entries[entries.len() - 1].rank);
        end += entries.len();
        let mut end_run = |end: usize| runs.push(Run { end: end as u32, class, ends_rank: ends_rank(end) });
        if entries[0].rank != last {
            if !ends_rank(start) {
                end_run(start + span(entries, entries[0].rank).end);
            }
            if !ends_rank(end) {
                end_run(start + span(entries, last).start);
            }
        }
        end_run(end);
    }
    runs
}
