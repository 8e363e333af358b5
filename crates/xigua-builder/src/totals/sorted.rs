//! A presorted column (SLIQ's attribute list). Each [`Entry`] is a value's rank and an index into [`RowTotals`], which
//! holds each row's weight and target once for all columns (SLIQ's class list).

use super::BinSum;

/// A row in a sorted list: the rank of its value in the high half, and its position in [`RowTotals`] in the low half.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(pub u64);

impl Entry {
    /// The rank of a missing value, which comes last.
    pub const MISSING: u32 = u32::MAX;

    #[inline(always)]
    pub fn new(rank: u32, position: usize) -> Self {
        Self(u64::from(rank) << 32 | position as u64)
    }

    /// Equal for equal values, and higher for a higher one. A category's rank is its code.
    #[inline(always)]
    pub fn rank(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn position(self) -> usize {
        self.0 as u32 as usize
    }

    /// Whether a sorted list has more than one value.
    pub fn varies(list: &[Self]) -> bool {
        list.first().map(|entry| entry.rank()) != list.last().map(|entry| entry.rank())
    }

    /// The entries with a value, and those without.
    pub fn split_missing(list: &[Self]) -> (&[Self], &[Self]) {
        let has_missing = list.last().is_some_and(|last| last.rank() == Self::MISSING);
        list.split_at(if has_missing {
            list.partition_point(|entry| entry.rank() != Self::MISSING)
        } else {
            list.len()
        })
    }
}

/// What each row adds to the totals, by position.
#[derive(Default)]
pub struct RowTotals {
    /// `[weight, sum of class 0]` with up to two classes; `[weight, class index]` with more.
    pub pairs: Vec<[f64; 2]>,
    /// Only with more than two classes.
    pub class_indices: Vec<u32>,
    /// Only for many unweighted rows of two classes: 1 for class 0. These fit in the cache when `pairs` do not.
    pub in_first_class: Vec<u8>,
    /// Whether every row weighs exactly 1.
    pub are_counts: bool,
}

impl RowTotals {
    /// From each row's own sum and class index.
    pub fn fill<B: BinSum>(&mut self, classes: usize, mean: f64, rows: impl Iterator<Item = (B, u32)> + Clone) {
        self.pairs.clear();
        self.class_indices.clear();
        self.in_first_class.clear();
        self.are_counts = B::IS_COUNT;
        if B::IS_COUNT && classes == 2 && rows.size_hint().0 > 256 {
            self.in_first_class.extend(rows.clone().map(|(_, class_index)| 1 - class_index as u8));
        }
        if classes > 2 {
            self.class_indices.extend(rows.clone().map(|(_, class_index)| class_index));
            self.pairs.extend(rows.map(|(row, class_index)| [row.weight(), class_index.into()]));
        } else {
            self.pairs
                .extend(rows.map(|(row, class_index)| [row.weight(), row.sum(mean) * f64::from(1 - class_index)]));
        }
    }

    /// Adds the rows of `entries` to `totals`.
    #[inline]
    pub fn add_to(&self, entries: &[Entry], totals: &mut [f64]) {
        let (mut weight, mut first) = (0.0, 0.0);
        for position in entries.iter().map(|entry| entry.position()) {
            weight += self.pairs[position][0];
            match self.class_indices.get(position) {
                Some(&class_index) => totals[1 + class_index as usize] += self.pairs[position][0],
                None => first += self.pairs[position][1],
            }
        }
        let summed = if self.class_indices.is_empty() { 3 } else { 1 };
        totals.iter_mut().zip([weight, first, weight - first]).take(summed).for_each(|(total, sum)| *total += sum);
    }
}
