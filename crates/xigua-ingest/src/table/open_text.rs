//! Opening a text file, which is held whole only if it is short or is ARFF.

use std::sync::Arc;

use super::Table;
use super::open::Opener;
use super::scan::{Body, TextBody};
use crate::bytes::{Input, TextReader};
use crate::cells::{arff, delimited, find_separator};
use crate::{Format, Problem, Separator, limits};

/// How much of a file is read before its layout is found, from the first third of that. A shorter one is held whole.
const START_BYTES: usize = 64 << 10;
const START_LINES: u64 = 30;

impl Opener<'_> {
    pub fn text(self, input: &Input) -> Result<Table, Problem> {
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
            return Err(Problem::too_much_text("save it as CSV"));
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

    fn separator(self, text: &str) -> Separator {
        let mut ends = text.match_indices(['\n', '\r']).map(|(at, _)| at).zip(0..);
        let end = ends.find(|&(at, line)| (at > START_BYTES / 4 && line > 8) || line > 400);
        let start = &text[..end.map_or(text.len(), |(at, _)| at)];
        // A file for a model may have just one column, whose spaces and commas then part nothing.
        let mut lines = start.split(['\n', '\r']).take(8);
        let has_name = |line: &str| line.split([',', ';', '\t', '"']).any(|cell| self.is_known(cell));
        let is_one_column =
            lines.next().is_some_and(|first| self.is_known(first.trim_matches('"'))) && !lines.any(has_name);
        if is_one_column { Separator::TAB } else { find_separator(start) }
    }
}
