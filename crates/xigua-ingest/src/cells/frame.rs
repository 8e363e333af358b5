//! The cells of a polars data frame, and of a Parquet file as frames of a few rows each.

use polars_core::prelude::*;
use polars_io::SerReader;
use polars_io::parquet::metadata::FileMetadataRef;
use polars_io::parquet::read::ParquetReader;
use xigua_core::Notation;

use super::{Cell, Declared};
use crate::bytes::Input;
use crate::error::guarded;
use crate::literal::datetime::{self, DAY};
use crate::{Format, Problem};

/// A column of a frame, in one of the few types that cells have.
#[derive(Debug, Clone)]
pub enum FrameColumn {
    Text(StringChunked),
    Numbers(Float64Chunked),
    Integers(Int64Chunked),
    /// Ticks, and the nanoseconds in one.
    Moments(Int64Chunked, i64, Notation),
    Flags(BooleanChunked),
}

impl FrameColumn {
    pub fn new(column: &Column) -> Result<Self, Problem> {
        let unusable =
            |_| Problem::UnusableColumn { column: column.name().to_string(), kind: column.dtype().to_string() };
        Self::convert(&column.rechunk()).map_err(unusable)
    }

    fn convert(column: &Column) -> PolarsResult<Self> {
        let moments = |tick, notation| {
            Ok(Self::Moments(column.to_physical_repr().cast(&DataType::Int64)?.i64()?.clone(), tick, notation))
        };
        match column.dtype() {
            DataType::Boolean => Ok(Self::Flags(column.bool()?.clone())),
            DataType::Date => moments(DAY as i64 * 1_000_000, Notation::Date),
            DataType::Time => moments(1, Notation::Time),
            DataType::Datetime(TimeUnit::Nanoseconds, _) => moments(1, Notation::DateTime),
            DataType::Datetime(TimeUnit::Microseconds, _) => moments(1_000, Notation::DateTime),
            DataType::Datetime(TimeUnit::Milliseconds, _) => moments(1_000_000, Notation::DateTime),
            DataType::Float64 => Ok(Self::Numbers(column.f64()?.clone())),
            kind if kind.is_integer()
                && let Ok(integers) = column.strict_cast(&DataType::Int64) =>
            {
                Ok(Self::Integers(integers.i64()?.clone()))
            }
            // Through their shortest text, so that an f32 of 0.697 is the f64 0.697.
            kind if kind.is_float() || kind.is_decimal() => {
                Ok(Self::Numbers(column.cast(&DataType::String)?.cast(&DataType::Float64)?.f64()?.clone()))
            }
            _ => Ok(Self::Text(column.strict_cast(&DataType::String)?.str()?.clone())),
        }
    }

    #[inline]
    pub fn get(&self, row: usize) -> Cell<'_> {
        let cell = match self {
            Self::Text(cells) => cells.get(row).map(Cell::Text),
            Self::Numbers(cells) => cells.get(row).map(Cell::Number),
            Self::Integers(cells) => cells.get(row).map(Cell::Integer),
            Self::Flags(cells) => cells.get(row).map(Cell::Flag),
            Self::Moments(cells, tick, notation) => cells.get(row).map(|ticks| {
                let milliseconds = (i128::from(ticks) * i128::from(*tick)).div_euclid(1_000_000) as f64;
                Cell::Moment(
                    milliseconds,
                    if *notation == Notation::Time { *notation } else { datetime::notation(milliseconds) },
                )
            }),
        };
        cell.unwrap_or(Cell::EMPTY)
    }
}

/// The name of each column, and what its type says of it.
pub fn describe(frame: &DataFrame) -> Vec<(String, Declared)> {
    let declared = |kind: &DataType| match kind {
        kind if kind.is_categorical() || kind.is_enum() => Declared::Categories(Vec::new()),
        kind if kind.is_primitive_numeric() || kind.is_decimal() => Declared::Numbers,
        _ => Declared::Nothing,
    };
    frame.columns().iter().map(|column| (column.name().to_string(), declared(column.dtype()))).collect()
}

/// An open Parquet file.
#[derive(Clone)]
pub struct Parquet {
    input: Input,
    metadata: FileMetadataRef,
}

impl Parquet {
    pub fn open(input: &Input) -> Result<Self, Problem> {
        guarded(Format::Parquet, || {
            let mut reader = ParquetReader::new(input.mapped()?);
            let schema = reader.schema().map_err(damaged)?;
            // polars panics on a type that it was built without.
            if let Some((field, kind)) = schema.iter_values().find_map(|field| Some((field, unusable(field.dtype())?)))
            {
                return Err(Problem::UnusableColumn { column: field.name.to_string(), kind });
            }
            Ok(Self { input: input.clone(), metadata: reader.get_metadata().map_err(damaged)?.clone() })
        })
    }

    pub fn rows(&self) -> usize {
        self.metadata.num_rows
    }

    /// At most `rows` rows, from `first` on.
    pub fn slice(&self, first: usize, rows: usize) -> Result<DataFrame, Problem> {
        guarded(Format::Parquet, || {
            let mut reader = ParquetReader::new(self.input.mapped()?).with_slice(Some((first, rows)));
            reader.set_metadata(self.metadata.clone());
            reader.finish().map_err(damaged)
        })
    }
}

fn damaged(error: impl ToString) -> Problem {
    Problem::damaged(Format::Parquet, error)
}

/// The name of a type that a tree cannot use.
fn unusable(kind: &ArrowDataType) -> Option<String> {
    use ArrowDataType::*;
    match kind {
        Null | Boolean | Utf8 | LargeUtf8 | Utf8View | Float32 | Float64 | Decimal(..) => None,
        Int8 | Int16 | Int32 | Int64 | UInt8 | UInt16 | UInt32 | UInt64 => None,
        Date32 | Date64 | Time32(_) | Time64(_) | Timestamp(..) => None,
        Dictionary(_, values, _) => unusable(values),
        _ => Some(format!("{kind:?}").chars().take_while(char::is_ascii_alphanumeric).collect()),
    }
}
