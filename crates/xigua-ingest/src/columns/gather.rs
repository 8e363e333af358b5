//! Collecting whole columns from a table's blocks, without ever holding the file.

use rayon::prelude::*;

use super::{Reading, Words};
use crate::cells::clean::Ask;
use crate::table::{Block, Scan, Table};
use crate::{Format, Problem};

/// How a column is to be gathered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Nothing,
    Words,
    /// As numbers if all its cells are, else as words.
    Numbers,
}

/// The cells of a column, or of one block of it.
#[derive(Debug, Default)]
pub enum Gathered {
    #[default]
    Nothing,
    Numbers(Vec<f64>),
    Words(Box<Words>),
}

impl Gathered {
    fn of(block: &Block, column: usize, want: Want, reading: &Reading) -> Self {
        match want {
            Want::Nothing => Self::Nothing,
            Want::Words => Self::Words(Box::new(Words::of(block, column))),
            Want::Numbers => {
                reading.numbers(block, column, |text| reading.sure_number(text)).map_or(Self::Nothing, Self::Numbers)
            }
        }
    }

    fn append(&mut self, part: Self) {
        match (&mut *self, part) {
            (Self::Numbers(numbers), Self::Numbers(part)) => numbers.extend(part),
            (Self::Words(words), Self::Words(part)) => words.append(*part),
            _ => *self = Self::Nothing,
        }
    }

    /// Only the rows for which `keep` is true.
    pub fn retain(self, keep: &[bool]) -> Self {
        match self {
            Self::Nothing => self,
            Self::Words(words) => Self::Words(Box::new(words.retain(keep))),
            Self::Numbers(mut numbers) => {
                let mut keep = keep.iter();
                numbers.retain(|_| keep.next() == Some(&true));
                Self::Numbers(numbers)
            }
        }
    }
}

/// Every column in the form that is wanted of it, and the finished scan.
pub fn gather(table: &Table, wants: &[Want], reading: &Reading) -> Result<(Vec<Gathered>, Scan), Problem> {
    let (mut columns, scan) = pass(table, wants, reading)?;
    let is_lost = |column: &Gathered| matches!(column, Gathered::Nothing);
    if columns.iter().any(is_lost) {
        let again: Vec<Want> =
            columns.iter().map(|column| if is_lost(column) { Want::Words } else { Want::Nothing }).collect();
        let pairs = columns.iter_mut().zip(pass(table, &again, reading)?.0);
        pairs.filter(|(column, _)| is_lost(column)).for_each(|(column, words)| *column = words);
    }
    Ok((columns, scan))
}

fn pass(table: &Table, wants: &[Want], reading: &Reading) -> Result<(Vec<Gathered>, Scan), Problem> {
    // Room that stays unused costs no memory, and too little would mean moving the column.
    // Only Parquet states its own length, which a damaged file may overstate.
    let most = if table.format == Format::Parquet { (1 << 28) / wants.len() } else { usize::MAX };
    let room = table.expected_rows.saturating_add(table.expected_rows / 16).min(most);
    let plan = |(column, want): (usize, &Want)| match want {
        Want::Nothing => (Ask::Nothing, Gathered::Nothing),
        Want::Words => (Ask::Text, Gathered::Words(Box::new(Words::with_room(room)))),
        Want::Numbers => (reading.ask(&table.sample, column), Gathered::Numbers(Vec::with_capacity(room))),
    };
    let (asks, mut columns): (Vec<Ask>, Vec<Gathered>) = wants.iter().enumerate().map(plan).unzip();
    let mut scan = Scan::new(table, &asks);
    let parts = |block: Block| {
        let part = |(column, want): (usize, &Want)| Gathered::of(&block, column, *want, reading);
        Ok(wants.par_iter().enumerate().with_min_len(1024).map(part).collect::<Vec<_>>())
    };
    while let Some(mut blocks) = scan.wave(parts)? {
        let mut by_column = |column: usize| blocks.iter_mut().map(|parts| std::mem::take(&mut parts[column])).collect();
        let parts: Vec<Vec<Gathered>> = (0..wants.len()).map(&mut by_column).collect();
        columns
            .par_iter_mut()
            .zip(parts)
            .for_each(|(column, parts)| parts.into_iter().for_each(|part| column.append(part)));
    }
    Ok((columns, scan))
}
