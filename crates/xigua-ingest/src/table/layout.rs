//! Where a table starts, which columns it has and what they are called.

use std::sync::Arc;

use super::header::Hint;
use super::top::Finder;
use super::{SAMPLE_ROWS, neighbours};
use crate::cells::{Grid, Row};
use crate::error::excerpt;
use crate::{CellRange, Notice, Place, Problem, limits};

/// What is known before a grid is looked at.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub is_sheet: bool,
    /// Whether the grid is all of the file, and not just its start.
    pub is_whole: bool,
    pub header: Option<bool>,
    /// Present when the table is read for a model.
    pub hint: Option<Hint<'a>>,
    /// Whether a row of empty cells is a row of blanks, and not a gap.
    pub keeps_blank_rows: bool,
}

/// The shape of a table in its file.
#[derive(Debug)]
pub struct Layout {
    pub is_sheet: bool,
    pub keeps_blank_rows: bool,
    /// The table's columns in the grid.
    pub columns: Arc<[usize]>,
    pub header: Option<Vec<String>>,
    /// The line of the table's first row, and the first that may hold data.
    pub top: u64,
    pub first_line: u64,
    /// How many cells a row of text usually has, and how many it must have. Any others must be empty.
    pub length: usize,
    pub width: usize,
}

impl Layout {
    pub fn find(grid: &Grid, given: Given, notices: &mut Vec<Notice>) -> Result<Self, Problem> {
        if given.is_whole {
            neighbours::refuse_side_by_side(grid)?;
        }
        let rows: Vec<Row> = grid.rows().filter(|row| !row.is_empty()).take(SAMPLE_ROWS).collect();
        let length = if given.is_sheet { 0 } else { grid.usual_length().unwrap_or(1) };
        let finder = Finder { rows: &rows, length, given };
        let top = finder.top().ok_or(Problem::Empty)?;
        let (first, mut body) = (rows[top], &rows[top..]);
        let mut layout = Self {
            is_sheet: given.is_sheet,
            keeps_blank_rows: given.keeps_blank_rows,
            columns: Arc::new([]),
            header: None,
            top: first.line,
            first_line: first.line,
            length,
            width: length,
        };
        notices.extend(layout.skipped(&rows[..top], "a title"));
        if given.header.unwrap_or_else(|| finder.is_header(top)) {
            let under = finder.subheader_rows(top);
            notices.extend(layout.skipped(&rows[top + 1..][..under], "part of the header"));
            (layout.first_line, body) = (rows[top + under].line + 1, &rows[top + under + 1..]);
            layout.header = Some(finder.header(top));
        }
        layout.choose_columns(grid, body, given.is_whole, notices)?;
        Ok(layout)
    }

    fn choose_columns(
        &mut self,
        grid: &Grid,
        body: &[Row],
        is_whole: bool,
        notices: &mut Vec<Notice>,
    ) -> Result<(), Problem> {
        self.width = match &self.header {
            _ if self.is_sheet => grid.rows().filter(|row| row.line >= self.top).map(Row::reach).max().unwrap_or(0),
            // Trailing separators make no column, be they in the header or in the rows.
            Some(header) => {
                let named = header.iter().rposition(|name| !name.trim().is_empty()).map_or(0, |last| last + 1);
                let reach = body.iter().filter(|row| row.len() == self.length).map(|row| row.reach()).max();
                reach.unwrap_or(0).min(header.len()).max(named)
            }
            None => self.length,
        };
        if self.width > limits::COLUMNS {
            let (limit, remedy) = (limits::COLUMNS.to_string(), "check --separator, or keep fewer columns");
            return Err(Problem::TooLarge { what: "its columns pass", limit, remedy });
        }
        let columns: Vec<usize> =
            if is_whole { neighbours::own_columns(grid, self, notices) } else { (0..self.width).collect() };
        if let Some(header) = &mut self.header {
            *header = columns.iter().map(|&column| header.get(column).cloned().unwrap_or_default()).collect();
        }
        self.columns = columns.into();
        if self.columns.is_empty() { Err(Problem::Empty) } else { Ok(()) }
    }

    /// The table's range in `grid`, if it ends on line `bottom`.
    pub fn range(&self, grid: &Grid, bottom: u64) -> CellRange {
        let (left, right) = (self.columns[0], self.columns[self.columns.len() - 1]);
        CellRange { top: self.top, left: grid.left + left, bottom, right: grid.left + right }
    }

    /// The notice that `rows`, if there are any, were skipped as `what`.
    pub fn skipped(&self, rows: &[Row], what: &'static str) -> Option<Notice> {
        let line = rows.first()?.line;
        let first = if self.is_sheet { Place::Row(line) } else { Place::Line(line) };
        Some(Notice::Skipped { first, rows: rows.len(), what, text: excerpt(&rows[0].opening()) })
    }
}
