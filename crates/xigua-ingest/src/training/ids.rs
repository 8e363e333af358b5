//! Telling the columns that only name the rows.

use xigua_core::{Column, Kind, Notation, Values};

use crate::table::{Table, names};

/// Whether the header calls a column an id, or leaves it without a name as pandas does its index.
pub fn has_id_name(table: &Table, column: usize) -> bool {
    table.header.is_some() && (table.is_unnamed(column) || names::is_id(&table.names[column]))
}

/// Whether all values differ, and are text, or are whole numbers that have an id's name or stand first and count up.
/// `rows` are the positions in the file of the column's rows, if some were left out.
pub fn is_id(column: &Column, has_id_name: bool, is_first: bool, rows: Option<&[usize]>) -> bool {
    // A few remarks in an otherwise blank column differ too.
    let is_nearly_full = |filled: usize| filled > 1 && filled * 10 >= column.values.len() * 9;
    match (&column.field.kind, &column.values) {
        (Kind::Categorical(categories), Values::Categories(codes)) if is_nearly_full(categories.len()) => {
            let mut seen = vec![false; categories.len()];
            let mut filled = codes.iter().filter(|&&code| code != Values::MISSING);
            is_nearly_full(filled.clone().count())
                && filled.all(|&code| !std::mem::replace(&mut seen[code as usize], true))
        }
        (Kind::Numeric(Notation::Number), Values::Numbers(numbers)) if has_id_name || is_first => {
            let filled = || numbers.iter().filter(|number| !number.is_nan());
            filled().all(|number| number.fract() == 0.0)
                && is_nearly_full(filled().count())
                && (counts_up(numbers, |row| row)
                    || rows.is_some_and(|rows| counts_up(numbers, |row| rows[row]))
                    || (has_id_name && all_differ(filled().copied().collect())))
        }
        _ => false,
    }
}

fn counts_up(numbers: &[f64], position: impl Fn(usize) -> usize) -> bool {
    let offsets = numbers.iter().enumerate().map(|(row, number)| number - position(row) as f64);
    let mut offsets = offsets.filter(|offset| !offset.is_nan());
    offsets.next().is_some_and(|first| offsets.all(|offset| offset == first))
}

fn all_differ(mut numbers: Vec<f64>) -> bool {
    numbers.sort_unstable_by(f64::total_cmp);
    numbers.windows(2).all(|pair| pair[0] != pair[1])
}
