//! Reading a table to learn from: its columns get their types and their roles.

mod assignment;
mod ids;
mod inspection;
mod leak;
mod notices;
mod typing;

use std::sync::Arc;

use assignment::Assignment;
pub use inspection::{ColumnKind, ColumnReport, Inspection, Reason, Report, Role};
use typing::Typed;
use xigua_core::spelling::{DecimalMark, trim};
use xigua_core::{Column, Dataset, Schema, Spelling, Values};

use crate::columns::{Inferred, Reading};
use crate::table::Table;
use crate::{Error, Notice, Options, Problem, Roles, Source};

/// A table that is ready to learn from, and all that was decided in reading it.
#[derive(Debug, Clone)]
pub struct Training {
    /// The rows that have a target.
    pub dataset: Dataset,
    /// How the file was read.
    pub report: Report,
    /// Where each of the file's columns went.
    columns: Vec<Slot>,
}

#[derive(Debug, Clone)]
enum Slot {
    Feature(usize),
    Target,
    Ignored(Column, Reason),
}

/// Reads a table to learn from.
///
/// ```
/// use xigua_ingest::{Options, Roles, Source, read};
///
/// let file = "Melons\n\nid;sugar;ripe\n1;0,46;yes\n2;0,09;no\n3;0,37;Yes\n";
/// let training = read(&Source::bytes("melons.csv", file), &Options::default(), &Roles::default())?;
/// assert_eq!(training.dataset.schema().classes(), ["yes", "no"]);
/// assert_eq!(training.dataset.features(), [xigua_core::Values::Numbers(vec![0.46, 0.09, 0.37])]);
/// # Ok::<(), xigua_ingest::Error>(())
/// ```
pub fn read(source: &Source, options: &Options, roles: &Roles) -> Result<Training, Error> {
    let read = || {
        let table = Table::open(source, options, None, false)?;
        let assignment = Assignment::new(&table, roles)?;
        let blank_words = options.blank_words.iter().map(|word| trim(word).to_owned()).collect();
        let Options { case_sensitive, day_order, .. } = *options;
        let spelling = Spelling { case_sensitive, blank_words, day_order, ..Spelling::default() };
        let reading = Reading::new(&table, spelling, options.decimal);
        let typed = Typed::new(&table, &assignment, &reading)?;
        assemble(source, &table, &assignment, typed, reading)
    };
    read().map_err(|problem| source.blame(problem))
}

fn assemble(
    source: &Source,
    table: &Table,
    assignment: &Assignment,
    mut typed: Typed,
    reading: Reading,
) -> Result<Training, Problem> {
    let (features, reasons) = assignment.features(table, &typed)?;
    let used: Vec<usize> = features.iter().copied().chain([assignment.target]).collect();
    typed.refuse_flaws(table, &used)?;
    let weights = assignment.weights.map(|column| typed.weights(table, column)).transpose()?;

    let mut notices = table.notices.clone();
    notices.append(&mut typed.notices);
    notices.extend(table.header.is_none().then_some(Notice::NoHeader));
    notices.extend(assignment.notice.clone());
    notices.extend(notices::of_columns(table, assignment, &mut typed.columns, &used, &reasons));

    let is_plain = used.iter().copied().eq(0..table.width());
    let spelling = Spelling {
        day_order: reading.spelling.day_order.or(used.iter().find_map(|&column| typed.columns[column].day_order)),
        decimal: reading.mark.filter(|mark| *mark == DecimalMark::Comma),
        columns: if is_plain { Vec::new() } else { table.names.clone() },
        ..reading.spelling
    };
    let (dataset, columns) = distribute(typed.columns, &used, &reasons, spelling)?;
    let dataset = if let Some(weights) = weights { dataset.with_weights(weights)? } else { dataset };
    notices.extend(notices::of_leaks(&dataset));

    let report = Report {
        file: source.name().into(),
        format: table.format,
        encoding: typed.encoding.or(table.encoding).map(String::from),
        separator: table.separator,
        sheet: table.sheet.clone(),
        range: table.range,
        header: table.header.is_some(),
        rows: dataset.len(),
        notices,
    };
    Ok(Training { dataset, report, columns })
}

/// Moves the `used` columns, of which the last is the target, into a dataset.
fn distribute(
    columns: Vec<Inferred>,
    used: &[usize],
    reasons: &[Option<Reason>],
    spelling: Spelling,
) -> Result<(Dataset, Vec<Slot>), Problem> {
    let mut slots = vec![Slot::Target; columns.len()];
    let mut ranks = vec![0; columns.len()];
    used.iter().enumerate().for_each(|(rank, &column)| ranks[column] = rank);
    let mut kept = Vec::new();
    for (column, inferred) in columns.into_iter().enumerate() {
        match reasons[column] {
            Some(reason) => slots[column] = Slot::Ignored(inferred.column, reason),
            None => kept.push((ranks[column], inferred.column)),
        }
    }
    used[..used.len() - 1].iter().enumerate().for_each(|(rank, &column)| slots[column] = Slot::Feature(rank));
    kept.sort_by_key(|(rank, _)| *rank);
    let (_, target) = kept.pop().ok_or(Problem::NoFeatures)?;
    let (fields, values): (_, Vec<Values>) = kept.into_iter().map(|(_, column)| (column.field, column.values)).unzip();
    let schema = Schema { features: fields, target: target.field, spelling };
    Ok((Dataset::from_values(Arc::new(schema), values, target.values)?, slots))
}
