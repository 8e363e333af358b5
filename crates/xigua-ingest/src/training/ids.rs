//! Telling the columns that only name the rows.

use xigua_core::{Column, Kind, Notation, Values};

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
            let filled = || numbers.iter().enumerate().filter(|(_, number)| !number.is_nan());
            let counts_up = |position: &dyn Fn(usize) -> usize| {
                let mut offsets = filled().map(|(row, number)| number - position(row) as f64);
                offsets.next().is_some_and(|first| offsets.all(|offset| offset == first))
            };
            let is_counter = counts_up(&|row| row) || rows.is_some_and(|rows| counts_up(&|row| rows[row]));
            (is_counter || has_id_name)
                && filled().all(|(_, number)| number.fract() == 0.0)
                && is_nearly_full(filled().count())
                && (is_counter || all_differ(filled().map(|(_, number)| *number).collect()))
        }
        _ => false,
    }
}

fn all_differ(mut numbers: Vec<f64>) -> bool {
    numbers.sort_unstable_by(f64::total_cmp);
    numbers.windows(2).all(|pair| pair[0] != pair[1])
}
