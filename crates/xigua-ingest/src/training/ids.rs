//! Telling the columns that only name the rows.

use std::collections::HashSet;

use xigua_core::{Column, Kind, Notation, Values};

use crate::literal::is_ordered;
use crate::table::{Table, names};

/// From this many rows, one in ten may repeat an id: two people share a name, or one was entered twice.
const ROWS_FOR_REPEATS: usize = 20;
/// Fewer numbers than this are often all different and small by chance.
const ROWS_FOR_NUMBERING: usize = 8;
const ROWS_FOR_LABELS: usize = 12;

/// What the header says of a column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Name {
    /// There is no header.
    Unknown,
    /// It has none, as the index of pandas has not.
    Empty,
    OfAnId,
    Other,
}

impl Name {
    pub fn of(table: &Table, column: usize) -> Self {
        match () {
            _ if table.header.is_none() => Self::Unknown,
            _ if table.is_unnamed(column) => Self::Empty,
            _ if names::is_id(&table.names[column]) => Self::OfAnId,
            _ => Self::Other,
        }
    }

    pub fn suggests_id(self) -> bool {
        matches!(self, Self::Empty | Self::OfAnId)
    }
}

/// Whether the values differ, and are text, or whole numbers that have an id's name or stand first and number the rows.
/// `rows` are the positions in the file of the column's rows, if some were left out.
pub fn is_id(column: &Column, name: Name, is_first: bool, rows: Option<&[usize]>) -> bool {
    // A few remarks in an otherwise blank column differ too.
    let is_nearly_full = |filled: usize| filled > 1 && filled * 10 >= column.values.len() * 9;
    match (&column.field.kind, &column.values) {
        (Kind::Categorical(categories), Values::Categories(codes)) if categories.len() * 2 > codes.len() => {
            let mut seen = vec![false; categories.len()];
            let codes = codes.iter().filter(|&&code| code != Values::MISSING);
            let filled = codes.clone().count();
            let distinct = codes.filter(|&&code| !std::mem::replace(&mut seen[code as usize], true)).count();
            is_nearly_full(filled) && differ(distinct, filled)
        }
        (Kind::Numeric(Notation::Number), Values::Numbers(numbers)) if name.suggests_id() || is_first => {
            let filled = || numbers.iter().filter(|number| !number.is_nan());
            filled().all(|number| number.fract() == 0.0)
                && is_nearly_full(filled().count())
                && (counts_up(numbers, |row| row)
                    || rows.is_some_and(|rows| counts_up(numbers, |row| rows[row]))
                    || is_loose_numbering(numbers, name))
        }
        _ => false,
    }
}

/// Whether the first cells of a column that has no type yet are labels such as `7` under `id`, or `case_7`.
pub fn looks_like_labels(table: &Table, column: usize) -> bool {
    let cells: HashSet<_> = table.sample.column(column).map(|cell| cell.trimmed()).collect();
    let stems: HashSet<&str> =
        cells.iter().map(|cell| cell.trim_end_matches(|last: char| last.is_ascii_digit())).collect();
    let has_word = || cells.iter().all(|cell| cell.contains(char::is_alphabetic) && !is_ordered(cell));
    cells.len() == table.sample.len()
        && cells.len() >= ROWS_FOR_LABELS
        && stems.len() == 1
        && (Name::of(table, column) == Name::OfAnId || has_word())
}

fn differ(distinct: usize, rows: usize) -> bool {
    distinct == rows || (rows >= ROWS_FOR_REPEATS && distinct * 10 >= rows * 9)
}

fn counts_up(numbers: &[f64], position: impl Fn(usize) -> usize) -> bool {
    let offsets = numbers.iter().enumerate().map(|(row, number)| number - position(row) as f64);
    let mut offsets = offsets.filter(|offset| !offset.is_nan());
    offsets.next().is_some_and(|first| offsets.all(|offset| offset == first))
}

/// Whether whole numbers are ids although rows were dropped, shuffled or joined on. The less the name says, the more
/// they must show.
fn is_loose_numbering(numbers: &[f64], name: Name) -> bool {
    let rows = numbers.len();
    let distinct = || {
        let mut sorted: Vec<f64> = numbers.iter().copied().filter(|number| !number.is_nan()).collect();
        let filled = sorted.len();
        sorted.sort_unstable_by(f64::total_cmp);
        sorted.dedup();
        (sorted.len(), filled)
    };
    let mostly_counts = || numbers.windows(2).filter(|pair| pair[0] + 1.0 == pair[1]).count() * 4 >= rows * 3;
    let is_dense = || numbers.iter().all(|number| (0.0..=2.0 * rows as f64).contains(number)) && numbers.contains(&1.0);
    match name {
        Name::Empty if mostly_counts() => true,
        Name::Empty | Name::OfAnId => {
            let (distinct, filled) = distinct();
            differ(distinct, filled)
        }
        Name::Unknown => rows >= ROWS_FOR_NUMBERING && is_dense() && distinct().0 == rows,
        Name::Other => false,
    }
}
