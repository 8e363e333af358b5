//! Collecting a sheet's scattered cells within the limits.

use super::grid::Stored;
use super::{Cell, Grid};
use crate::{Problem, limits};

/// The cells of a sheet that hold something, by row and column from 0.
pub struct Sheet {
    text: String,
    cells: Vec<(u32, u32, Stored)>,
    most_cells: usize,
    text_bytes: usize,
}

impl Sheet {
    pub fn new(most_cells: usize) -> Self {
        Self { text: String::new(), cells: Vec::new(), most_cells, text_bytes: 0 }
    }

    pub fn put(&mut self, row: u32, column: u32, cell: Cell) -> Result<(), Problem> {
        let stored = match cell {
            Cell::Text("") => return Ok(()),
            Cell::Text(text) => Stored::append(&mut self.text, text),
            Cell::Number(number) => Stored::Number(number),
            Cell::Integer(integer) => Stored::Number(integer as f64),
            Cell::Moment(milliseconds, notation) => Stored::Moment(milliseconds, notation),
            Cell::Flag(flag) => Stored::Flag(flag),
        };
        self.push(row, column, stored)
    }

    fn push(&mut self, row: u32, column: u32, stored: Stored) -> Result<(), Problem> {
        if let Stored::Text(start, end) = stored {
            self.text_bytes += (end - start) as usize;
        }
        if self.text_bytes > limits::SHEET_TEXT_BYTES {
            let limit = format!("{} MB", limits::SHEET_TEXT_BYTES >> 20);
            return Err(Problem::TooLarge { what: "the text in its cells passes", limit, remedy: "save it as CSV" });
        }
        if self.cells.len() >= self.most_cells {
            return Err(Problem::too_many_cells(self.most_cells));
        }
        self.cells.push((row, column, stored));
        Ok(())
    }

    /// Gives a cell that is merged downwards, as a reader sees it, to each of its rows. A merge is its top row,
    /// its column and its bottom row.
    pub fn fill_down(&mut self, merges: impl IntoIterator<Item = (u32, u32, u32)>) -> Result<(), Problem> {
        self.sort();
        let (count, last_row) = (self.cells.len(), self.cells.last().map_or(0, |cell| cell.0));
        for (top, column, bottom) in merges {
            if let Ok(found) = self.cells[..count].binary_search_by_key(&(top, column), |cell| (cell.0, cell.1)) {
                let stored = self.cells[found].2;
                (top..bottom.min(last_row)).try_for_each(|above| self.push(above + 1, column, stored))?;
            }
        }
        Ok(())
    }

    fn sort(&mut self) {
        if !self.cells.is_sorted_by_key(|cell| (cell.0, cell.1)) {
            self.cells.sort_by_key(|cell| (cell.0, cell.1));
        }
    }

    pub fn into_grid(mut self) -> Result<Grid, Problem> {
        self.sort();
        let rows = || self.cells.chunk_by(|one, next| one.0 == next.0);
        let length = |cells: &[(u32, u32, Stored)]| cells[cells.len() - 1].1 as usize + 1;
        let total: usize = rows().map(length).sum();
        if total > self.most_cells {
            return Err(Problem::too_many_cells(self.most_cells));
        }
        let mut grid = Grid { cells: Vec::with_capacity(total), ..Grid::default() };
        let mut next_line = 1;
        for cells in rows() {
            let (line, start) = (u64::from(cells[0].0) + 1, grid.cells.len());
            if line > next_line {
                grid.end_row(line - 1);
            }
            grid.cells.resize(start + length(cells), Stored::EMPTY);
            cells.iter().for_each(|&(_, column, stored)| grid.cells[start + column as usize] = stored);
            grid.end_row(line);
            next_line = line + 1;
        }
        Ok(Grid { text: self.text, ..grid })
    }
}
