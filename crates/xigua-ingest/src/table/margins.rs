//! Telling a table's rows from what lies among and under them: gaps, comments, notes, or a second table.

use super::header::{CLEAR, Evidence};
use super::layout::Layout;
use crate::cells::{Grid, Row};
use crate::{CellRange, Notice, Problem};

/// A file may have a gap after every row, so only the first are searched for a second table.
const MOST_GAPS: usize = 20;
/// How many of the table's rows a doubtful one is compared with.
pub const NEAR_ROWS: usize = 200;

impl Layout {
    /// The rows of `grid` that are data. Notes and totals are looked for if the file ends with it.
    pub fn data_rows(&self, grid: &Grid, is_last: bool) -> Result<(Vec<usize>, Vec<Notice>), Problem> {
        let mut rows: Vec<Row> = grid.rows().filter(|row| row.line >= self.first_line && self.holds(*row)).collect();
        self.refuse_second_table(grid, &rows)?;
        let notes = if is_last { rows.split_off(self.notes_start(&rows)) } else { Vec::new() };
        let is_comment = |row: Row| !self.fits(row) && row.opening().starts_with('#');
        let asides: Vec<Row> = rows.extract_if(.., |row| self.is_header_again(*row) || is_comment(*row)).collect();
        if let Some(row) = rows.iter().find(|row| !self.fits(**row)) {
            return Err(Problem::Ragged { line: row.line, found: row.len(), expected: self.width });
        }
        let notices = [self.skipped(&asides, "a comment or the header again"), self.skipped(&notes, "a note or total")];
        let mut data: Vec<usize> = rows.iter().map(|row| row.index).collect();
        if self.keeps_blank_rows && !self.is_sheet {
            let end = if is_last { data.last().map_or(0, |last| last + 1) } else { grid.len() };
            data.extend(self.blank_rows(grid, end, notes.is_empty()));
            data.sort_unstable();
        }
        Ok((data, notices.into_iter().flatten().collect()))
    }

    /// Rows of empty cells before `end`. One more at the very end is a row too, but several there are padding.
    fn blank_rows(&self, grid: &Grid, end: usize, is_bare: bool) -> Vec<usize> {
        let is_blank = |row: &Row| row.line >= self.first_line && row.is_empty();
        let is_row = |row: &Row| row.len() >= self.width || (self.width == 1 && row.index < end);
        let mut rows: Vec<usize> = grid.rows().filter(is_blank).filter(is_row).map(|row| row.index).collect();
        let inside = rows.partition_point(|row| *row < end);
        rows.truncate(if is_bare && rows.len() == inside + 1 { inside + 1 } else { inside });
        rows
    }

    fn holds(&self, row: Row) -> bool {
        if self.is_sheet {
            self.columns.iter().take(row.len()).any(|&column| !row.get(column).is_empty())
        } else {
            !row.is_empty()
        }
    }

    pub fn fits(&self, row: Row) -> bool {
        self.is_sheet || row.len() == self.width || (row.len() > self.width && row.reach() <= self.width)
    }

    fn is_header_again(&self, row: Row) -> bool {
        let is_same = |(name, &column): (&String, &usize)| row.get(column).trimmed() == name.trim();
        self.columns.len() > 1
            && self.header.as_ref().is_some_and(|header| header.iter().zip(&*self.columns).all(is_same))
    }

    fn refuse_second_table(&self, grid: &Grid, rows: &[Row]) -> Result<(), Problem> {
        let is_wide = |row: &Row| row.filled().nth(1).is_some();
        let gaps = (3..rows.len()).filter(|&at| rows[at].index > rows[at - 1].index + 1);
        for gap in gaps.take(MOST_GAPS) {
            // A second table may have a title of its own.
            let Some(start) = (gap..rows.len().min(gap + 3)).find(|&at| is_wide(&rows[at])) else { continue };
            let has_rows = rows[start + 1..].iter().take(2).filter(|row| is_wide(row)).count() == 2;
            let is_header = |others: &[Row]| {
                let evidence = Evidence::of(rows[start], others, None);
                evidence.weight() > CLEAR && evidence.recurrences == 0
            };
            let (above, below) = (&rows[gap.saturating_sub(NEAR_ROWS)..gap], &rows[start + 1..]);
            let is_repeat = self.is_sheet && self.is_header_again(rows[start]);
            if has_rows && (is_repeat || (!self.is_header_again(rows[start]) && is_header(above) && is_header(below))) {
                let (first, right) = (self.range(grid, rows[gap - 1].line), grid.left + rows[start].reach() - 1);
                let second = CellRange { top: rows[start].line, left: first.left.min(right), bottom: u64::MAX, right };
                return Err(Problem::TwoTables { first, second });
            }
        }
        Ok(())
    }
}
