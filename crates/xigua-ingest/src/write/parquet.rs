//! Writing Parquet, a row group for each batch.

use std::io::Write;

use polars_core::prelude::{Column, DataFrame, DataType, Field, NamedFrom, PolarsError, PolarsResult, Series};
use polars_io::parquet::write::{BatchedWriter, ParquetWriter};
use rayon::prelude::*;

use super::types::ColumnType;
use super::watched::{Failure, Watched};
use super::{Part, WriteError};
use crate::cells::Cell;
use crate::literal::datetime::DAY;
use crate::literal::number;
use crate::table::Block;

pub struct Sink<W: Write> {
    writer: BatchedWriter<Watched<W>>,
    failure: Failure,
    columns: Vec<(String, ColumnType)>,
}

impl<W: Write> Sink<W> {
    pub fn new(out: W, names: &[String], types: Vec<ColumnType>) -> Result<Self, WriteError> {
        let columns: Vec<_> = names.iter().cloned().zip(types).collect();
        let schema = columns.iter().map(|(name, kind)| Field::new(name.into(), kind.stored.clone())).collect();
        let failure = Failure::default();
        let writer = ParquetWriter::new(failure.watch(out)).batched(&schema);
        Ok(Self { writer: writer.map_err(failed)?, failure, columns })
    }

    pub fn write(&mut self, parts: &[Part]) -> Result<(), WriteError> {
        let columns = &self.columns;
        let frames = parts.par_iter().map(|part| frame(part, columns)).collect::<PolarsResult<Vec<_>>>();
        let frame = frames.and_then(polars_core::utils::accumulate_dataframes_vertical);
        frame.and_then(|mut frame| self.writer.write_batch(frame.rechunk_mut())).map_err(failed)?;
        Ok(self.failure.check()?)
    }

    pub fn finish(self) -> Result<(), WriteError> {
        self.writer.finish().map_err(failed)?;
        Ok(self.failure.check()?)
    }
}

fn frame(part: &Part, columns: &[(String, ColumnType)]) -> PolarsResult<DataFrame> {
    let column = |(at, (name, kind)): (usize, &(String, ColumnType))| {
        let column: Column = match part.block {
            Some(Block::Frame { frame, .. }) if kind.is_native => frame.columns()[at].clone(),
            _ => series((0..part.rows.len()).map(|row| part.get(row, at)), &kind.stored)?.into(),
        };
        Ok(column.with_name(name.into()))
    };
    DataFrame::new(part.rows.len(), columns.iter().enumerate().map(column).collect::<PolarsResult<_>>()?)
}

fn series<'a>(cells: impl Iterator<Item = Cell<'a>>, kind: &DataType) -> PolarsResult<Series> {
    if *kind == DataType::String {
        let cells: Vec<_> = cells.map(|cell| (cell != Cell::EMPTY).then(|| cell.text())).collect();
        return Ok(Series::new("".into(), cells));
    }
    let numbers = cells.map(|cell| match cell {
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
