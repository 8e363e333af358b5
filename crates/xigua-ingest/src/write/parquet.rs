//! Writing Parquet, a row group for each batch.

use std::io::Write;

use polars_core::prelude::{
    Column, DataFrame, DataType, Field, NamedFrom, PolarsError, PolarsResult, Schema, Series, TimeUnit,
};
use polars_io::parquet::write::{BatchedWriter, ParquetWriter};
use rayon::prelude::*;
use xigua_core::Notation;

use super::watched::{Failure, Watched};
use super::{Added, AddedCells, Part, WriteError};
use crate::cells::Cell;
use crate::literal::datetime::DAY;
use crate::literal::number;
use crate::table::{Block, Scan, Table};
use crate::{Batches, Format, Problem};

pub struct Sink<W: Write> {
    writer: BatchedWriter<Watched<W>>,
    failure: Failure,
    schema: Schema,
    /// Whether the table has polars' types already.
    is_typed: bool,
}

impl<W: Write> Sink<W> {
    pub fn new(out: W, names: &[String], batches: &Batches, added: &[Added]) -> Result<Self, WriteError> {
        let table = &batches.table;
        let is_typed = matches!(table.format, Format::Parquet | Format::Frame);
        let own = match &table.sample {
            Block::Frame { frame, .. } if is_typed => {
                frame.columns().iter().map(|column| column.dtype().clone()).collect()
            }
            _ => lossless_types(table).map_err(|problem| batches.source.blame(problem))?,
        };
        let added = added.iter().map(|added| if added.is_number { DataType::Float64 } else { DataType::String });
        let schema =
            names.iter().zip(own.into_iter().chain(added)).map(|(name, kind)| Field::new(name.into(), kind)).collect();
        let failure = Failure::default();
        let writer = ParquetWriter::new(failure.watch(out)).batched(&schema);
        Ok(Self { writer: writer.map_err(failed)?, failure, schema, is_typed })
    }

    pub fn write(&mut self, parts: &[Part]) -> Result<(), WriteError> {
        let (schema, is_typed) = (&self.schema, self.is_typed);
        let frames = parts.par_iter().map(|part| frame(part, schema, is_typed)).collect::<PolarsResult<Vec<_>>>();
        let frame = frames.and_then(polars_core::utils::accumulate_dataframes_vertical);
        frame.and_then(|mut frame| self.writer.write_batch(frame.rechunk_mut())).map_err(failed)?;
        Ok(self.failure.check()?)
    }

    pub fn finish(self) -> Result<(), WriteError> {
        self.writer.finish().map_err(failed)?;
        Ok(self.failure.check()?)
    }
}

/// A file's types must be known before its first row, so the table is read once to find those that lose nothing.
fn lossless_types(table: &Table) -> Result<Vec<DataType>, Problem> {
    let is_text = table.encoding.is_some();
    let types = |block: Block| {
        let widest = |column| block.column(column).map(|cell| type_of(cell, is_text)).fold(DataType::Null, wider);
        Ok((0..table.width()).map(widest).collect::<Vec<_>>())
    };
    let (mut scan, mut all) = (Scan::of_all_text(table), vec![DataType::Null; table.width()]);
    while let Some(blocks) = scan.map_next(types)? {
        all = blocks
            .into_iter()
            .fold(all, |all, types| all.into_iter().zip(types).map(|(one, other)| wider(one, other)).collect());
    }
    Ok(all.into_iter().map(|kind| if kind == DataType::Null { DataType::String } else { kind }).collect())
}

fn type_of(cell: Cell, is_text: bool) -> DataType {
    match cell {
        Cell::Text("") => DataType::Null,
        Cell::Text(text) if !is_text || number::lossless(text).is_none() => DataType::String,
        Cell::Text(text) if text.parse::<i64>().is_ok() => DataType::Int64,
        Cell::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => DataType::Int64,
        Cell::Integer(_) => DataType::Int64,
        Cell::Text(_) | Cell::Number(_) => DataType::Float64,
        Cell::Flag(_) => DataType::Boolean,
        Cell::Moment(_, Notation::Date) => DataType::Date,
        Cell::Moment(_, Notation::Time) => DataType::Time,
        Cell::Moment(..) => DataType::Datetime(TimeUnit::Milliseconds, None),
    }
}

fn wider(one: DataType, other: DataType) -> DataType {
    use DataType::*;
    match (one, other) {
        (Null, kind) | (kind, Null) => kind,
        (one, other) if one == other => one,
        (Int64, Float64) | (Float64, Int64) => Float64,
        (Date, kind @ Datetime(..)) | (kind @ Datetime(..), Date) => kind,
        _ => String,
    }
}

fn frame(part: &Part, schema: &Schema, is_typed: bool) -> PolarsResult<DataFrame> {
    let rows = part.first..part.first + part.block.len();
    let column = |(at, (name, kind)): (usize, (&_, &DataType))| {
        let column = match (at.checked_sub(part.width).map(|at| &part.added[at]), part.block) {
            (Some(AddedCells::Text(cells)), _) => Column::new("".into(), &cells[rows.clone()]),
            (Some(AddedCells::Numbers(cells)), _) => Column::new("".into(), &cells[rows.clone()]),
            (None, Block::Frame { frame, .. }) if is_typed => frame.columns()[at].clone(),
            (None, block) => series(block, at, kind)?.into(),
        };
        Ok(column.with_name(Clone::clone(name)))
    };
    DataFrame::new(rows.len(), schema.iter().enumerate().map(column).collect::<PolarsResult<_>>()?)
}

fn series(block: &Block, column: usize, kind: &DataType) -> PolarsResult<Series> {
    if *kind == DataType::String {
        let cells: Vec<_> = block.column(column).map(|cell| (cell != Cell::EMPTY).then(|| cell.text())).collect();
        return Ok(Series::new("".into(), cells));
    }
    let numbers = block.column(column).map(|cell| match cell {
        Cell::Text(text) => number::plain(text),
        Cell::Number(number) => Some(number),
        Cell::Integer(integer) => Some(integer as f64),
        Cell::Flag(flag) => Some(f64::from(u8::from(flag))),
        Cell::Moment(at, _) if *kind == DataType::Date => Some(at / DAY),
        Cell::Moment(at, _) if *kind == DataType::Time => Some(at * 1e6),
        Cell::Moment(at, _) => Some(at),
    });
    Series::new("".into(), numbers.collect::<Vec<_>>()).cast(&kind.to_physical())?.cast(kind)
}

fn failed(error: PolarsError) -> WriteError {
    WriteError::Format(error.to_string())
}
