//! The third stage: finding the table among the cells, and handing out its rows in blocks.

mod block;
mod header;
mod layout;
mod margins;
pub mod names;
mod neighbours;
mod notes;
mod open;
mod open_text;
mod open_workbook;
mod open_wrapped;
mod scan;
mod top;

pub use block::Block;
pub use header::Hint;
pub use scan::Scan;

use crate::cells::Declared;
use crate::{CellRange, Format, Notice, Place, Problem, Separator};

/// How many of the first rows are looked at before all are read.
const SAMPLE_ROWS: usize = 1000;

/// An open table, whose rows can be read any number of times.
pub struct Table {
    pub format: Format,
    pub separator: Option<Separator>,
    pub encoding: Option<&'static str>,
    pub sheet: Option<String>,
    pub range: Option<CellRange>,
    /// The header as it stands in the file, if there is one.
    pub header: Option<Vec<String>>,
    /// A tidy and unique name for each column.
    pub names: Vec<String>,
    pub declared: Vec<Declared>,
    /// The first rows.
    pub sample: Block,
    /// About how many rows there are.
    pub expected_rows: usize,
    pub notices: Vec<Notice>,
    body: scan::Body,
}

impl Table {
    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// Whether the header, if there is one, gives `column` no name.
    pub fn is_unnamed(&self, column: usize) -> bool {
        self.header.as_ref().is_some_and(|header| xigua_core::spelling::trim(&header[column]).is_empty())
    }

    /// Where a cell is in the file. It reads the file again, so it is for messages only.
    pub fn place(&self, mut row: usize, column: usize) -> Result<Place, Problem> {
        let mut scan = Scan::of_all_text(self);
        while let Some(blocks) = scan.wave(Ok)? {
            for block in blocks {
                if row < block.len() {
                    return Ok(block.place(row, column));
                }
                row -= block.len();
            }
        }
        Err(Problem::Io(std::io::Error::other("it changed while it was being read")))
    }
}
