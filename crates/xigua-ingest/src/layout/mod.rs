//! The third stage: finding the table in a grid of cells.
//!
//! `header` finds where it starts, by the `evidence` that a row holds names; `columns` and `rows` then tell its own
//! cells from those around it.

mod columns;
mod evidence;
mod header;
mod rows;

use std::sync::Arc;

pub use evidence::Hint;
use header::HeaderSearch;

use crate::cells::{Grid, Row};
use crate::error::excerpt;
use crate::{CellRange, Limit, Notice, Place, Problem, Skip, limits};

/// How many of the first rows are looked at before all are read.
pub const SAMPLE_ROWS: usize = 1000;

/// What is known before a grid is looked at.
#[derive(Clone, Copy)]
pub struct Context<'a> {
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
    pub fn find(grid: &Grid, given: Context, notices: &mut Vec<Notice>) -> Result<Self, Problem> {
        if given.is_whole {
            columns::refuse_side_by_side(grid)?;
        }
        let rows: Vec<Row> = grid.rows().filter(|row| !row.is_empty()).take(SAMPLE_ROWS).collect();
        let length = if given.is_sheet { 0 } else { grid.usual_length().unwrap_or(1) };
        let search = HeaderSearch { rows: &rows, length, given };
        let top = search.top().ok_or(Problem::Empty)?;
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
        notices.extend(layout.skipped(&rows[..top], Skip::Title));
        if given.header.unwrap_or_else(|| search.is_header(top)) {
            let under = search.subheader_rows(top);
            notices.extend(layout.skipped(&rows[top + 1..][..under], Skip::Subheader));
            (layout.first_line, body) = (rows[top + under].line + 1, &rows[top + under + 1..]);
            layout.header = Some(search.header(top));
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
            return Err(Problem::TooLarge { limit: Limit::Columns, most: limits::COLUMNS });
        }
        let columns: Vec<usize> =
            if is_whole { columns::own_columns(grid, self, notices) } else { (0..self.width).collect() };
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
    pub fn skipped(&self, rows: &[Row], what: Skip) -> Option<Notice> {
        let line = rows.first()?.line;
        let first = if self.is_sheet { Place::Row(line) } else { Place::Line(line) };
        Some(Notice::Skipped { first, rows: rows.len(), what, text: excerpt(&rows[0].opening()) })
    }
}
