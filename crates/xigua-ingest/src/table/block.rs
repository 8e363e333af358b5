//! A run of a table's rows.

use std::sync::Arc;

use polars_core::frame::DataFrame;

use crate::cells::Cell;
use crate::cells::Grid;
use crate::cells::frame::Strip;
use crate::{Place, Problem};

/// Rows of a table, whatever format they came from.
#[derive(Debug, Clone)]
pub enum Block {
    /// Some rows and columns of a grid.
    Grid { grid: Arc<Grid>, rows: Vec<usize>, columns: Arc<[usize]>, is_sheet: bool },
    /// A frame, with a strip for each column of the table that it holds. Its rows follow on from `first`.
    Frame { frame: DataFrame, strips: Vec<Option<Strip>>, first: Place },
}

impl Block {
    /// The block of a frame that holds, in order, the columns for which `held` is true.
    pub fn of_frame(frame: DataFrame, held: impl Iterator<Item = bool>, first: Place) -> Result<Self, Problem> {
        let mut columns = frame.columns().iter();
        let strips = held.map(|is_held| is_held.then(|| columns.next()).flatten().map(Strip::new).transpose());
        Ok(Self::Frame { strips: strips.collect::<Result<_, _>>()?, frame, first })
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Grid { rows, .. } => rows.len(),
            Self::Frame { frame, .. } => frame.height(),
        }
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> Cell<'_> {
        match self {
            Self::Grid { grid, rows, columns, .. } => grid.row(rows[row]).get(columns[column]),
            Self::Frame { strips, .. } => strips[column].as_ref().map_or(Cell::EMPTY, |strip| strip.get(row)),
        }
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = Cell<'_>> + Clone {
        (0..self.len()).map(move |row| self.get(row, column))
    }

    /// The column's cells side by side, for loops that must be quick.
    pub fn strip(&self, column: usize) -> Option<&Strip> {
        if let Self::Frame { strips, .. } = self { strips[column].as_ref() } else { None }
    }

    pub fn place(&self, row: usize, column: usize) -> Place {
        match self {
            Self::Grid { grid, rows, columns, is_sheet: true } => {
                Place::Cell(grid.row(rows[row]).line, grid.left + columns[column])
            }
            Self::Grid { grid, rows, .. } => Place::Line(grid.row(rows[row]).line),
            Self::Frame { first: Place::Line(first), .. } => Place::Line(first + row as u64),
            Self::Frame { first: Place::Row(first) | Place::Cell(first, _), .. } => Place::Row(first + row as u64),
        }
    }
}
