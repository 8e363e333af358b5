//! The cells of a polars data frame.

use polars_core::prelude::{
    BooleanChunked, Column, DataFrame, DataType, Float64Chunked, Int64Chunked, PolarsResult, StringChunked, TimeUnit,
};
use xigua_core::Notation;

use super::{Cell, Declared};
use crate::Problem;
use crate::literal::moment::{self, DAY};

/// A column of a frame, in one of the few types that cells have.
#[derive(Debug, Clone)]
pub enum Strip {
    Text(StringChunked),
    Numbers(Float64Chunked),
    Integers(Int64Chunked),
    /// Ticks, and the nanoseconds in one.
    Moments(Int64Chunked, i64, Notation),
    Flags(BooleanChunked),
}

impl Strip {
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
                    if *notation == Notation::Time { *notation } else { moment::notation(milliseconds) },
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
