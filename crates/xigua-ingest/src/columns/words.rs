//! A column as its distinct texts.

use polars_core::prelude::{InitHashMaps, PlIndexSet};
use polars_core::utils::arrow::array::Array;

use crate::cells::frame::Strip;
use crate::table::Block;

/// The distinct texts of a column, untrimmed and in order of first appearance, and which one each row holds.
#[derive(Debug, Clone, Default)]
pub struct Words {
    distinct: PlIndexSet<Box<str>>,
    pub codes: Vec<u32>,
}

impl Words {
    pub fn with_room(rows: usize) -> Self {
        Self { distinct: PlIndexSet::new(), codes: Vec::with_capacity(rows) }
    }

    /// One column of a block.
    pub fn of(block: &Block, column: usize) -> Self {
        let mut words = Self::with_room(block.len());
        let Some(Strip::Text(strip)) = block.strip(column) else {
            words.codes = block.column(column).map(|cell| words.code(&cell.text())).collect();
            return words;
        };
        // A short text lies wholly in its 16-byte view, so a recent one is known without hashing or comparing text.
        let mut recent = [(u128::MAX, 0); 256];
        for cells in strip.downcast_iter() {
            let nulls = cells.validity().filter(|valid| valid.unset_bits() > 0);
            for (row, view) in cells.views().iter().enumerate() {
                let is_null = nulls.is_some_and(|valid| !valid.get_bit(row));
                let key = if is_null { 0 } else { view.as_u128() };
                let slot =
                    &mut recent[((key as u64 ^ (key >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
                if slot.0 != key {
                    *slot = (key, words.code(if is_null { "" } else { cells.value(row) }));
                }
                words.codes.push(slot.1);
            }
            recent.fill((u128::MAX, 0));
        }
        words
    }

    fn code(&mut self, text: &str) -> u32 {
        self.distinct.get_index_of(text).unwrap_or_else(|| self.distinct.insert_full(text.into()).0) as u32
    }

    /// Adds the rows of `other` after these.
    pub fn append(&mut self, other: Self) {
        let table: Vec<u32> = other.distinct.into_iter().map(|word| self.distinct.insert_full(word).0 as u32).collect();
        self.codes.extend(other.codes.iter().map(|&code| table[code as usize]));
    }

    /// Only the rows for which `keep` is true, and the words that they hold.
    pub fn retain(self, keep: &[bool]) -> Self {
        let (mut kept, mut table) = (Self::default(), vec![None; self.distinct.len()]);
        let codes = self.codes.iter().zip(keep).filter(|(_, keep)| **keep).map(|(&code, _)| code as usize);
        kept.codes = codes.map(|code| *table[code].get_or_insert_with(|| kept.code(&self.distinct[code]))).collect();
        kept
    }

    /// A column that holds each of the texts in one row.
    pub fn each_once(&self) -> Self {
        Self { distinct: self.distinct.clone(), codes: (0..self.distinct.len() as u32).collect() }
    }

    /// The distinct texts, by code.
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.distinct.iter().map(|word| &**word)
    }

    /// How many rows hold each text.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.distinct.len()];
        self.codes.iter().for_each(|&code| counts[code as usize] += 1);
        counts
    }

    pub fn first_row(&self, code: usize) -> usize {
        self.codes.iter().position(|&other| other as usize == code).unwrap_or(0)
    }

    /// For each row, the entry of `table` for its text.
    pub fn spread<T: Copy>(&self, table: &[T]) -> Vec<T> {
        self.codes.iter().map(|&code| table[code as usize]).collect()
    }

    /// The rows in other codes, given one for each text.
    pub fn recoded(mut self, table: &[u32]) -> Vec<u32> {
        if table.iter().zip(0..).any(|(new, old)| *new != old) {
            self.codes.iter_mut().for_each(|code| *code = table[*code as usize]);
        }
        self.codes
    }
}
