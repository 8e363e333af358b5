//! Writing a table out again with more columns.

mod csv;
mod parquet;
mod watched;
mod xlsx;

use std::io::{self, Write};

use xigua_core::messages::{Message, Worded, message};

use crate::cells::Cell;
use crate::table::Block;
use crate::{Batch, Batches, Notice, names};

/// The form in which a table is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Output {
    /// UTF-8 with commas, and each cell exactly as it was.
    Csv,
    /// The same for a spreadsheet to open: with a byte order mark, and an apostrophe before text that would be
    /// taken for a formula.
    ExcelCsv,
    /// A workbook of one sheet.
    Xlsx,
    /// Parquet, compressed with Zstandard.
    Parquet,
}

/// A column to be added after the table's own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Added {
    name: String,
    is_number: bool,
}

impl Added {
    /// A column of [`AddedCells::Text`].
    pub fn text(name: impl Into<String>) -> Self {
        Self { name: name.into(), is_number: false }
    }

    /// A column of [`AddedCells::Numbers`].
    pub fn number(name: impl Into<String>) -> Self {
        Self { name: name.into(), is_number: true }
    }
}

/// The cells of an added column for the rows of one batch.
#[derive(Debug, Clone, PartialEq)]
pub enum AddedCells {
    /// Text.
    Text(Vec<String>),
    /// Numbers.
    Numbers(Vec<f64>),
}

/// Why a table could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum WriteError {
    Io(#[from] io::Error),
    Read(#[from] crate::Error),
    TooManyRows,
    TooManyColumns,
    CellTooLong,
    Format(String),
    Mismatch,
}

impl Worded for WriteError {
    fn message(&self) -> Message {
        match self {
            Self::Io(cause) => message!("write-io", cause),
            Self::Read(error) => error.message(),
            Self::TooManyRows => message!("write-too-many-rows"),
            Self::TooManyColumns => message!("write-too-many-columns"),
            Self::CellTooLong => message!("write-cell-too-long"),
            Self::Format(cause) => message!("write-format", cause),
            Self::Mismatch => message!("write-mismatch"),
        }
    }
}

/// Writes batches with their added columns. See [`Batches`] for an example.
pub struct Writer<W: Write + Send> {
    sink: Sink<W>,
    width: usize,
    added: Vec<Added>,
    notices: Vec<Notice>,
}

enum Sink<W: Write + Send> {
    Csv(csv::Sink<W>),
    Xlsx(Box<xlsx::Sink<W>>),
    Parquet(Box<parquet::Sink<W>>),
}

impl<W: Write + Send> Writer<W> {
    /// A writer of the table of `batches`. An added name that the table has already gets `_2`.
    pub fn new(out: W, output: Output, batches: &Batches, added: &[Added]) -> Result<Self, WriteError> {
        let table = &batches.table;
        let all: Vec<String> = table.names.iter().chain(added.iter().map(|added| &added.name)).cloned().collect();
        let mut notices = Vec::new();
        let mut unique = names::tidy(&all, &mut notices);
        // Tidying must not change a class's spacing in the name of its column.
        let taken: std::collections::HashSet<&String> = table.names.iter().collect();
        unique
            .iter_mut()
            .zip(&all)
            .skip(table.width())
            .filter(|(_, name)| !taken.contains(name))
            .for_each(|(tidy, name)| tidy.clone_from(name));
        let header = [table.header.as_ref().unwrap_or(&table.names), &unique[table.width()..]].concat();
        let sink = match output {
            Output::Csv | Output::ExcelCsv => Sink::Csv(csv::Sink::new(out, &header, output == Output::ExcelCsv)),
            Output::Xlsx => Sink::Xlsx(Box::new(xlsx::Sink::new(out, &header, table)?)),
            Output::Parquet => Sink::Parquet(Box::new(parquet::Sink::new(out, &unique, batches, added)?)),
        };
        Ok(Self { sink, width: table.width(), added: added.into(), notices })
    }

    /// Says which added columns had to be renamed.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Writes the rows of `batch`, given the cells of each added column.
    pub fn write(&mut self, batch: &Batch, added: &[AddedCells]) -> Result<(), WriteError> {
        let fits = |(column, cells): (&Added, &AddedCells)| match cells {
            AddedCells::Text(cells) => !column.is_number && cells.len() == batch.dataset.len(),
            AddedCells::Numbers(cells) => column.is_number && cells.len() == batch.dataset.len(),
        };
        if added.len() != self.added.len() || !self.added.iter().zip(added).all(fits) {
            return Err(WriteError::Mismatch);
        }
        let firsts = batch.blocks.iter().scan(0, |next, block| Some(std::mem::replace(next, *next + block.len())));
        let parts =
            batch.blocks.iter().zip(firsts).map(|(block, first)| Part { block, width: self.width, added, first });
        let parts: Vec<Part> = parts.collect();
        match &mut self.sink {
            Sink::Csv(sink) => Ok(sink.write(&parts)?),
            Sink::Xlsx(sink) => sink.write(&parts),
            Sink::Parquet(sink) => sink.write(&parts),
        }
    }

    /// Ends the file, which is not whole before this.
    pub fn finish(self) -> Result<(), WriteError> {
        match self.sink {
            Sink::Csv(sink) => Ok(sink.finish()?),
            Sink::Xlsx(sink) => sink.finish(),
            Sink::Parquet(sink) => sink.finish(),
        }
    }
}

/// A block, and the added cells from its `first` row in the batch.
struct Part<'a> {
    block: &'a Block,
    width: usize,
    added: &'a [AddedCells],
    first: usize,
}

impl Part<'_> {
    /// The table's own cells of a row, and then the added ones.
    fn row(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        let added = self.added.iter().map(move |cells| match cells {
            AddedCells::Text(cells) => Cell::Text(&cells[self.first + row]),
            AddedCells::Numbers(cells) => Cell::Number(cells[self.first + row]),
        });
        (0..self.width).map(move |column| self.block.get(row, column)).chain(added)
    }
}
