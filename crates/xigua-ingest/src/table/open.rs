//! Opening a source of any format as a table.

use std::sync::Arc;

use polars_core::frame::DataFrame;

use super::layout::{Given, Layout};
use super::scan::{self, Body, TextBody};
use super::{Block, Hint, Table, names};
use crate::bytes::{Input, Opened, TextReader};
use crate::cells::parquet::Parquet;
use crate::cells::workbook::Workbook;
use crate::cells::{Declared, Grid, arff, delimited, frame};
use crate::{CellRange, Format, Notice, Options, Place, Problem, Separator, Source, limits};

/// How much of a text file is looked at before it is read in stretches. A shorter one is held whole.
const START_BYTES: usize = 64 << 10;
const START_LINES: u64 = 30;
const SAMPLE_ROWS: usize = 1000;

/// How a table is opened.
#[derive(Clone, Copy)]
struct Opener<'a> {
    options: &'a Options,
    hint: Option<Hint<'a>>,
    keeps_blank_rows: bool,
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
        if table.expected_rows == 0 { Err(Problem::NoRows) } else { Ok(table) }
    }

    fn refuse_inapplicable(&self, options: &Options) -> Result<(), Problem> {
        let is_laid_out = self.format == Format::Text || self.format.is_workbook();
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
    fn of_grid(format: Format, header: Option<Vec<String>>, grid: Grid, rows: &[usize], columns: Arc<[usize]>) -> Self {
        let (grid, is_sheet) = (Arc::new(grid), format.is_workbook());
        let block =
            |rows: &[usize]| Block::Grid { grid: grid.clone(), rows: rows.into(), columns: columns.clone(), is_sheet };
        let body = Body::Held(rows.chunks(scan::block_rows(columns.len())).map(block).collect());
        let sample = block(&rows[..rows.len().min(SAMPLE_ROWS)]);
        Self { expected_rows: rows.len(), ..Self::new(format, header, columns.len(), sample, body) }
    }
}

impl Opener<'_> {
    fn lay_out(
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
        let range = rows.last().filter(|_| given.is_sheet).map(|&last| CellRange {
            top: layout.top,
            left: grid.left + layout.columns[0],
            bottom: grid.row(last).line,
            right: grid.left + layout.columns[layout.columns.len() - 1],
        });
        let mut table = Table::of_grid(format, layout.header.clone(), grid, &rows, layout.columns.clone());
        table.notices.splice(..0, notices);
        Ok((Table { range: range.or(options.range), ..table }, layout))
    }

    /// The sheet that was named, or else the first that holds a table.
    fn workbook(self, input: &Input, format: Format) -> Result<Table, Problem> {
        let mut book = Workbook::open(input, format)?;
        let names: Vec<String> = book.sheets.iter().map(|(name, _)| name.clone()).collect();
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by_key(|&index| book.sheets[index].1);
        if let Some(name) = &self.options.sheet {
            let index = names::Index::new(&names).find_or_count(name);
            order = vec![index.ok_or_else(|| Problem::UnknownSheet { name: name.clone(), sheets: names.clone() })?];
        }
        let (index, mut table) = self.first_table(&mut book, &order, format, limits::cells(input.size))?;
        let others = order.iter().filter(|&&other| other != index && book.may_hold_cells(other));
        let others: Vec<String> = others.map(|&other| names[other].clone()).collect();
        if !others.is_empty() {
            table.notices.insert(0, Notice::OtherSheets { used: names[index].clone(), others });
        }
        Ok(Table { sheet: Some(names[index].clone()), ..table })
    }

    /// A cover sheet has one column or a few rows, and is passed over if a later sheet has more.
    fn first_table(
        self,
        book: &mut Workbook,
        order: &[usize],
        format: Format,
        most_cells: usize,
    ) -> Result<(usize, Table), Problem> {
        const MOST_SHEETS: usize = 20;
        let size = |table: &Table| table.expected_rows * (table.width() - 1);
        let mut best: Result<(usize, Table), Problem> = Err(Problem::Empty);
        for &index in order.iter().take(MOST_SHEETS) {
            match self.lay_out(format, book.grid(index)?, true, most_cells) {
                Err(empty @ (Problem::Empty | Problem::EmptyRange(_))) => best = best.or(Err(empty)),
                Err(problem) => return Err(problem),
                Ok((table, _)) if best.as_ref().is_ok_and(|(_, best)| size(best) * 4 >= size(&table)) => {}
                Ok((table, _)) => best = Ok((index, table)),
            }
            let is_known = |name: &String| self.hint.is_some_and(|hint| hint(name) == Some(true));
            if best.as_ref().is_ok_and(|(_, table)| {
                table.expected_rows > 0
                    && (table.names.iter().any(is_known) || (table.width() > 1 && table.expected_rows > 3))
            }) {
                break;
            }
        }
        best
    }

    fn text(self, input: &Input) -> Result<Table, Problem> {
        let mut reader = TextReader::new(input, self.options.encoding);
        reader.fill(START_BYTES)?;
        let mut table = match Format::of_text(&reader.text)? {
            Format::Arff => Self::arff(&mut reader)?,
            _ => self.delimited(input, &mut reader)?,
        };
        table.encoding = Some(reader.encoding());
        if matches!(table.body, Body::Held(_)) {
            table.notices.splice(..0, reader.notice());
        }
        Ok(table)
    }

    fn arff(reader: &mut TextReader) -> Result<Table, Problem> {
        reader.fill(limits::ARFF_BYTES)?;
        if !reader.is_done {
            let limit = format!("{} MB for ARFF", limits::ARFF_BYTES >> 20);
            return Err(Problem::TooLarge { what: "its size passes", limit, remedy: "save it as CSV" });
        }
        let (columns, grid) = arff::read(&reader.text)?;
        let (rows, positions): (Vec<usize>, _) = ((0..grid.len()).collect(), (0..columns.len()).collect());
        let (header, declared) = columns.into_iter().unzip();
        Ok(Table { declared, ..Table::of_grid(Format::Arff, Some(header), grid, &rows, positions) })
    }

    fn delimited(self, input: &Input, reader: &mut TextReader) -> Result<Table, Problem> {
        let lines = START_LINES.saturating_add(self.options.range.map_or(0, |range| range.top));
        while !reader.is_done && reader.text.len() < limits::ROW_BYTES && delimited::count_lines(&reader.text) < lines {
            reader.fill(2 * reader.text.len())?;
        }
        reader.fill(reader.text.len() + 1)?;
        let announced = Separator::announced(&reader.text);
        let separator = self.options.separator.or(announced).unwrap_or_else(|| self.find_separator(&reader.text));
        let body =
            TextBody { input: input.clone(), encoding: self.options.encoding, separator, range: self.options.range };
        let is_whole = reader.is_done;
        let start =
            if is_whole { std::mem::take(&mut reader.text) } else { body.stretch(reader, reader.text.len() / 3, 1)?.0 };
        let bytes = start.len();
        let mut grid = delimited::split(start, separator, 1)?;
        if announced.is_some() {
            grid = grid.without_first_row();
        }
        let (mut table, layout) = self.lay_out(Format::Text, grid, is_whole, usize::MAX)?;
        if !is_whole {
            table.expected_rows = (table.expected_rows.max(1) as f64 * input.size as f64 / bytes as f64) as usize;
            table.body = Body::Text(body, Arc::new(layout));
        }
        Ok(Table { separator: Some(separator), ..table })
    }

    fn find_separator(self, text: &str) -> Separator {
        let ends = text.match_indices(['\n', '\r']).map(|(at, _)| at);
        let end = ends.zip(0..).find(|&(at, line)| (at > START_BYTES / 4 && line > 8) || line > 400);
        let (start, first) =
            (&text[..end.map_or(text.len(), |(at, _)| at)], text.split(['\n', '\r']).next().unwrap_or_default());
        // A file for a model may have just one column, whose spaces and commas then part nothing.
        let is_one_column = self.hint.is_some_and(|hint| hint(first.trim_matches('"')) == Some(true));
        let is_plain = !start.lines().skip(1).take(5).any(|line| {
            line.split(|letter: char| !letter.is_alphanumeric())
                .any(|word| self.hint.is_some_and(|hint| hint(word) == Some(true)))
        });
        if is_one_column && is_plain { Separator::TAB } else { Separator::find(start) }
    }
}
