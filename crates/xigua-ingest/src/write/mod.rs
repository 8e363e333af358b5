//! Writing tables: one that was read, with columns added, or new columns alone.

mod csv;
mod parquet;
mod types;
mod watched;
mod xlsx;

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;

use xigua_core::messages::{Message, Worded, message};

use self::types::ColumnType;
use crate::cells::Cell;
use crate::table::Block;
use crate::{Batch, Batches, Notice};

/// The form in which a table is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Output {
    /// UTF-8 with commas, and each cell exactly as it was.
    Csv,
    /// The same for a spreadsheet to open: with a byte order mark, and an apostrophe before text that would be
    /// taken for a formula.
    ExcelCsv,
    /// A workbook of one sheet, with a filter on each heading.
    Xlsx,
    /// Parquet, compressed with Zstandard.
    Parquet,
}

/// A new column.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Added {
    name: String,
    kind: AddedKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum AddedKind {
    Text,
    Number,
    Integer,
    Share,
}

impl Added {
    /// A column of [`AddedCells::Text`].
    pub fn text(name: impl Into<String>) -> Self {
        Self { name: name.into(), kind: AddedKind::Text }
    }

    /// A column of [`AddedCells::Numbers`].
    pub fn number(name: impl Into<String>) -> Self {
        Self { name: name.into(), kind: AddedKind::Number }
    }

    /// A column of [`AddedCells::Numbers`] that are whole, which Parquet stores as integers.
    pub fn integer(name: impl Into<String>) -> Self {
        Self { name: name.into(), kind: AddedKind::Integer }
    }

    /// A column of [`AddedCells::Numbers`] from 0 to 1, which a workbook shows as percentages.
    pub fn share(name: impl Into<String>) -> Self {
        Self { name: name.into(), kind: AddedKind::Share }
    }

    /// The name that was asked for.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// The cells of a new column, for all rows or for those of one batch.
#[derive(Debug, Clone, PartialEq)]
pub enum AddedCells {
    /// Text.
    Text(Vec<String>),
    /// Numbers. NaN is an empty cell.
    Numbers(Vec<f64>),
}

impl AddedCells {
    fn len(&self) -> usize {
        match self {
            Self::Text(cells) => cells.len(),
            Self::Numbers(cells) => cells.len(),
        }
    }

    fn get(&self, row: usize) -> Cell<'_> {
        match self {
            Self::Text(cells) => Cell::Text(&cells[row]),
            Self::Numbers(cells) if cells[row].is_nan() => Cell::EMPTY,
            Self::Numbers(cells) => Cell::Number(cells[row]),
        }
    }
}

/// Why a table could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum WriteError {
    Io(#[from] io::Error),
    Read(#[from] crate::Error),
    TemporaryFile { folder: PathBuf, cause: io::Error },
    TooManyRows,
    TooManyColumns,
    CellTooLong,
    Format(String),
    Mismatch,
}

impl WriteError {
    /// The error of a file in the system's temporary folder, which is not the output's fault.
    pub fn in_temporary_folder(cause: io::Error) -> Self {
        Self::TemporaryFile { folder: tempfile::env::temp_dir(), cause }
    }
}

impl Worded for WriteError {
    fn message(&self) -> Message {
        match self {
            Self::Io(cause) => message!("write-io", cause),
            Self::Read(error) => error.message(),
            Self::TemporaryFile { folder, cause } => message!("write-temporary-file", folder, cause),
            Self::TooManyRows => message!("write-too-many-rows"),
            Self::TooManyColumns => message!("write-too-many-columns"),
            Self::CellTooLong => message!("write-cell-too-long"),
            Self::Format(cause) => message!("write-format", cause),
            Self::Mismatch => message!("write-mismatch"),
        }
    }
}

/// Writes a table of just these columns.
///
/// ```
/// use xigua_ingest::{Added, AddedCells, Output, write_columns};
///
/// let cells = [AddedCells::Text(vec!["ripe".into(), "raw".into()]), AddedCells::Numbers(vec![0.25, f64::NAN])];
/// let mut table = Vec::new();
/// write_columns(&mut table, Output::Csv, &[Added::text("class"), Added::share("rate")], &cells)?;
/// assert_eq!(table, b"class,rate\nripe,0.25\nraw,\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_columns(
    out: impl Write + Send,
    output: Output,
    columns: &[Added],
    cells: &[AddedCells],
) -> Result<(), WriteError> {
    let mut writer = Writer::start(out, output, Vec::new(), Vec::new(), columns)?;
    writer.write_parts(&[Part {
        block: None,
        width: 0,
        added: cells,
        rows: 0..cells.first().map_or(0, AddedCells::len),
    }])?;
    writer.finish()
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
        let is_distinct = |header: &&Vec<String>| HashSet::<&String>::from_iter(*header).len() == header.len();
        let header = table.header.as_ref().filter(|header| output != Output::Parquet || is_distinct(header));
        let types = match output {
            Output::Csv | Output::ExcelCsv => Vec::new(),
            Output::Xlsx | Output::Parquet => types::of_table(batches, output)?,
        };
        Self::start(out, output, header.unwrap_or(&table.names).clone(), types, added)
    }

    /// `header` and `types` are those of the table's own columns.
    fn start(
        out: W,
        output: Output,
        mut header: Vec<String>,
        mut types: Vec<ColumnType>,
        added: &[Added],
    ) -> Result<Self, WriteError> {
        let (width, mut notices) = (header.len(), Vec::new());
        let mut taken: HashSet<String> = header.iter().map(|name| name.trim().to_owned()).collect();
        for Added { name, kind } in added {
            let mut spellings = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
            let unique = spellings.find(|name| taken.insert(name.clone())).unwrap_or_default();
            notices.extend((unique != *name).then(|| Notice::Renamed { from: name.clone(), to: unique.clone() }));
            header.push(unique);
            types.push((*kind).into());
        }
        let sink = match output {
            Output::Csv | Output::ExcelCsv => Sink::Csv(csv::Sink::new(out, &header, output == Output::ExcelCsv)),
            Output::Xlsx => Sink::Xlsx(Box::new(xlsx::Sink::new(out, &header, &types)?)),
            Output::Parquet => Sink::Parquet(Box::new(parquet::Sink::new(out, &header, types)?)),
        };
        Ok(Self { sink, width, added: added.into(), notices })
    }

    /// Says which added columns had to be renamed.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Writes the rows of `batch`, given the cells of each added column.
    pub fn write(&mut self, batch: &Batch, added: &[AddedCells]) -> Result<(), WriteError> {
        let mut next = 0;
        let parts = batch.blocks.iter().map(|block| {
            next += block.len();
            Part { block: Some(block), width: self.width, added, rows: next - block.len()..next }
        });
        self.write_parts(&parts.collect::<Vec<_>>())
    }

    fn write_parts(&mut self, parts: &[Part]) -> Result<(), WriteError> {
        let Some(Part { added, rows, .. }) = parts.last() else { return Ok(()) };
        let fits = |(column, cells): (&Added, &AddedCells)| {
            cells.len() == rows.end && (column.kind == AddedKind::Text) == matches!(cells, AddedCells::Text(_))
        };
        if added.len() != self.added.len() || !self.added.iter().zip(*added).all(fits) {
            return Err(WriteError::Mismatch);
        }
        match &mut self.sink {
            Sink::Csv(sink) => Ok(sink.write(parts)?),
            Sink::Xlsx(sink) => sink.write(parts),
            Sink::Parquet(sink) => sink.write(parts),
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

/// Some rows to write: a block of the table's own `width` columns, and these `rows` of the added cells.
struct Part<'a> {
    block: Option<&'a Block>,
    width: usize,
    added: &'a [AddedCells],
    rows: Range<usize>,
}

impl Part<'_> {
    /// A cell, by its row in the part. The added columns follow the table's own.
    #[inline]
    fn get(&self, row: usize, column: usize) -> Cell<'_> {
        match self.block.filter(|_| column < self.width) {
            Some(block) => block.get(row, column),
            None => self.added[column - self.width].get(self.rows.start + row),
        }
    }

    fn row(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        (0..self.width + self.added.len()).map(move |column| self.get(row, column))
    }
}
