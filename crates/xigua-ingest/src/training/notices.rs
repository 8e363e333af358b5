//! What is worth telling about the columns of a training table.

use rayon::prelude::*;
use xigua_core::Dataset;

use super::assignment::Assignment;
use super::{Reason, leak};
use crate::Notice;
use crate::columns::Inferred;
use crate::table::Table;

/// A wide table could give thousands of notices of one kind.
const MOST_ALIKE: usize = 10;

/// Which columns were left out, and what was decided about those that are `used`.
pub fn of_columns(
    table: &Table,
    assignment: &Assignment,
    columns: &mut [Inferred],
    used: &[usize],
    reasons: &[Option<Reason>],
) -> Vec<Notice> {
    let names = |columns: &mut dyn Iterator<Item = usize>| {
        Some(columns.map(|column| table.names[column].clone()).collect::<Vec<_>>()).filter(|names| !names.is_empty())
    };
    let left_out = |reason| {
        (0..table.width())
            .filter(move |&column| reasons[column] == Some(reason) && !assignment.is_left_out_by_request(column))
    };
    let is_named = |column: &usize| table.header.is_some() && !table.is_unnamed(*column);
    let mut notices = Vec::new();
    notices.extend(names(&mut left_out(Reason::Id)).map(|columns| Notice::Ids { columns }));
    notices
        .extend(names(&mut left_out(Reason::Empty).filter(is_named)).map(|columns| Notice::EmptyColumns { columns }));
    let dashed = names(&mut used.iter().copied().filter(|&column| columns[column].has_dashes));
    notices.extend(dashed.map(|columns| Notice::Dashes { columns }));
    // Numbers with a unit all differ as ids do, and then their own notice gives the true cause.
    let is_mixed = |notice: &Notice| matches!(notice, Notice::Mixed { .. });
    left_out(Reason::Id).for_each(|column| columns[column].notices.retain(is_mixed));
    let mut alike = std::collections::HashMap::new();
    for notice in
        used.iter().copied().chain(left_out(Reason::Id)).flat_map(|column| std::mem::take(&mut columns[column].notices))
    {
        let count = alike.entry(std::mem::discriminant(&notice)).and_modify(|count| *count += 1).or_insert(1);
        notices.extend((*count <= MOST_ALIKE).then_some(notice));
    }
    notices
}

pub fn of_leaks(dataset: &Dataset) -> Vec<Notice> {
    let leaks: Vec<bool> =
        dataset.features().par_iter().map(|feature| leak::gives_away(feature, dataset.target())).collect();
    let leaks = dataset.schema().features.iter().zip(leaks).filter(|(_, is_leak)| *is_leak);
    leaks.take(MOST_ALIKE).map(|(field, _)| Notice::Leak { column: field.name.clone() }).collect()
}
