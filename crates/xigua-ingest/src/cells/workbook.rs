//! The sheets of XLSX, XLS and ODS workbooks.

use std::io::BufReader;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx, XlsxError};
use xigua_core::Notation;

use super::grid::Sheet;
use super::{Cell, Grid, SheetMarks, hidden, ods};
use crate::bytes::Input;
use crate::error::guarded;
use crate::literal::datetime::{self, DAY};
use crate::{Format, Limit, Problem, limits};

/// Messages call all three formats a workbook.
const KIND: Format = Format::Xlsx;

/// An open workbook.
pub struct Workbook {
    book: Book,
    input: Input,
    /// The names of its sheets, and whether each is hidden.
    pub sheets: Vec<(String, bool)>,
}

enum Book {
    Xlsx(Box<Xlsx<BufReader<Input>>>),
    Xls(Box<Xls<BufReader<Input>>>),
    Ods,
}

impl Workbook {
    pub fn open(input: &Input, format: Format) -> Result<Self, Problem> {
        let reader = BufReader::new(input.clone());
        let (sheets, book) = guarded(KIND, || match format {
            Format::Ods => Ok((ods::sheets(input)?, Book::Ods)),
            Format::Xlsx => {
                let book = Xlsx::new(reader).map_err(xlsx_problem)?;
                Ok((worksheets(book.sheets_metadata()), Book::Xlsx(Box::new(book))))
            }
            _ => {
                let mut options = XlsOptions::default();
                options.max_cells = limits::cells(input.size);
                let book = Xls::new_with_options(reader, options).map_err(|error| xls_problem(error, input))?;
                Ok((worksheets(book.sheets_metadata()), Book::Xls(Box::new(book))))
            }
        })?;
        Ok(Self { book, input: input.clone(), sheets })
    }

    /// The cells of the sheet at `index`.
    pub fn grid(&mut self, index: usize) -> Result<(Grid, SheetMarks), Problem> {
        let mut sheet = Sheet::new(limits::cells(self.input.size));
        let name = &self.sheets[index].0;
        guarded(KIND, || match &mut self.book {
            Book::Ods => ods::read(&self.input, index, &mut sheet),
            Book::Xlsx(book) => {
                sheet.marks.hidden_columns = hidden::in_xlsx(&self.input, name)?;
                read_xlsx(book, name, &mut sheet)
            }
            Book::Xls(book) => {
                sheet.marks.hidden_columns = hidden::in_xls(&self.input, index).unwrap_or_default();
                read_xls(book, name, &mut sheet)
            }
        })?;
        sheet.into_grid()
    }
}

fn worksheets(sheets: &[calamine::Sheet]) -> Vec<(String, bool)> {
    let sheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.map(|sheet| (sheet.name.clone(), sheet.visible != SheetVisible::Visible)).collect()
}

/// Cell by cell, since calamine's whole ranges are dense and one far cell would fill the memory.
fn read_xlsx(book: &mut Xlsx<BufReader<Input>>, name: &str, sheet: &mut Sheet) -> Result<(), Problem> {
    let mut cells = book.worksheet_cells_reader(name).map_err(xlsx_problem)?;
    let (mut filled, mut corner, mut origin) = (0, (0, 0), (u32::MAX, u32::MAX));
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(xlsx_problem)? {
        let (row, column) = cell.pos;
        match cell.value {
            calamine::DataRef::Empty => {
                sheet.marks.uncomputed.extend(cell.formula.map(|_| cell.pos));
                continue;
            }
            calamine::DataRef::SharedString(text) => sheet.put(row, column, Cell::Text(text))?,
            other => put(sheet, row, column, &other.into())?,
        }
        filled += 1;
        (origin, corner) = ((origin.0.min(row), origin.1.min(column)), (corner.0.max(row), corner.1.max(column)));
    }
    drop(cells);
    // Finding merges means parsing the sheet again, and a sheet without gaps has none.
    if filled > 0 && filled < u64::from(corner.0 - origin.0 + 1) * u64::from(corner.1 - origin.1 + 1) {
        fill_down(sheet, book.merge_cells_by_sheet_name(name).map_err(xlsx_problem)?)?;
    }
    Ok(())
}

fn read_xls(book: &mut Xls<BufReader<Input>>, name: &str, sheet: &mut Sheet) -> Result<(), Problem> {
    let range = book.worksheet_range(name).map_err(|error| Problem::damaged(KIND, error))?;
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, data)| put(sheet, top + row as u32, left + column as u32, data))?;
    fill_down(sheet, book.merge_cells_by_sheet_name(name).unwrap_or_default())
}

fn fill_down(sheet: &mut Sheet, merges: Vec<Dimensions>) -> Result<(), Problem> {
    sheet.fill_down(merges.iter().map(|merge| (merge.start.0, merge.start.1, merge.end.0)))
}

fn put(sheet: &mut Sheet, row: u32, column: u32, data: &Data) -> Result<(), Problem> {
    let error;
    let cell = match data {
        Data::Empty => Cell::EMPTY,
        Data::Int(integer) => Cell::Integer(*integer),
        Data::Float(number) => Cell::Number(*number),
        Data::Bool(flag) => Cell::Flag(*flag),
        Data::DateTimeIso(text) if let Some((at, notation)) = datetime::parse_iso(text) => Cell::Moment(at, notation),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => Cell::Text(text),
        Data::DateTime(serial) => match serial.as_f64() {
            days @ 0.0..1.0 if serial.is_datetime() => Cell::Moment((days * DAY).round() % DAY, Notation::Time),
            days @ 1.0..3e6 if serial.is_datetime() => serial.as_datetime().map_or(Cell::Number(days), |moment| {
                let milliseconds = moment.and_utc().timestamp_millis() as f64;
                Cell::Moment(milliseconds, datetime::notation(milliseconds))
            }),
            days => Cell::Number(days),
        },
        Data::Error(kind) => {
            error = kind.to_string();
            Cell::Text(if xigua_core::spelling::BLANK_WORDS.contains(&&*error) { &error } else { "#N/A" })
        }
    };
    sheet.put(row, column, cell)
}

fn xlsx_problem(error: XlsxError) -> Problem {
    if matches!(error, XlsxError::Password) { Problem::Encrypted } else { Problem::damaged(KIND, error) }
}

fn xls_problem(error: XlsError, input: &Input) -> Problem {
    match error {
        XlsError::Password => Problem::Encrypted,
        XlsError::CellLimitExceeded { max, .. } => Problem::TooLarge { limit: Limit::Cells, most: max },
        // An encrypted XLSX workbook lies inside the container of an XLS one.
        _ if matches!(Xlsx::new(BufReader::new(input.clone())), Err(XlsxError::Password)) => Problem::Encrypted,
        _ => Problem::damaged(KIND, error),
    }
}
