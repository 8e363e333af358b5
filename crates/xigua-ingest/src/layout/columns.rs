//! What stands beside a table: empty columns, stray cells, or a second table.

use std::collections::HashSet;
use std::ops::Range;

use super::Layout;
use crate::cells::{Grid, Row};
use crate::literal::is_ordered;
use crate::{CellRange, Notice, Place, Problem};

/// The columns of a table whose whole grid is at hand.
pub fn own_columns(grid: &Grid, layout: &Layout, notices: &mut Vec<Notice>) -> Vec<usize> {
    let rows = grid.rows().filter(|row| row.line >= layout.first_line && !row.is_empty());
    let counts = filled_counts(rows.clone(), layout.width);
    let is_named = |column: usize| {
        layout.header.as_ref().and_then(|header| header.get(column)).is_some_and(|name| !name.trim().is_empty())
    };
    let most = counts.iter().copied().max().unwrap_or(0);
    let mut columns = Vec::new();
    for group in groups(layout.width, |column| counts[column] > 0 || is_named(column)) {
        let is_stray = group.clone().all(|column| !is_named(column) && counts[column] * 4 <= most);
        match rows.clone().find(|row| is_stray && !row.get(group.start).is_empty()) {
            Some(row) if layout.is_sheet => {
                if !notices.iter().any(|notice| matches!(notice, Notice::Beside { .. })) {
                    notices.push(Notice::Beside { first: Place::Cell(row.line, grid.left + group.start) });
                }
            }
            _ => columns.extend(group),
        }
    }
    // Without names, only its position says which column is which.
    match (&layout.header, columns.first().zip(columns.last())) {
        (None, _) if !layout.is_sheet => (0..layout.width).collect(),
        (None, Some((&first, &last))) => (first..=last).collect(),
        _ => columns,
    }
}

/// Refuses a grid in which empty columns part two tables, and not just the columns of one.
pub fn refuse_side_by_side(grid: &Grid) -> Result<(), Problem> {
    let width = grid.rows().map(Row::len).max().unwrap_or(0);
    let counts = filled_counts(grid.rows().filter(|row| row.filled().nth(1).is_some()), width);
    let groups: Vec<_> =
        groups(width, |column| counts[column] > 0).into_iter().filter(|group| group.len() > 1).collect();
    if groups.len() < 2 {
        return Ok(());
    }
    let parts: Vec<Part> = groups.into_iter().take(20).filter_map(|columns| Part::new(grid, columns)).collect();
    match parts.windows(2).find(|pair| pair[0].is_apart_from(&pair[1])) {
        Some(pair) => Err(Problem::TwoTables { first: pair[0].range(grid), second: pair[1].range(grid) }),
        None => Ok(()),
    }
}

fn filled_counts<'a>(rows: impl Iterator<Item = Row<'a>>, width: usize) -> Vec<usize> {
    let mut counts = vec![0; width];
    for (column, _) in rows.flat_map(Row::filled).filter(|(column, _)| *column < width) {
        counts[column] += 1;
    }
    counts
}

/// The runs of columns that are in use.
fn groups(width: usize, is_used: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let used: Vec<usize> = (0..width).filter(|&column| is_used(column)).collect();
    used.chunk_by(|column, next| column + 1 == *next).map(|run| run[0]..run[0] + run.len()).collect()
}

/// Adjoining columns, and the rows that fill most of them.
struct Part<'a> {
    columns: Range<usize>,
    first: Row<'a>,
    last: Row<'a>,
    rows: usize,
}

impl<'a> Part<'a> {
    fn new(grid: &'a Grid, columns: Range<usize>) -> Option<Self> {
        let filled = |row: &Row| columns.clone().take(row.len()).filter(|&column| !row.get(column).is_empty()).count();
        let mut full = grid.rows().filter(|row| filled(row) * 2 > columns.len());
        let (rows, first, last) = (full.clone().count(), full.next()?, full.next_back()?);
        (rows >= 3).then_some(Self { columns: columns.clone(), first, last, rows })
    }

    /// The cells of the first row, if they may be a header.
    fn names(&self) -> Option<HashSet<String>> {
        let names = self.columns.clone().map(|column| self.first.get(column).trimmed().into_owned());
        names.filter(|name| !name.is_empty()).map(|name| (!is_ordered(&name)).then_some(name)).collect()
    }

    fn is_apart_from(&self, other: &Self) -> bool {
        let is_solid = |part: &Self| part.rows * 10 >= (part.last.index - part.first.index) * 9;
        let (Some(names), Some(other_names)) = (self.names(), other.names()) else { return false };
        self.first.line != other.first.line
            || names.intersection(&other_names).count() * 2 > names.len().min(other_names.len())
            || (is_solid(self) && is_solid(other) && self.rows.abs_diff(other.rows) > 1)
    }

    fn range(&self, grid: &Grid) -> CellRange {
        let (left, right) = (grid.left + self.columns.start, grid.left + self.columns.end - 1);
        CellRange { top: self.first.line, left, bottom: self.last.line, right }
    }
}
