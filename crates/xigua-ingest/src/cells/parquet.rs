//! Parquet files, a slice of rows at a time.

use polars_core::prelude::{ArrowDataType, DataFrame};
use polars_io::SerReader;
use polars_io::parquet::metadata::FileMetadataRef;
use polars_io::parquet::read::ParquetReader;

use crate::Problem;
use crate::bytes::Input;
use crate::error::guarded;

const KIND: &str = "Parquet file";

/// An open Parquet file.
#[derive(Clone)]
pub struct Parquet {
    input: Input,
    metadata: FileMetadataRef,
}

impl Parquet {
    pub fn open(input: &Input) -> Result<Self, Problem> {
        guarded(KIND, || {
            let mut reader = ParquetReader::new(input.mapped()?);
            let schema = reader.schema().map_err(damaged)?;
            // polars panics on a type that it was built without.
            if let Some((field, kind)) = schema.iter_values().find_map(|field| Some((field, unusable(field.dtype())?)))
            {
                return Err(Problem::UnusableColumn { column: field.name.to_string(), kind: kind.into() });
            }
            Ok(Self { input: input.clone(), metadata: reader.get_metadata().map_err(damaged)?.clone() })
        })
    }

    pub fn rows(&self) -> usize {
        self.metadata.num_rows
    }

    /// At most `rows` rows, from `first` on.
    pub fn slice(&self, first: usize, rows: usize) -> Result<DataFrame, Problem> {
        guarded(KIND, || {
            let mut reader = ParquetReader::new(self.input.mapped()?).with_slice(Some((first, rows)));
            reader.set_metadata(self.metadata.clone());
            reader.finish().map_err(damaged)
        })
    }
}

fn damaged(error: impl ToString) -> Problem {
    Problem::damaged(KIND, error)
}

fn unusable(kind: &ArrowDataType) -> Option<&'static str> {
    use ArrowDataType::*;
    match kind {
        Null | Boolean | Utf8 | LargeUtf8 | Utf8View | Float32 | Float64 | Decimal(..) => None,
        Int8 | Int16 | Int32 | Int64 | UInt8 | UInt16 | UInt32 | UInt64 => None,
        Date32 | Date64 | Time32(_) | Time64(_) | Timestamp(..) => None,
        Dictionary(_, values, _) => unusable(values),
        List(_) | LargeList(_) | FixedSizeList(..) | Struct(_) | Map(..) => Some("lists or records"),
        Binary | LargeBinary | BinaryView | FixedSizeBinary(_) => Some("raw bytes"),
        Duration(_) | Interval(_) => Some("durations"),
        _ => Some("values of a rare type"),
    }
}
