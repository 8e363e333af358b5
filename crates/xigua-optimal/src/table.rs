//! The rows of a node, sorted along each axis. They are sorted once, and every subset keeps their order.
//!
//! An *axis* is a way of ranking the rows by one feature. A numeric column with missing values has two, which rank them
//! last and first, and in a categorical column they are one more category. So the search never meets a missing value.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;
use xigua_core::{Dataset, Values};

use crate::MAX_CATEGORIES;
use crate::clock::Clock;
use crate::objective::{Objective, Sample, Totals};

#[derive(Debug, Clone, Copy)]
pub struct Axis {
    /// The position of the column among the schema's features.
    pub feature: usize,
    /// Whether a split may send any set of ranks to the left, and not only the lowest.
    pub is_unordered: bool,
    /// The number of ranks, which is at least 2.
    pub values: usize,
}

impl Axis {
    /// Whether there are too many sets to search. Above the last split, the ranks are then taken as an order.
    pub fn has_many_categories(&self) -> bool {
        self.is_unordered && self.values > MAX_CATEGORIES
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Entry {
    /// The position among the table's samples.
    pub row: u32,
    pub rank: u32,
}

/// The rows by rank and, within a rank, by class.
pub type Order = Vec<Entry>;

pub struct Table {
    pub samples: Vec<Sample>,
    /// One for each axis.
    pub orders: Vec<Order>,
}

/// A split of a table.
#[derive(Debug, Clone)]
pub struct Cut {
    pub axis: usize,
    /// The parts of that axis's order that go to the left.
    pub left: Vec<Range<usize>>,
}

/// Some of the rows of a table.
pub struct Members {
    /// For each row of the table, whether it is one.
    pub marks: Vec<bool>,
    /// Their positions, ascending.
    pub rows: Vec<u32>,
}

impl Members {
    pub fn new(marks: Vec<bool>) -> Self {
        let count = marks.iter().filter(|&&mark| mark).count();
        Self { rows: keep((0..).zip(marks.iter().copied()), count), marks }
    }

    /// The left rows and the right rows.
    pub fn of_sides(goes_left: &[bool]) -> [Self; 2] {
        [true, false].map(|side| Self::new(goes_left.iter().map(|&is_left| is_left == side).collect()))
    }

    /// Their items, given one for each row of the table.
    pub fn pick<'a, T>(&'a self, items: &'a [T]) -> impl Iterator<Item = &'a T> {
        self.rows.iter().map(|&row| &items[row as usize])
    }

    /// Their entries, in order.
    pub fn filter(&self, order: &[Entry]) -> Order {
        keep(order.iter().map(|&entry| (entry, self.marks[entry.row as usize])), self.rows.len())
    }
}

/// The `count` items that are marked. Writing all and counting some avoids a branch that cannot be predicted.
fn keep<T: Copy + Default>(items: impl Iterator<Item = (T, bool)>, count: usize) -> Vec<T> {
    let (mut kept, mut next) = (vec![T::default(); count + 1], 0);
    for (item, is_marked) in items {
        kept[next] = item;
        next += usize::from(is_marked);
    }
    kept.truncate(count);
    kept
}

impl Table {
    /// For each row, whether it is among these entries.
    pub fn marks<'a>(&self, entries: impl Iterator<Item = &'a Entry>) -> Vec<bool> {
        let mut marks = vec![false; self.samples.len()];
        entries.for_each(|entry| marks[entry.row as usize] = true);
        marks
    }

    /// For each row, whether the split sends it left.
    pub fn goes_left(&self, cut: &Cut) -> Vec<bool> {
        self.marks(cut.left.iter().flat_map(|range| &self.orders[cut.axis][range.clone()]))
    }

    pub fn subset(&self, members: &Members) -> Self {
        const LEFT_OUT: u32 = u32::MAX;
        let mut new_rows = vec![LEFT_OUT; self.samples.len()];
        members.rows.iter().zip(0..).for_each(|(&row, new_row)| new_rows[row as usize] = new_row);
        let order = |axis: usize| {
            let entries = self.orders[axis].iter().map(|&entry| Entry { row: new_rows[entry.row as usize], ..entry });
            keep(entries.map(|entry| (entry, entry.row != LEFT_OUT)), members.rows.len())
        };
        Self { samples: members.pick(&self.samples).copied().collect(), orders: self.map_axes(order) }
    }

    /// The result of `work` for each axis, in parallel if the table is large enough to pay for that.
    pub fn map_axes<T: Send>(&self, work: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
        const ENTRIES_PER_TASK: usize = 1 << 14;
        let (axes, least) = (0..self.orders.len(), ENTRIES_PER_TASK.div_ceil(self.samples.len()));
        if axes.len() < 2 * least {
            axes.map(work).collect()
        } else {
            axes.into_par_iter().with_min_len(least).map(work).collect()
        }
    }
}

/// The entries of each rank.
pub fn ties(order: &[Entry]) -> impl Iterator<Item = &[Entry]> {
    order.chunk_by(|a, b| a.rank == b.rank)
}

/// Where the entries of one rank are.
pub fn span(order: &[Entry], rank: u32) -> Range<usize> {
    order.partition_point(|entry| entry.rank < rank)..order.partition_point(|entry| entry.rank <= rank)
}

/// The totals of the rows of some entries.
pub fn totals(entries: &[Entry], samples: &[Sample], objective: &Objective) -> Totals {
    objective.totals(entries.iter().map(|entry| &samples[entry.row as usize]))
}

/// Sorted pairs of a group and a row, where a group is the rows that no axis tells apart.
pub fn identical_rows(orders: &[Order]) -> Vec<(u32, u32)> {
    let rows = orders.first().map_or(0, Vec::len);
    let (mut group_of, mut groups) = (vec![0_u32; rows], 1);
    for order in orders {
        if groups as usize == rows {
            break;
        }
        // For each group so far, the last rank at which it was met and the new group that it has there.
        let mut parts = vec![None; groups as usize];
        groups = 0;
        for entry in order {
            let group = &mut group_of[entry.row as usize];
            let part = &mut parts[*group as usize];
            part.take_if(|(rank, _)| *rank != entry.rank);
            let (_, new_group) = part.get_or_insert_with(|| (entry.rank, groups));
            (*group, groups) = (*new_group, groups.max(*new_group + 1));
        }
    }
    let mut pairs: Vec<(u32, u32)> = group_of.into_iter().zip(0..).collect();
    pairs.sort_unstable();
    pairs
}

/// The axes of the columns that are not constant, and the order along each; none if the time is up.
pub fn sort(
    data: &Dataset,
    samples: &[Sample],
    objective: &Objective,
    clock: &Clock,
) -> Option<(Vec<Axis>, Vec<Order>)> {
    let axes_of = |(feature, column): (usize, &Values)| {
        let orders = match column {
            _ if clock.is_up() => return None,
            Values::Numbers(numbers) => sort_numbers(numbers, samples),
            Values::Categories(codes) => vec![sort_categories(codes, samples, objective, clock)],
        };
        let with_axis = move |order: Order| {
            let values = order.last()?.rank as usize + 1;
            let is_unordered = matches!(column, Values::Categories(_)) && values > 2;
            (values > 1).then_some((Axis { feature, is_unordered, values }, order))
        };
        Some(orders.into_iter().filter_map(with_axis).collect::<Vec<_>>())
    };
    let columns: Vec<_> = data.features().par_iter().enumerate().map(axes_of).collect::<Option<_>>()?;
    Some(columns.into_iter().flatten().unzip())
}

fn sort_numbers(numbers: &[f64], samples: &[Sample]) -> Vec<Order> {
    let number = |sample: &Sample| numbers[sample.index as usize];
    // Integers that compare as the numbers do, with -0 equal to 0.
    let key = |number: f64| if number < 0.0 { !number.to_bits() } else { number.abs().to_bits() | 1 << 63 };
    let order = sort_by_key(samples, |sample| if number(sample).is_nan() { u64::MAX } else { key(number(sample)) });
    let (known, missing) =
        order.split_at(order.partition_point(|entry| !number(&samples[entry.row as usize]).is_nan()));
    if missing.is_empty() {
        return vec![order];
    }
    let missing_first = join([missing].into_iter().chain(ties(known)));
    vec![order, missing_first]
}

/// Few categories are ranked from the largest down, since the search places them in that order and the large ones
/// tighten its bounds most. Many are ranked by their targets, so that a prefix is a good group.
fn sort_categories(codes: &[u32], samples: &[Sample], objective: &Objective, clock: &Clock) -> Order {
    let order = sort_by_key(samples, |sample| codes[sample.index as usize].into());
    let mut categories: Vec<&[Entry]> = ties(&order).collect();
    if categories.len() <= MAX_CATEGORIES {
        categories.sort_by_key(|entries| Reverse(entries.len()));
        return join(categories.into_iter());
    }
    let totals: Vec<Totals> = categories.iter().map(|entries| totals(entries, samples, objective)).collect();
    join(objective.order_categories(&totals, clock).into_iter().map(|category| categories[category]))
}

fn sort_by_key(samples: &[Sample], key: impl Fn(&Sample) -> u64) -> Order {
    let mut keyed: Vec<_> = samples.iter().zip(0..).map(|(sample, row)| (key(sample), sample.class, row)).collect();
    keyed.sort_unstable();
    let ranked = keyed.chunk_by(|a, b| a.0 == b.0).zip(0..);
    ranked.flat_map(|(tied, rank)| tied.iter().map(move |&(_, _, row)| Entry { row, rank })).collect()
}

/// An order in which each group of entries is one rank.
fn join<'a>(groups: impl Iterator<Item = &'a [Entry]>) -> Order {
    groups.zip(0..).flat_map(|(entries, rank)| entries.iter().map(move |entry| Entry { rank, ..*entry })).collect()
}
