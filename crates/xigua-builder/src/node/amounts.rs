//! What each row of a sorted list adds to the totals, by its position.

use super::{Cell, Entry, Example};
use crate::score::Judge;

const FEW_ROWS: usize = 256;

#[derive(Default)]
pub struct Amounts {
    /// A row's weight; then with up to two slots its amount in the first, and with more its slot.
    pub pairs: Vec<[f64; 2]>,
    /// With more than two slots, a row's slot.
    pub slots: Vec<u32>,
    /// For counted rows of two classes, 1 for the first class. A long list finds these in the cache, unlike pairs.
    pub firsts: Vec<u8>,
    pub are_counted: bool,
}

impl Amounts {
    pub fn fill<E: Example>(&mut self, judge: &Judge, examples: &[E]) {
        self.pairs.clear();
        self.slots.clear();
        self.firsts.clear();
        self.are_counted = E::IS_COUNTED;
        if E::IS_COUNTED && judge.slots == 2 && examples.len() > FEW_ROWS {
            self.firsts.extend(examples.iter().map(|example| 1 - example.slot() as u8));
        }
        let cells = examples.iter().map(|example| (example.cell(&judge.scale), example.slot() as u32));
        if judge.slots > 2 {
            self.slots.extend(examples.iter().map(|example| example.slot() as u32));
            self.pairs.extend(cells.map(|(cell, slot)| [cell.weight(), slot.into()]));
        } else {
            self.pairs.extend(cells.map(|(cell, slot)| [cell.weight(), cell.amount(judge.mean) * f64::from(1 - slot)]));
        }
    }

    /// Adds the rows of `entries` to `totals`.
    #[inline]
    pub fn add_entries(&self, entries: &[Entry], totals: &mut [f64]) {
        let (mut weight, mut first) = (0.0, 0.0);
        for position in entries.iter().map(|entry| entry.position()) {
            weight += self.pairs[position][0];
            match self.slots.get(position) {
                Some(&slot) => totals[1 + slot as usize] += self.pairs[position][0],
                None => first += self.pairs[position][1],
            }
        }
        let known = if self.slots.is_empty() { 3 } else { 1 };
        totals.iter_mut().zip([weight, first, weight - first]).take(known).for_each(|(total, sum)| *total += sum);
    }
}
