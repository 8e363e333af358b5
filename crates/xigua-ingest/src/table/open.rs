//! Opening a source of any format as a table.

use std::sync::Arc;

use polars_core::frame::DataFrame;

use super::scan::{self, Body, TextBody};
use super::{Block, Scan, Table};
use crate::bytes::{Input, Opened, TextReader};
use crate::cells::frame::{self, Parquet};
use crate::cells::workbook::Workbook;
use crate::cells::{Declared, Grid, arff, delimited, find_separator};
use crate::layout::{Context, Hint, Layout, SAMPLE_ROWS};
use crate::{Encoding, Format, Limit, Notice, Options, Place, Problem, Separator, Source, limits, names};

/// A file up to this size is held whole. The layout of a longer one is found from the first third of this.
const START_BYTES: usize = 64 << 10;
const START_LINES: u64 = 30;
const MOST_SHEETS: usize = 20;
/// A sheet of no more rows may be a cover, and gives way to a later one that is this many times larger.
const COVER_ROWS: usize = 3;
const MUCH_LARGER: usize = 4;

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
        let table = opener.unwrapped(table)?;
        if table.expected_rows == 0 { Err(Problem::NoRows) } else { Ok(table) }
    }

    fn refuse_inapplicable(&self, options: &Options) -> Result<(), Problem> {
        let is_laid_out = self.format.is_laid_out();
        let settings = [
            ("sheet", options.sheet.is_some() && !self.format.is_workbook()),
            ("range", options.range.is_some() && !is_laid_out),
            ("header", options.header == Some(false) && !is_laid_out),
        ];
        let wrong = settings.iter().find(|(_, is_wrong)| *is_wrong);
        wrong.map_or(Ok(()), |(setting, _)| Err(Problem::Inapplicable { setting, format: self.format }))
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
        let given =
            Context { is_sheet: format.is_workbook(), is_whole, header: options.header, hint, keeps_blank_rows };
        let layout = match (Layout::find(&grid, given, &mut notices), options.range) {
            (Err(Problem::Empty), Some(range)) => return Err(Problem::EmptyRange(range)),
            (layout, _) => layout?,
        };
        let (rows, skipped) = layout.data_rows(&grid, is_whole)?;
        // A longer file is read again from its start by each scan, which reports the skipped rows itself.
        notices.extend(skipped.into_iter().filter(|_| is_whole));
        if rows.len().saturating_mul(layout.columns.len()) > most_cells {
            return Err(Problem::TooLarge { limit: Limit::Cells, most: most_cells });
        }
        let range = rows.last().filter(|_| given.is_sheet).map(|&last| layout.range(&grid, grid.row(last).line));
        let mut table = Table::of_grid(format, layout.header.clone(), grid, &rows, layout.columns.clone());
        table.notices.splice(..0, notices);
        Ok((Table { range: range.or(options.range), ..table }, layout))
    }

    /// Whether the model that the table is for has a column of this name.
    fn is_known(self, name: &str) -> bool {
        self.hint.is_some_and(|hint| hint(name) == Some(true))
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
        reader.fill(limits::HELD_TEXT_BYTES)?;
        if !reader.is_done {
            return Err(Problem::TooLarge { limit: Limit::Text, most: limits::HELD_TEXT_BYTES });
        }
        let (columns, grid) = arff::read(&reader.text)?;
        let (rows, positions): (Vec<usize>, _) = ((0..grid.len()).collect(), (0..columns.len()).collect());
        let (header, declared) = columns.into_iter().unzip();
        Ok(Table { declared, ..Table::of_grid(Format::Arff, Some(header), grid, &rows, positions) })
    }

    fn delimited(self, input: &Input, reader: &mut TextReader) -> Result<Table, Problem> {
        let lines = START_LINES.saturating_add(self.options.range.map_or(0, |range| range.top.saturating_mul(4)));
        while !reader.is_done && reader.text.len() < limits::ROW_BYTES && delimited::count_lines(&reader.text) < lines {
            reader.fill(2 * reader.text.len())?;
        }
        reader.fill(reader.text.len() + 1)?;
        let announced = Separator::announced(&reader.text);
        let separator = self.options.separator.or(announced).unwrap_or_else(|| self.separator(&reader.text));
        let body =
            TextBody { input: input.clone(), encoding: self.options.encoding, separator, range: self.options.range };
        let is_whole = reader.is_done;
        let start =
            if is_whole { std::mem::take(&mut reader.text) } else { body.chunk(reader, reader.text.len() / 3, 1)?.0 };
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

    fn separator(self, text: &str) -> Separator {
        let mut ends = text.match_indices(['\n', '\r']).map(|(at, _)| at).zip(0..);
        let end = ends.find(|&(at, line)| (at > START_BYTES / 4 && line > 8) || line > 400);
        let start = &text[..end.map_or(text.len(), |(at, _)| at)];
        // A file for a model may have just one column, whose spaces and commas then separate nothing.
        let mut lines = start.split(['\n', '\r']).take(8);
        let has_name = |line: &str| line.split([',', ';', '\t', '"']).any(|cell| self.is_known(cell));
        let is_one_column =
            lines.next().is_some_and(|first| self.is_known(first.trim_matches('"'))) && !lines.any(has_name);
        if is_one_column { Separator::TAB } else { find_separator(start) }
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

    fn first_table(
        self,
        book: &mut Workbook,
        order: &[usize],
        format: Format,
        most_cells: usize,
    ) -> Result<(usize, Table), Problem> {
        let size = |table: &Table| table.expected_rows * (table.width() - 1);
        let mut best: Result<(usize, Table), Problem> = Err(Problem::Empty);
        for &index in order.iter().take(MOST_SHEETS) {
            match self.lay_out(format, book.grid(index)?, true, most_cells) {
                Err(empty @ (Problem::Empty | Problem::EmptyRange(_))) => best = best.or(Err(empty)),
                Err(problem) => return Err(problem),
                Ok((table, _)) if best.as_ref().is_ok_and(|(_, best)| size(best) * MUCH_LARGER >= size(&table)) => {}
                Ok((table, _)) if self.may_be_cover(&table) => best = Ok((index, table)),
                Ok((table, _)) => return Ok((index, table)),
            }
        }
        best
    }

    fn may_be_cover(self, table: &Table) -> bool {
        let is_for_model = table.expected_rows > 0 && table.names.iter().any(|name| self.is_known(name));
        !is_for_model && (table.width() == 1 || table.expected_rows <= COVER_ROWS)
    }

    /// The table inside the only column of `outer`, as Excel leaves a file whose separator it did not expect; or
    /// else `outer` itself.
    fn unwrapped(self, outer: Table) -> Result<Table, Problem> {
        if !self.is_wrapper(&outer) {
            return Ok(outer);
        }
        let (text, mut notices) = lines(&outer)?;
        let options = Options { range: None, encoding: Some(Encoding(encoding_rs::UTF_8)), ..self.options.clone() };
        let mut inner = Opener { options: &options, ..self }.text(&Input::memory(text.into_bytes()))?;
        notices.push(Notice::Unwrapped);
        inner.notices.splice(..0, outer.notices.into_iter().chain(notices));
        Ok(Table { encoding: outer.encoding, sheet: outer.sheet, range: outer.range, ..inner })
    }

    fn is_wrapper(self, outer: &Table) -> bool {
        let is_empty = |column| outer.header.is_none() && outer.sample.column(column).all(|cell| cell.is_empty());
        if !outer.format.is_laid_out() || !(1..outer.width()).all(is_empty) {
            return false;
        }
        let cells = outer.sample.column(0).take(20).map(|cell| cell.text().into_owned());
        let start: Vec<String> = outer.header.iter().flatten().cloned().chain(cells).collect();
        let separator = find_separator(&start.join("\n"));
        let is_mark = |letter| separator.is(letter);
        // A file for a model may well have just one column, so its header must show that it has more.
        let has_names = |first: &String| {
            !self.is_known(first) && first.split(is_mark).any(|name| self.is_known(name.trim_matches('"')))
        };
        !separator.is_run()
            && start.iter().all(|line| line.contains(is_mark))
            && (self.hint.is_none() || start.first().is_some_and(has_names))
    }
}

/// The cells of the first column as text, each on the line that it came from, and what was skipped on the way.
fn lines(table: &Table) -> Result<(String, Vec<Notice>), Problem> {
    let (mut text, mut last_line) = (table.header.iter().flatten().cloned().collect::<String>(), 1);
    let mut scan = Scan::of_all_text(table);
    while let Some(blocks) = scan.map_next(Ok)? {
        for (block, row) in blocks.iter().flat_map(|block| (0..block.len()).map(move |row| (block, row))) {
            let (Place::Line(line) | Place::Row(line) | Place::Cell(line, _)) = block.place(row, 0);
            text.extend((last_line..line).map(|_| '\n'));
            text.push_str(&block.get(row, 0).text());
            last_line = line;
        }
        if text.len() > limits::HELD_TEXT_BYTES {
            return Err(Problem::TooLarge { limit: Limit::Text, most: limits::HELD_TEXT_BYTES });
        }
    }
    Ok((text, scan.notices()))
}
