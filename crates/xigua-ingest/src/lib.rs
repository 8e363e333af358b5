//! Reads tables as people really save them into xigua datasets, and writes them out again with predictions.
//!
//! CSV and other delimited text, XLSX, XLS, ODS, ARFF, Parquet and polars data frames all pass through the same stages:
//!
//! 1. `bytes`: the format is told from the content, and text is decoded.
//! 2. `cells`: each format gives rows of cells.
//! 3. `table`: the table is found among titles, gaps and notes, and its rows are handed out in blocks.
//! 4. `columns`: the cells get types.
//!
//! [`read`] infers the types of a table to learn from. [`read_with`] and [`Batches`] take them from a model, and a
//! [`Writer`] writes batches out with more columns. Nothing is printed: each decision is a [`Notice`].

mod bytes;
mod cells;
mod columns;
mod error;
mod limits;
mod literal;
mod matching;
mod notice;
mod options;
mod place;
mod table;
mod training;
mod write;

pub use bytes::{Encoding, Format, Source};
pub use cells::Separator;
pub use error::{Error, Problem};
pub use matching::{BadAnswer, Batch, Batches, Matched, read_answer, read_with};
pub use notice::Notice;
pub use options::{BadOption, Options, Roles};
pub use place::{CellRange, Place};
pub use polars_core as polars;
pub use polars_core::frame::DataFrame;
pub use training::{ColumnKind, ColumnReport, Inspection, Reason, Report, Role, Training, read};
pub use write::{Added, AddedCells, Output, WriteError, Writer};
pub use xigua_core::spelling::{DayOrder, DecimalMark};
