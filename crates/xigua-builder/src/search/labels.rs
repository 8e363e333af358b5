//! What each row of a sorted list adds to the totals, by its position.

use crate::node::{Cell, Entry, Example};
use crate::score::Judge;

#[derive(Default)]
pub struct Labels {
    /// A row's weight, and with up to two slots its amount in the first. Counted rows of many classes need none.
    pub pairs: Vec<[f64; 2]>,
    /// With more than two slots, a row's slot.
    pub slots: Vec<u32>,
}

impl Labels {
    pub fn fill<E: Example>(&mut self, judge: &Judge, examples: &[E]) {
        self.pairs.clear();
        self.slots.clear();
        if judge.slots > 2 {
            self.slots.extend(examples.iter().map(|example| example.slot() as u32));
        }
        if judge.slots <= 2 || !E::IS_COUNTED {
            self.pairs.extend(examples.iter().map(|example| {
                let cell = example.cell(&judge.scale);
                [cell.weight(), cell.amount(judge.mean) * f64::from(example.slot() == 0)]
            }));
        }
    }

    /// Adds the rows at `positions` to `totals`.
    #[inline]
    pub fn add(&self, positions: impl Iterator<Item = usize>, totals: &mut [f64]) {
        if self.slots.is_empty() {
            let add = |[weight, first]: [f64; 2], at: usize| [weight + self.pairs[at][0], first + self.pairs[at][1]];
            let [weight, first] = positions.fold([0.0; 2], add);
            totals.iter_mut().zip([weight, first, weight - first]).for_each(|(total, sum)| *total += sum);
            return;
        }
        let mut sum = 0.0;
        for position in positions {
            let weight = self.pairs.get(position).map_or(1.0, |pair| pair[0]);
            totals[1 + self.slots[position] as usize] += weight;
            sum += weight;
        }
        totals[0] += sum;
    }

    #[inline]
    pub fn add_entries(&self, entries: &[Entry], totals: &mut [f64]) {
        self.add(entries.iter().map(|entry| entry.position()), totals);
    }
}
