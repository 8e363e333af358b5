//! Reading a table from top to bottom in parallel, a few blocks at a time.

use std::sync::Arc;

use polars_core::frame::DataFrame;
use rayon::prelude::*;

use super::layout::Layout;
use super::{Block, Table};
use crate::bytes::{Input, TextReader};
use crate::cells::clean::{Ask, CleanReader};
use crate::cells::delimited;
use crate::cells::parquet::Parquet;
use crate::{CellRange, Encoding, Notice, Place, Problem, Separator, limits};

/// The start and the end of a text file, where titles and notes stand, are stretches of about this size.
const EDGE_BYTES: usize = 16 << 10;
/// Others fit a core's cache, unless rows are so long that a stretch would hold too few.
const STRETCH_BYTES: std::ops::Range<usize> = 384 << 10..16 << 20;
const STRETCH_ROWS: u64 = 400;
const BLOCKS_PER_THREAD: usize = 4;
const MOST_NOTICES: usize = 5;

/// How many rows make a block of a table that is already in cells.
pub fn block_rows(width: usize) -> usize {
    (250_000 / width.max(1)).clamp(256, 16_384)
}

/// Where a table's rows come from.
#[derive(Clone)]
pub enum Body {
    Held(Arc<[Block]>),
    Frame(DataFrame),
    Parquet(Parquet),
    Text(TextBody, Arc<Layout>),
}

/// A text file that is too long to hold.
#[derive(Clone)]
pub struct TextBody {
    pub input: Input,
    pub encoding: Option<Encoding>,
    pub separator: Separator,
    pub range: Option<CellRange>,
}

impl TextBody {
    /// Takes about `bytes` of whole rows that start on `line`, and says whether they are the last.
    pub fn stretch(&self, reader: &mut TextReader, mut bytes: usize, line: u64) -> Result<(String, bool), Problem> {
        loop {
            reader.fill(bytes + 2 * EDGE_BYTES)?;
            let most = bytes.min(reader.text.len().saturating_sub(EDGE_BYTES));
            let is_all_seen = reader.is_done && most < bytes;
            match delimited::rows_end(&reader.text, self.separator, most) {
                end if is_all_seen && (end == 0 || most < EDGE_BYTES) => {
                    return Ok((std::mem::take(&mut reader.text), true));
                }
                0 if bytes < limits::ROW_BYTES => bytes = 2 * bytes.max(EDGE_BYTES),
                0 if reader.text.contains('"') => return Err(Problem::UnclosedQuote { line }),
                0 => {
                    let limit = format!("{} MB", limits::ROW_BYTES >> 20);
                    return Err(Problem::TooLarge {
                        what: "one of its lines passes",
                        limit,
                        remedy: "check that it is a table",
                    });
                }
                end => return Ok((reader.take(end), false)),
            }
        }
    }
}

/// Rows that are not yet in cells.
enum Piece {
    Block(Block),
    Frame(DataFrame, u64),
    Text { text: String, line: u64, is_last: bool },
}

/// One reading of a table.
pub struct Scan {
    cursor: Cursor,
    parser: Parser,
    /// The next wave, which is fetched while this one is worked on.
    ahead: Option<Result<Vec<Piece>, Problem>>,
    notices: Vec<Notice>,
}

impl Scan {
    pub fn new(table: &Table, asks: &[Ask]) -> Self {
        let (mut reader, mut clean, mut stretch_bytes) = (None, None, 0);
        if let Body::Text(body, layout) = &table.body {
            reader = Some(TextReader::new(&body.input, body.encoding));
            let separator = body.separator.byte().filter(|_| body.range.is_none() && layout.length >= layout.width);
            clean =
                separator.map(|separator| CleanReader::new(separator, layout.length, asks, layout.header.as_deref()));
            let row_bytes = body.input.size / table.expected_rows.max(1) as u64;
            stretch_bytes = ((row_bytes * STRETCH_ROWS) as usize).clamp(STRETCH_BYTES.start, STRETCH_BYTES.end);
        }
        let (body, rows, block_rows) = (table.body.clone(), table.expected_rows, block_rows(table.width()));
        Self {
            cursor: Cursor { body: body.clone(), reader, stretch_bytes, block_rows, rows, done: 0, is_finished: false },
            parser: Parser { body, clean, asks: asks.into() },
            ahead: None,
            notices: Vec::new(),
        }
    }

    /// A scan that keeps every cell as it is written.
    pub fn of_all_text(table: &Table) -> Self {
        Self::new(table, &vec![Ask::Text; table.width()])
    }

    /// Does `work` on each of the next blocks, and gives the results in order; none at the table's end.
    pub fn wave<T: Send>(
        &mut self,
        work: impl Fn(Block) -> Result<T, Problem> + Sync,
    ) -> Result<Option<Vec<T>>, Problem> {
        let pieces = self.ahead.take().unwrap_or_else(|| self.cursor.pieces())?;
        if pieces.is_empty() {
            return Ok(None);
        }
        let work = |piece| self.parser.parse(piece).and_then(|(block, notices)| Ok((work(block)?, notices)));
        let (ahead, results) = rayon::join(
            || self.cursor.pieces(),
            || pieces.into_par_iter().with_max_len(1).map(work).collect::<Vec<_>>(),
        );
        self.ahead = Some(ahead);
        // Taken in order, so that the first problem in the file is the one that is told.
        let (results, notices): (Vec<T>, Vec<_>) = results.into_iter().collect::<Result<_, _>>()?;
        self.notices.extend(notices.into_iter().flatten());
        self.notices.truncate(MOST_NOTICES);
        Ok(Some(results))
    }

    /// What has been decided along the way.
    pub fn notices(&self) -> Vec<Notice> {
        self.cursor.reader.iter().filter_map(TextReader::notice).chain(self.notices.iter().cloned()).collect()
    }

    pub fn encoding(&self) -> Option<&'static str> {
        self.cursor.reader.as_ref().map(TextReader::encoding)
    }

    /// The share of the table that has been fetched.
    pub fn progress(&self) -> f64 {
        let Cursor { reader, done, rows, .. } = &self.cursor;
        reader.as_ref().map_or((*done as f64 / *rows as f64).min(1.0), |reader| reader.input.progress())
    }
}

/// The serial part: cutting pieces off the source.
struct Cursor {
    body: Body,
    reader: Option<TextReader>,
    stretch_bytes: usize,
    block_rows: usize,
    rows: usize,
    /// The rows, or lines, that have been cut off.
    done: usize,
    is_finished: bool,
}

impl Cursor {
    fn pieces(&mut self) -> Result<Vec<Piece>, Problem> {
        let count = BLOCKS_PER_THREAD * rayon::current_num_threads();
        let (first, rows) = (self.done, count * self.block_rows);
        let frame = match &self.body {
            Body::Text(..) => return self.stretches(count),
            _ if first >= self.rows => return Ok(Vec::new()),
            Body::Held(blocks) => {
                self.done += rows;
                return Ok(blocks
                    .iter()
                    .skip(first / self.block_rows)
                    .take(count)
                    .cloned()
                    .map(Piece::Block)
                    .collect());
            }
            Body::Frame(frame) => frame.slice(first as i64, rows),
            Body::Parquet(file) => file.slice(first, rows)?,
        };
        self.done += rows;
        let piece = |start| Piece::Frame(frame.slice(start as i64, self.block_rows), (first + start) as u64 + 1);
        Ok((0..frame.height()).step_by(self.block_rows).map(piece).collect())
    }

    fn stretches(&mut self, count: usize) -> Result<Vec<Piece>, Problem> {
        let (Body::Text(body, layout), Some(reader)) = (&self.body, &mut self.reader) else { return Ok(Vec::new()) };
        let mut pieces = Vec::new();
        while pieces.len() < count && !self.is_finished {
            let line = self.done as u64 + 1;
            let bytes = if line <= layout.first_line { EDGE_BYTES } else { self.stretch_bytes };
            let (text, is_last) = body.stretch(reader, bytes, line)?;
            self.done += delimited::count_lines(&text) as usize;
            self.is_finished = is_last || body.range.is_some_and(|range| self.done as u64 >= range.bottom);
            pieces.push(Piece::Text { text, line, is_last: self.is_finished });
        }
        Ok(pieces)
    }
}

/// The parallel part: turning pieces into blocks.
struct Parser {
    body: Body,
    clean: Option<CleanReader>,
    asks: Vec<Ask>,
}

impl Parser {
    fn parse(&self, piece: Piece) -> Result<(Block, Vec<Notice>), Problem> {
        let block = match (piece, &self.body) {
            (Piece::Block(block), _) => block,
            (Piece::Frame(frame, first), _) => {
                Block::of_frame(frame, self.asks.iter().map(|_| true), Place::Row(first))?
            }
            (Piece::Text { text, line, is_last }, Body::Text(body, layout)) => {
                let clean = self.clean.as_ref().filter(|_| line > layout.first_line && !is_last);
                let Some(frame) = clean.and_then(|clean| clean.read(&text)) else {
                    let grid = delimited::split(text, body.separator, line)?.cropped(body.range);
                    let (rows, notices) = layout.data_rows(&grid, is_last)?;
                    let columns = layout.columns.clone();
                    return Ok((Block::Grid { grid: Arc::new(grid), rows, columns, is_sheet: false }, notices));
                };
                Block::of_frame(frame, self.asks.iter().map(|ask| *ask != Ask::Nothing), Place::Line(line))?
            }
            (Piece::Text { .. }, _) => unreachable!("only a text body is cut into text"),
        };
        Ok((block, Vec::new()))
    }
}
