//! Where a table starts, which columns it has and what they are called.

use std::collections::HashSet;
use std::sync::Arc;

use super::header::{CLEAR, Evidence, Hint};
use super::{names, neighbours};
use crate::cells::{Grid, Row};
use crate::error::excerpt;
use crate::literal::is_ordered;
use crate::{CellRange, Notice, Place, Problem, limits};

/// How many rows are looked at, and how far down the header may be.
const SAMPLE_ROWS: usize = 1000;
const MOST_TITLE_ROWS: usize = 60;

/// What is known before a grid is looked at.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub is_sheet: bool,
    /// Whether the grid is all of the file, and not just its start.
    pub is_whole: bool,
    pub header: Option<bool>,
    /// Present when the table is read for a model.
    pub hint: Option<Hint<'a>>,
    /// Whether a row of empty cells is a row of blanks, and not a gap.
    pub keeps_blank_rows: bool,
}

/// The shape of a table in its file.
#[derive(Debug)]
pub struct Layout {
    pub is_sheet: bool,
    pub keeps_blank_rows: bool,
    /// The table's columns in the grid.
    pub columns: Arc<[usize]>,
    pub header: Option<Vec<String>>,
    /// The line of the table's first row, and the first that may hold data.
    pub top: u64,
    pub first_line: u64,
    /// How many cells a row of text usually has, and how many it must have. Any others must be empty.
    pub length: usize,
    pub width: usize,
}

impl Layout {
    pub fn find(grid: &Grid, given: Given, notices: &mut Vec<Notice>) -> Result<Self, Problem> {
        if given.is_whole {
            neighbours::refuse_side_by_side(grid)?;
        }
        let rows: Vec<Row> = grid.rows().filter(|row| !row.is_empty()).take(SAMPLE_ROWS).collect();
        let length = if given.is_sheet { 0 } else { grid.usual_length().unwrap_or(1) };
        let finder = Finder { rows: &rows, length, given };
        let top = finder.top().ok_or(Problem::Empty)?;
        let (first, mut body) = (rows[top], &rows[top..]);
        let mut layout = Self {
            is_sheet: given.is_sheet,
            keeps_blank_rows: given.keeps_blank_rows,
            columns: Arc::new([]),
            header: None,
            top: first.line,
            first_line: first.line,
            length,
            width: length,
        };
        notices.extend(layout.skipped(&rows[..top], "a title"));
        if given.header.unwrap_or_else(|| finder.is_header(top)) {
            let units = usize::from(finder.is_units(top + 1));
            notices.extend(layout.skipped(&rows[top + 1..][..units], "part of the header"));
            (layout.first_line, body) = (rows[top + units].line + 1, &rows[top + units + 1..]);
            layout.header = Some(finder.header(top));
        }
        layout.choose_columns(grid, body, given.is_whole, notices)?;
        Ok(layout)
    }

    fn choose_columns(
        &mut self,
        grid: &Grid,
        body: &[Row],
        is_whole: bool,
        notices: &mut Vec<Notice>,
    ) -> Result<(), Problem> {
        self.width = match &self.header {
            _ if self.is_sheet => grid.rows().filter(|row| row.line >= self.top).map(Row::reach).max().unwrap_or(0),
            // Trailing separators make no column, be they in the header or in the rows.
            Some(header) => {
                let named = header.iter().rposition(|name| !name.trim().is_empty()).map_or(0, |last| last + 1);
                let reach = body.iter().filter(|row| row.len() == self.length).map(|row| row.reach()).max();
                reach.unwrap_or(0).min(header.len()).max(named)
            }
            None => self.length,
        };
        if self.width > limits::COLUMNS {
            let (limit, remedy) = (limits::COLUMNS.to_string(), "check --separator, or keep fewer columns");
            return Err(Problem::TooLarge { what: "its columns pass", limit, remedy });
        }
        let columns: Vec<usize> =
            if is_whole { neighbours::own_columns(grid, self, notices) } else { (0..self.width).collect() };
        if let Some(header) = &mut self.header {
            *header = columns.iter().map(|&column| header.get(column).cloned().unwrap_or_default()).collect();
        }
        self.columns = columns.into();
        if self.columns.is_empty() { Err(Problem::Empty) } else { Ok(()) }
    }

    /// The table's range in `grid`, if it ends on line `bottom`.
    pub fn range(&self, grid: &Grid, bottom: u64) -> CellRange {
        let (left, right) = (self.columns[0], self.columns[self.columns.len() - 1]);
        CellRange { top: self.top, left: grid.left + left, bottom, right: grid.left + right }
    }

    /// The notice that `rows`, if there are any, were skipped as `what`.
    pub fn skipped(&self, rows: &[Row], what: &'static str) -> Option<Notice> {
        let line = rows.first()?.line;
        let first = if self.is_sheet { Place::Row(line) } else { Place::Line(line) };
        Some(Notice::Skipped { first, rows: rows.len(), what, text: excerpt(&rows[0].opening()) })
    }
}

/// Looks at the first rows that hold something.
struct Finder<'a> {
    rows: &'a [Row<'a>],
    length: usize,
    given: Given<'a>,
}

impl Finder<'_> {
    fn evidence(&self, at: usize) -> Evidence {
        Evidence::of(self.rows[at], &self.rows[at + 1..], self.given.hint)
    }

    /// With no evidence either way, a table to learn from has a header; one for a model would have shown a name.
    fn is_header(&self, at: usize) -> bool {
        let weight = self.evidence(at).weight();
        self.is_short_header(at) || weight > 0.0 || (weight == 0.0 && self.given.hint.is_none())
    }

    /// The table's first row: the header, or else the first row of data.
    fn top(&self) -> Option<usize> {
        let is_usual = |row: &&Row| self.given.is_sheet || row.len() == self.length;
        let most_of = |rows: &mut dyn Iterator<Item = &Row>| rows.map(|row| row.filled().count()).max();
        let most = most_of(&mut self.rows.iter().filter(is_usual)).or(most_of(&mut self.rows.iter()))?;
        let is_thin = |at: usize| self.filled(at) * 2 <= most || (self.is_comment(at) && self.filled(at) != most);
        let mut candidates = (0..self.rows.len().min(MOST_TITLE_ROWS)).filter(|&at| !is_thin(at));
        let Some(first) = candidates.next() else { return Some(0) };
        let next = candidates.find(|&at| self.filled(at) != self.filled(first) && self.rows[at].len() >= self.length);
        if let Some(fuller) = next.filter(|&fuller| self.is_better_header(fuller, first)) {
            return Some(fuller);
        } else if first == 0 || self.is_header(first) {
            return Some(first);
        }
        Some((0..first).rev().take_while(|&at| self.joins_data(at, first)).last().unwrap_or(first))
    }

    fn filled(&self, at: usize) -> usize {
        self.rows[at].filled().count()
    }

    fn is_comment(&self, at: usize) -> bool {
        self.rows[at].len() != self.length && self.rows[at].opening().starts_with('#')
    }

    /// Details of an export, or the names of groups of columns, can stand above a header that is fuller.
    fn is_better_header(&self, fuller: usize, first: usize) -> bool {
        if self.filled(fuller) < self.filled(first) || self.is_short_header(first) {
            return false;
        }
        let evidence = self.evidence(fuller);
        let is_weaker = |at| self.evidence(at).texts_over_numbers < evidence.texts_over_numbers;
        evidence.weight() > CLEAR
            && (self.filled(first) * 4 < self.filled(fuller) * 3 || (first..fuller).all(is_weaker))
    }

    /// Whether a thin row above the `first` full row of data is data with many blanks, or a header with few names.
    fn joins_data(&self, at: usize, first: usize) -> bool {
        let (row, left) = (self.rows[at], self.rows[first].filled().next().map_or(0, |(column, _)| column));
        let is_title = row.reach() <= left + 1 && self.evidence(at).weight() >= 0.0;
        row.index + 1 == self.rows[at + 1].index && !self.is_comment(at) && !is_title
    }

    /// Whether this is a header as R writes it, with no name for the first column, which names the rows.
    fn is_short_header(&self, at: usize) -> bool {
        let (header, body) = (self.rows[at], &self.rows[at + 1..]);
        let mut seen = HashSet::new();
        header.len() + 1 == self.length
            && header.len() > 1
            && body.len() > 1
            && body.iter().all(|row| row.len() != self.length || seen.insert(row.get(0).trimmed()))
            && body.iter().any(|row| row.reach() == self.length)
            && !names::is_id(&header.opening())
            && header.filled().all(|(_, name)| !is_ordered(&name.trimmed()))
            && self.evidence(at + 1).weight() < 0.0
    }

    /// Whether the row under a header gives units or draws a line.
    fn is_units(&self, at: usize) -> bool {
        let Some(row) = self.rows.get(at) else { return false };
        let is_rule = |text: &str| text.len() >= 3 && text.chars().all(|letter| "-=:+ ".contains(letter));
        let evidence = Evidence::of(*row, &self.rows[at + 1..], None);
        let is_lone = row.filled().count() == 1 && row.len() > 2;
        row.filled().all(|(_, cell)| is_rule(&cell.trimmed()))
            || (self.rows.len() > at + 3
                && (evidence.texts_over_numbers > 1 || (evidence.texts_over_numbers == 1 && is_lone))
                && evidence.recurrences == 0
                && !evidence.has_numbers())
    }

    /// The names in the row, with one for each column from the first.
    fn header(&self, at: usize) -> Vec<String> {
        let row = self.rows[at];
        // A name that is merged over two rows is saved in the upper one.
        let above = self.rows[..at].last().filter(|above| above.index + 1 == row.index && above.filled().count() > 1);
        let above = above.filter(|above| self.given.is_sheet || above.len() == row.len());
        let cell = |column| above.filter(|_| row.get(column).is_empty()).map_or(row, |above| *above).get(column);
        let mut header: Vec<String> = (0..row.len().max(above.map_or(0, |above| above.len())))
            .map(|column| cell(column).text().into_owned())
            .collect();
        if self.is_short_header(at) {
            header.insert(0, String::new());
        }
        header
    }
}
