//! Splitting text into rows and cells, forgiving what people do with quotes and line ends.

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use super::Grid;
use super::grid::Stored;
use crate::{Problem, Separator};

/// Splits whole rows of text, the first of which is on `line`.
pub fn split(text: String, separator: Separator, line: u64) -> Result<Grid, Problem> {
    let mut splitter = Splitter { text: &text, separator, at: 0, line, grid: Grid::default(), unquoted: String::new() };
    while splitter.at < text.len() {
        splitter.row()?;
    }
    let Splitter { grid, unquoted, .. } = splitter;
    Ok(Grid { text: text + &unquoted, ..grid })
}

/// Where the last whole row within the first `most` bytes ends; 0 if there is none.
pub fn rows_end(text: &str, separator: Separator, most: usize) -> usize {
    let bytes = text.as_bytes();
    // The last byte cannot be judged: a line feed or a second quote may follow it.
    let most = most.min(bytes.len().saturating_sub(1));
    let (mut at, mut end) = (0, 0);
    while at < most {
        let quote = memchr(b'"', &bytes[at..most]).map_or(most, |offset| at + offset);
        end = memrchr2(b'\n', b'\r', &bytes[at..quote])
            .map_or(end, |offset| at + offset + line_end(&bytes[at + offset..]));
        if quote == most {
            break;
        }
        at = match starts_cell(&text[..quote], separator).then(|| quoted(text, quote, separator)) {
            Some(Quoted::Cell { end, .. }) => end,
            Some(Quoted::Open) => break,
            Some(Quoted::Stray | Quoted::Unclosed) | None => quote + 1,
        };
    }
    end
}

/// The number of line ends, of any kind.
pub fn count_lines(text: &str) -> u64 {
    let bytes = text.as_bytes();
    let lone_returns = memchr_iter(b'\r', bytes).filter(|at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', bytes).count() + lone_returns.count()) as u64
}

/// What a quote at the start of a cell turns out to be.
enum Quoted {
    /// The start of a quoted cell, which has its closing quote at `close` and ends at `end`.
    Cell { close: usize, end: usize },
    /// Part of the text, as in `"Big" Joe`.
    Stray,
    /// A mistake, since the next quote is on another line and in the middle of a cell.
    Unclosed,
    /// Still open where the text ends.
    Open,
}

fn quoted(text: &str, open: usize, separator: Separator) -> Quoted {
    let bytes = text.as_bytes();
    let mut at = open + 1;
    let close = loop {
        let Some(offset) = memchr(b'"', &bytes[at..]) else { return Quoted::Open };
        if bytes.get(at + offset + 1) != Some(&b'"') {
            break at + offset;
        }
        at += offset + 2;
    };
    let end = close + 1 + if separator.is_run() { 0 } else { padding(&bytes[close + 1..], separator) };
    if end == bytes.len() || line_end(&bytes[end..]) > 0 || separator.width_at(&bytes[end..]) > 0 {
        Quoted::Cell { close, end }
    } else if memchr2(b'\n', b'\r', &bytes[open..close]).is_some() {
        Quoted::Unclosed
    } else {
        Quoted::Stray
    }
}

fn starts_cell(before: &str, separator: Separator) -> bool {
    if separator == Separator::Gaps
        && let Some(word) = before.strip_suffix(' ')
    {
        return word.bytes().next_back().is_none_or(|last| last.is_ascii_whitespace());
    }
    let unpadded = before.trim_end_matches(|letter| matches!(letter, ' ' | '\t') && !separator.is(letter));
    unpadded.chars().next_back().is_none_or(|last| matches!(last, '\n' | '\r') || separator.is(last))
}

fn padding(bytes: &[u8], separator: Separator) -> usize {
    bytes.iter().take_while(|byte| matches!(byte, b' ' | b'\t') && !separator.is(char::from(**byte))).count()
}

fn line_end(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

struct Splitter<'a> {
    text: &'a str,
    separator: Separator,
    at: usize,
    line: u64,
    grid: Grid,
    /// The cells that held doubled quotes, which go after the text.
    unquoted: String,
}

impl Splitter<'_> {
    fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn is_at_row_end(&self) -> bool {
        matches!(self.rest(), [] | [b'\n' | b'\r', ..])
    }

    fn row(&mut self) -> Result<(), Problem> {
        let line = self.line;
        self.skip_spaces();
        while !self.is_at_row_end() {
            self.cell()?;
            let width = self.separator.width_at(self.rest());
            self.at += width;
            self.skip_spaces();
            if width > 0 && !self.separator.is_run() && self.is_at_row_end() {
                self.grid.cells.push(Stored::EMPTY);
            }
        }
        self.at += line_end(self.rest());
        self.line += 1;
        self.grid.end_row(line);
        Ok(())
    }

    fn skip_spaces(&mut self) {
        if self.separator.is_run() {
            self.at =
                self.text.len() - self.text[self.at..].trim_start_matches(|letter| self.separator.is(letter)).len();
        }
    }

    fn cell(&mut self) -> Result<(), Problem> {
        let open = self.at + padding(self.rest(), self.separator);
        if self.text.as_bytes().get(open) == Some(&b'"') {
            match quoted(self.text, open, self.separator) {
                Quoted::Cell { close, end } => {
                    self.quoted_cell(open + 1, close);
                    self.at = end;
                    return Ok(());
                }
                Quoted::Unclosed | Quoted::Open => return Err(Problem::UnclosedQuote { line: self.line }),
                Quoted::Stray => {}
            }
        }
        let start = self.at;
        self.at += self.separator.cell_length(self.rest());
        self.grid.cells.push(Stored::Text(start as u32, self.at as u32));
        Ok(())
    }

    fn quoted_cell(&mut self, start: usize, end: usize) {
        let inside = &self.text[start..end];
        let mut span = (start, end);
        if inside.bytes().any(|byte| matches!(byte, b'"' | b'\n' | b'\r')) {
            self.line += count_lines(inside);
            span.0 = self.text.len() + self.unquoted.len();
            self.unquoted.push_str(&inside.replace("\"\"", "\""));
            span.1 = self.text.len() + self.unquoted.len();
        }
        self.grid.cells.push(Stored::Text(span.0 as u32, span.1 as u32));
    }
}
