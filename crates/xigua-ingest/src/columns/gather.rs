//! Collecting whole columns from a table's blocks, without ever holding the file.

use rayon::prelude::*;

use super::{Conventions, Dictionary};
use crate::cells::fast::ParseAs;
use crate::table::{Block, Scan, Table};
use crate::{Format, Problem};

/// The cells of a column, or of one block of it.
#[derive(Debug, Default)]
pub enum Gathered {
    #[default]
    Nothing,
    Numbers(Vec<f64>),
    Dictionary(Box<Dictionary>),
}

impl Gathered {
    fn of(block: &Block, column: usize, want: ParseAs, conventions: &Conventions) -> Self {
        match want {
            ParseAs::Skip => Self::Nothing,
            ParseAs::Text => Self::Dictionary(Box::new(Dictionary::of(block, column))),
            ParseAs::Numbers => conventions
                .numbers(block, column, |text| conventions.sure_number(text))
                .map_or(Self::Nothing, Self::Numbers),
        }
    }

    fn append(&mut self, part: Self) {
        match (&mut *self, part) {
            (Self::Numbers(numbers), Self::Numbers(part)) => numbers.extend(part),
            (Self::Dictionary(words), Self::Dictionary(part)) => words.append(*part),
            _ => *self = Self::Nothing,
        }
    }

    /// Only the rows for which `keep` is true.
    pub fn retain(self, keep: &[bool]) -> Self {
        match self {
            Self::Nothing => self,
            Self::Dictionary(words) => Self::Dictionary(Box::new(words.retain(keep))),
            Self::Numbers(mut numbers) => {
                let mut keep = keep.iter();
                numbers.retain(|_| keep.next() == Some(&true));
                Self::Numbers(numbers)
            }
        }
    }
}

/// Every column in the form that is wanted of it, and the finished scan.
pub fn gather(table: &Table, wants: &[ParseAs], conventions: &Conventions) -> Result<(Vec<Gathered>, Scan), Problem> {
    let (mut columns, scan) = pass(table, wants, conventions)?;
    let is_lost = |column: &Gathered| matches!(column, Gathered::Nothing);
    if columns.iter().any(is_lost) {
        let again: Vec<ParseAs> =
            columns.iter().map(|column| if is_lost(column) { ParseAs::Text } else { ParseAs::Skip }).collect();
        let pairs = columns.iter_mut().zip(pass(table, &again, conventions)?.0);
        pairs.filter(|(column, _)| is_lost(column)).for_each(|(column, words)| *column = words);
    }
    Ok((columns, scan))
}

fn pass(table: &Table, wants: &[ParseAs], conventions: &Conventions) -> Result<(Vec<Gathered>, Scan), Problem> {
    // Room that stays unused costs no memory, and too little would mean moving the column.
    // Only Parquet states its own length, which a damaged file may overstate.
    let most = if table.format == Format::Parquet { (1 << 28) / wants.len() } else { usize::MAX };
    let room = table.expected_rows.saturating_add(table.expected_rows / 16).min(most);
    let plan = |(column, want): (usize, &ParseAs)| match want {
        ParseAs::Skip => (ParseAs::Skip, Gathered::Nothing),
        ParseAs::Text => (ParseAs::Text, Gathered::Dictionary(Box::new(Dictionary::with_room(room)))),
        ParseAs::Numbers => (conventions.parse_as(&table.sample, column), Gathered::Numbers(Vec::with_capacity(room))),
    };
    let (parse_as, mut columns): (Vec<ParseAs>, Vec<Gathered>) = wants.iter().enumerate().map(plan).unzip();
    let mut scan = Scan::new(table, &parse_as);
    let parts = |block: Block| {
        let part = |(column, want): (usize, &ParseAs)| Gathered::of(&block, column, *want, conventions);
        Ok(wants.par_iter().enumerate().with_min_len(1024).map(part).collect::<Vec<_>>())
    };
    while let Some(mut blocks) = scan.map_next(parts)? {
        let mut by_column = |column: usize| blocks.iter_mut().map(|parts| std::mem::take(&mut parts[column])).collect();
        let parts: Vec<Vec<Gathered>> = (0..wants.len()).map(&mut by_column).collect();
        columns
            .par_iter_mut()
            .zip(parts)
            .for_each(|(column, parts)| parts.into_iter().for_each(|part| column.append(part)));
    }
    Ok((columns, scan))
}
