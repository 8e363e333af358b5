//! Opening a source of any format as a table.

use std::sync::Arc;

use polars_core::frame::DataFrame;

use super::layout::{Given, Layout};
use super::scan::{self, Body};
use super::{Block, Hint, SAMPLE_ROWS, Table, names};
use crate::bytes::Opened;
use crate::cells::parquet::Parquet;
use crate::cells::{Declared, Grid, frame};
use crate::{Format, Options, Place, Problem, Source};

/// How a table is opened.
#[derive(Clone, Copy)]
pub struct Opener<'a> {
    pub options: &'a Options,
    pub hint: Option<Hint<'a>>,
    pub keeps_blank_rows: bool,
}

impl Table {
    /// Opens `source`. Where rows are to be scored, `keeps_blank_rows` keeps those in which nothing is known.
    pub fn open(
        source: &Source,
        options: &Options,
        hint: Option<Hint>,
        keeps_blank_rows: bool,
    ) -> Result<Self, Problem> {
        let opener = Opener { options, hint, keeps_blank_rows };
        let table = match source.open()? {
            Opened::Frame(frame) => Self::of_frame(Format::Frame, &frame, frame.height(), Body::Frame(frame.clone()))?,
            Opened::Input(input) => match Format::of(&input)? {
                Format::Parquet => {
                    let file = Parquet::open(&input)?;
                    Self::of_frame(Format::Parquet, &file.slice(0, SAMPLE_ROWS)?, file.rows(), Body::Parquet(file))?
                }
                format if format.is_workbook() => opener.workbook(&input, format)?,
                _ => opener.text(&input)?,
            },
        };
        table.refuse_inapplicable(options)?;
        let table = opener.unwrapped(table)?;
        if table.expected_rows == 0 { Err(Problem::NoRows) } else { Ok(table) }
    }

    fn refuse_inapplicable(&self, options: &Options) -> Result<(), Problem> {
        let is_laid_out = self.format.is_laid_out();
        let flags = [
            ("--sheet", options.sheet.is_some() && !self.format.is_workbook()),
            ("--range", options.range.is_some() && !is_laid_out),
            ("--header no", options.header == Some(false) && !is_laid_out),
        ];
        let wrong = flags.iter().find(|(_, is_wrong)| *is_wrong);
        wrong.map_or(Ok(()), |(flag, _)| Err(Problem::Inapplicable { flag, format: self.format }))
    }

    fn new(format: Format, header: Option<Vec<String>>, width: usize, sample: Block, body: Body) -> Self {
        let mut notices = Vec::new();
        Self {
            format,
            separator: None,
            encoding: None,
            sheet: None,
            range: None,
            names: names::tidy(header.as_ref().unwrap_or(&vec![String::new(); width]), &mut notices),
            header,
            declared: vec![Declared::Nothing; width],
            expected_rows: sample.len(),
            sample,
            notices,
            body,
        }
    }

    fn of_frame(format: Format, start: &DataFrame, rows: usize, body: Body) -> Result<Self, Problem> {
        let (header, declared): (Vec<_>, Vec<_>) = frame::describe(start).into_iter().unzip();
        let sample = Block::of_frame(start.slice(0, SAMPLE_ROWS), header.iter().map(|_| true), Place::Row(1))?;
        let width = Some(header.len()).filter(|width| *width > 0).ok_or(Problem::Empty)?;
        Ok(Self { declared, expected_rows: rows, ..Self::new(format, Some(header), width, sample, body) })
    }

    /// A table of these rows and columns of `grid`.
    pub(super) fn of_grid(
        format: Format,
        header: Option<Vec<String>>,
        grid: Grid,
        rows: &[usize],
        columns: Arc<[usize]>,
    ) -> Self {
        let (grid, is_sheet) = (Arc::new(grid), format.is_workbook());
        let block =
            |rows: &[usize]| Block::Grid { grid: grid.clone(), rows: rows.into(), columns: columns.clone(), is_sheet };
        let body = Body::Held(rows.chunks(scan::block_rows(columns.len())).map(block).collect());
        let sample = block(&rows[..rows.len().min(SAMPLE_ROWS)]);
        Self { expected_rows: rows.len(), ..Self::new(format, header, columns.len(), sample, body) }
    }
}

impl Opener<'_> {
    pub fn lay_out(
        self,
        format: Format,
        grid: Grid,
        is_whole: bool,
        most_cells: usize,
    ) -> Result<(Table, Layout), Problem> {
        let Self { options, hint, keeps_blank_rows } = self;
        let (grid, mut notices) = (grid.cropped(options.range), Vec::new());
        let given = Given { is_sheet: format.is_workbook(), is_whole, header: options.header, hint, keeps_blank_rows };
        let layout = match (Layout::find(&grid, given, &mut notices), options.range) {
            (Err(Problem::Empty), Some(range)) => return Err(Problem::EmptyRange(range)),
            (layout, _) => layout?,
        };
        let (rows, skipped) = layout.data_rows(&grid, is_whole)?;
        // The start of a longer file is read again with the rest, and tells what it skipped then.
        notices.extend(skipped.into_iter().filter(|_| is_whole));
        if rows.len().saturating_mul(layout.columns.len()) > most_cells {
            return Err(Problem::too_many_cells(most_cells));
        }
        let range = rows.last().filter(|_| given.is_sheet).map(|&last| layout.range(&grid, grid.row(last).line));
        let mut table = Table::of_grid(format, layout.header.clone(), grid, &rows, layout.columns.clone());
        table.notices.splice(..0, notices);
        Ok((Table { range: range.or(options.range), ..table }, layout))
    }

    /// Whether the model that the table is for has a column of this name.
    pub fn is_known(self, name: &str) -> bool {
        self.hint.is_some_and(|hint| hint(name) == Some(true))
    }
}
