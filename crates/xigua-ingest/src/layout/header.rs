//! Telling the titles, the header and the first row of data apart.

use std::collections::HashSet;

use super::Context;
use super::evidence::{CLEAR, Evidence};
use crate::cells::Row;
use crate::literal::is_ordered;
use crate::names;

const MOST_TITLE_ROWS: usize = 60;
const TYPES: &[&str] = &["d", "c", "s", "t", "discrete", "continuous", "string", "time", "nominal", "numeric"];
const ROLES: &[&str] = &["class", "meta", "ignore", "weight", "c", "m", "i"];

/// Looks at the first rows that hold something.
pub struct HeaderSearch<'a> {
    pub rows: &'a [Row<'a>],
    pub length: usize,
    pub given: Context<'a>,
}

impl HeaderSearch<'_> {
    fn evidence(&self, at: usize) -> Evidence {
        Evidence::of(self.rows[at], &self.rows[at + 1..], self.given.hint)
    }

    /// On a tie, a training table has a header. A table for a model has none, since a header would have matched one
    /// of the model's names.
    pub fn is_header(&self, at: usize) -> bool {
        let weight = self.evidence(at).weight();
        self.is_short_header(at) || weight > 0.0 || (weight == 0.0 && self.given.hint.is_none())
    }

    /// The table's first row: the header, or else the first row of data.
    pub fn top(&self) -> Option<usize> {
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

    /// How many rows under the header are still part of it. Orange gives types in one, and roles in the next.
    pub fn subheader_rows(&self, header: usize) -> usize {
        let says_only = |at: usize, words: &[&str]| {
            self.rows.get(at).is_some_and(|row| row.filled().all(|(_, cell)| words.contains(&&*cell.trimmed())))
                && self.rows.len() > at + 3
                && self.evidence(at).weight() > 0.0
        };
        if says_only(header + 1, TYPES) && self.evidence(header + 1).recurrences == 0 {
            1 + usize::from(says_only(header + 2, ROLES))
        } else {
            usize::from(self.is_units(header + 1))
        }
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
    pub fn header(&self, at: usize) -> Vec<String> {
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
