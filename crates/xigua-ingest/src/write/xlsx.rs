//! Writing a workbook, whose rows wait in a temporary file.

use std::io::Write;

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};
use xigua_core::Notation;

use super::watched::Failure;
use super::{Part, WriteError};
use crate::cells::Cell;
use crate::literal::datetime::DAY;
use crate::literal::number;
use crate::table::Table;

const MOST_COLUMNS: usize = 16_384;
/// Excel's number for 1970-01-01, and for the first day after the leap day that it wrongly gives 1900.
const EPOCH: f64 = 25_569.0;
const FIRST_TRUE_DAY: f64 = 61.0;

pub struct Sink<W> {
    out: W,
    book: Workbook,
    styles: Styles,
    /// How many columns come from a text file, where a number is known only by its look.
    untyped: usize,
    next_row: u32,
}

struct Styles {
    date: Format,
    date_time: Format,
    time: Format,
}

impl<W: Write + Send> Sink<W> {
    pub fn new(out: W, header: &[String], table: &Table) -> Result<Self, WriteError> {
        if header.len() > MOST_COLUMNS {
            return Err(WriteError::TooManyColumns);
        }
        let mut book = Workbook::new();
        let sheet = book.add_worksheet_with_constant_memory().map_err(failed)?;
        sheet.set_freeze_panes(1, 0).map_err(failed)?;
        for (name, column) in header.iter().zip(0..) {
            let cells = (usize::from(column) < table.width()).then(|| table.sample.column(column.into()).take(100));
            let longest = cells.into_iter().flatten().map(|cell| cell.text().len()).fold(name.len(), usize::max);
            sheet.set_column_width(column, (longest.clamp(8, 40) + 2) as f64).map_err(failed)?;
            sheet.write_string_with_format(0, column, name, &Format::new().set_bold()).map_err(failed)?;
        }
        let style = |code: &str| Format::new().set_num_format(code);
        let styles =
            Styles { date: style("yyyy-mm-dd"), date_time: style("yyyy-mm-dd hh:mm:ss"), time: style("hh:mm:ss") };
        let untyped = if table.encoding.is_some() { table.width() } else { 0 };
        Ok(Self { out, book, styles, untyped, next_row: 1 })
    }

    pub fn write(&mut self, parts: &[Part]) -> Result<(), WriteError> {
        let sheet = self.book.worksheet_from_index(0).map_err(failed)?;
        for (part, row) in parts.iter().flat_map(|part| (0..part.block.len()).map(move |row| (part, row))) {
            for (column, cell) in part.row(row).enumerate() {
                let number = if let Cell::Text(text) = cell
                    && column < self.untyped
                {
                    number::lossless(text)
                } else {
                    None
                };
                put(sheet, self.next_row, column as u16, number.map_or(cell, Cell::Number), &self.styles)
                    .map_err(failed)?;
            }
            self.next_row += 1;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<(), WriteError> {
        let failure = Failure::default();
        self.book.save_to_writer(failure.watch(&mut self.out)).map_err(failed)?;
        failure.check()?;
        Ok(self.out.flush()?)
    }
}

/// Text is stored as text, so it is never a formula. What Excel would round or misdate is stored as text too.
fn put(sheet: &mut Worksheet, row: u32, column: u16, cell: Cell, styles: &Styles) -> Result<(), XlsxError> {
    let written = match cell {
        Cell::Flag(flag) => sheet.write_boolean(row, column, flag),
        Cell::Number(number) if number.is_finite() => sheet.write_number(row, column, number),
        Cell::Integer(integer) if integer.unsigned_abs() < 10_u64.pow(15) => {
            sheet.write_number(row, column, integer as f64)
        }
        Cell::Moment(at, Notation::Time) => sheet.write_number_with_format(row, column, at / DAY, &styles.time),
        Cell::Moment(at, notation) if at / DAY + EPOCH >= FIRST_TRUE_DAY => {
            let style = if notation == Notation::Date { &styles.date } else { &styles.date_time };
            sheet.write_number_with_format(row, column, at / DAY + EPOCH, style)
        }
        _ => sheet.write_string(row, column, cell.text()),
    };
    written.map(drop)
}

fn failed(error: XlsxError) -> WriteError {
    match error {
        XlsxError::IoError(error) => WriteError::Io(error),
        XlsxError::RowColumnLimitError => WriteError::TooManyRows,
        XlsxError::MaxStringLengthExceeded => WriteError::CellTooLong,
        other => WriteError::Format(other.to_string()),
    }
}
