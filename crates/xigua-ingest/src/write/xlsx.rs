//! Writing a workbook, whose rows wait in a temporary file.

use std::io::Write;

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};
use xigua_core::Notation;

use super::types::ColumnType;
use super::watched::Failure;
use super::{Part, WriteError};
use crate::cells::Cell;
use crate::literal::datetime::DAY;
use crate::literal::number;

const MAX_COLUMNS: usize = 16_384;
/// Excel's number for 1970-01-01, and for the first day after the leap day that it wrongly gives 1900.
const EPOCH: f64 = 25_569.0;
const FIRST_TRUE_DAY: f64 = 61.0;
/// A column is made wide enough for its cells in this many of the first rows.
const MEASURED_ROWS: u32 = 100;

pub struct Sink<W> {
    out: W,
    book: Workbook,
    columns: Vec<Column>,
    styles: Styles,
    next_row: u32,
}

struct Column {
    parses_text: bool,
    /// How its numbers are shown, unless in the general way.
    format: Option<Format>,
    /// In characters.
    width: usize,
}

struct Styles {
    date: Format,
    date_time: Format,
    time: Format,
}

impl<W: Write + Send> Sink<W> {
    pub fn new(out: W, header: &[String], types: &[ColumnType]) -> Result<Self, WriteError> {
        if header.len() > MAX_COLUMNS {
            return Err(WriteError::TooManyColumns);
        }
        let mut book = Workbook::new();
        let sheet = book.add_worksheet_with_constant_memory().map_err(failed)?;
        sheet.set_freeze_panes(1, 0).map_err(failed)?;
        for (name, column) in header.iter().zip(0..) {
            sheet.write_string_with_format(0, column, name, &Format::new().set_bold()).map_err(failed)?;
        }
        let style = |code: &str| Format::new().set_num_format(code);
        let column = |(name, kind): (&String, &ColumnType)| Column {
            parses_text: kind.parses_text,
            format: (!kind.format.is_empty()).then(|| style(&kind.format)),
            // The filter's button takes some room.
            width: name.len() + 2,
        };
        let styles =
            Styles { date: style("yyyy-mm-dd"), date_time: style("yyyy-mm-dd hh:mm:ss"), time: style("hh:mm:ss") };
        Ok(Self { out, book, columns: header.iter().zip(types).map(column).collect(), styles, next_row: 1 })
    }

    pub fn write(&mut self, parts: &[Part]) -> Result<(), WriteError> {
        let sheet = self.book.worksheet_from_index(0).map_err(failed)?;
        for cells in parts.iter().flat_map(|part| (0..part.rows.len()).map(|row| part.row(row))) {
            for ((cell, column), at) in cells.zip(&mut self.columns).zip(0..) {
                let cell = match cell {
                    Cell::Text(text) if column.parses_text => number::lossless(text).map_or(cell, Cell::Number),
                    _ => cell,
                };
                if self.next_row <= MEASURED_ROWS {
                    // Excel rounds a number to fit its column.
                    let widest = if matches!(cell, Cell::Number(_)) { 10 } else { 60 };
                    column.width = column.width.max(cell.text().len().min(widest));
                }
                put(sheet, self.next_row, at, cell, column.format.as_ref(), &self.styles).map_err(failed)?;
            }
            self.next_row += 1;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<(), WriteError> {
        let sheet = self.book.worksheet_from_index(0).map_err(failed)?;
        for (column, at) in self.columns.iter().zip(0..) {
            sheet.set_column_width(at, (column.width.clamp(8, 60) + 2) as f64).map_err(failed)?;
        }
        sheet.autofilter(0, 0, self.next_row - 1, self.columns.len().saturating_sub(1) as u16).map_err(failed)?;
        let failure = Failure::default();
        self.book.save_to_writer(failure.watch(&mut self.out)).map_err(failed)?;
        failure.check()?;
        Ok(self.out.flush()?)
    }
}

/// Text is stored as text, so it is never a formula. What Excel would round or misdate is stored as text too.
fn put(
    sheet: &mut Worksheet,
    row: u32,
    column: u16,
    cell: Cell,
    format: Option<&Format>,
    styles: &Styles,
) -> Result<(), XlsxError> {
    let (number, format) = match cell {
        Cell::Flag(flag) => return sheet.write_boolean(row, column, flag).map(drop),
        Cell::Number(number) if number.is_finite() => (number, format),
        Cell::Integer(integer) if integer.unsigned_abs() < 10_u64.pow(15) => (integer as f64, format),
        Cell::Moment(at, Notation::Time) => (at / DAY, Some(&styles.time)),
        Cell::Moment(at, notation) if at / DAY + EPOCH >= FIRST_TRUE_DAY => {
            (at / DAY + EPOCH, Some(if notation == Notation::Date { &styles.date } else { &styles.date_time }))
        }
        _ => return sheet.write_string(row, column, cell.text()).map(drop),
    };
    match format {
        Some(format) => sheet.write_number_with_format(row, column, number, format).map(drop),
        None => sheet.write_number(row, column, number).map(drop),
    }
}

fn failed(error: XlsxError) -> WriteError {
    match error {
        // The output is watched, so the library never sees it fail.
        XlsxError::IoError(cause) | XlsxError::TempFileError(_, cause) => WriteError::in_temporary_folder(cause),
        XlsxError::RowColumnLimitError => WriteError::TooManyRows,
        XlsxError::MaxStringLengthExceeded => WriteError::CellTooLong,
        other => WriteError::Format(other.to_string()),
    }
}
