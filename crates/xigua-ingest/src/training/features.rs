//! Choosing the features: all columns but ids, empty ones and those with another role.

use xigua_core::{Column, Kind, Notation, Value, Values};

use super::Reason;
use super::typing::Typed;
use crate::table::Table;
use crate::{Problem, names};

/// The features in their order, and for each column that is left out the reason.
pub fn choose(typed: &Typed) -> Result<(Vec<usize>, Vec<Option<Reason>>), Problem> {
    let Typed { table, assignment, .. } = typed;
    let first =
        (0..table.width()).find(|&column| !table.is_unnamed(column) && !is_empty(&typed.columns[column].column));
    let reason = |column: usize| {
        let inferred = &typed.columns[column];
        let has_id_name = has_id_name(table, column);
        match () {
            _ if column == assignment.target => None,
            _ if Some(column) == assignment.weights => Some(Reason::Weights),
            _ if Some(column) == assignment.time => Some(Reason::Time),
            _ if Some(column) == assignment.group => Some(Reason::Group),
            _ if is_empty(&inferred.column) => Some(Reason::Empty),
            // A mistyped number must be reported, and not make its column look like text that never repeats.
            _ if inferred.flaw.is_some() && !has_id_name => None,
            _ => {
                is_id(&inferred.column, has_id_name, Some(column) == first, typed.rows.as_deref()).then_some(Reason::Id)
            }
        }
    };
    let mut reasons: Vec<Option<Reason>> = (0..table.width()).map(reason).collect();
    let mut features = assignment.features.clone().unwrap_or_else(|| default_features(typed, &reasons));
    let mut is_feature = vec![false; table.width()];
    features.retain(|&column| !assignment.is_ignored[column] && !std::mem::replace(&mut is_feature[column], true));
    for (column, reason) in reasons.iter_mut().enumerate().filter(|(column, _)| *column != assignment.target) {
        *reason = if is_feature[column] { None } else { reason.or(Some(Reason::Request)) };
    }
    if features.is_empty() { Err(Problem::NoFeatures) } else { Ok((features, reasons)) }
}

fn default_features(typed: &Typed, reasons: &[Option<Reason>]) -> Vec<usize> {
    const HANDFUL: usize = 8;
    let with = |reason| {
        (0..reasons.len()).filter(move |&column| column != typed.assignment.target && reasons[column] == reason)
    };
    if with(None).next().is_some() {
        return with(None).collect();
    }
    // If only ids are left, take back the doubtful ones: a counter without an id's name, or a very short column.
    let is_meant = |&at: &usize| match &typed.columns[at].column {
        column if column.field.is_numeric() => !has_id_name(typed.table, at),
        column => column.values.len() <= HANDFUL,
    };
    with(Some(Reason::Id)).filter(is_meant).collect()
}

fn is_empty(column: &Column) -> bool {
    (0..column.values.len()).all(|row| column.values.get(row) == Value::Missing)
}

/// Whether the header calls a column an id, or leaves it without a name as pandas does its index.
fn has_id_name(table: &Table, column: usize) -> bool {
    table.header.is_some() && (table.is_unnamed(column) || names::is_id(&table.names[column]))
}

/// Whether all values differ, and are text, or are whole numbers that have an id's name or stand first and count up.
/// `rows` are the positions in the file of the column's rows, if some were left out.
fn is_id(column: &Column, has_id_name: bool, is_first: bool, rows: Option<&[usize]>) -> bool {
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
