//! How one file spells its blanks and numbers.

use xigua_core::Spelling;
use xigua_core::spelling::{DASHES, DecimalMark, trim};

use crate::cells::Cell;
use crate::cells::fast::ParseAs;
use crate::cells::frame::FrameColumn;
use crate::literal::{majority, number};
use crate::table::{Block, Table};
use crate::{Format, Separator};

/// The spelling of one file.
#[derive(Debug, Clone)]
pub struct Conventions {
    pub spelling: Spelling,
    blank_numbers: Vec<f64>,
    /// The decimal mark that the user gave or the first rows prove.
    pub mark: Option<DecimalMark>,
    is_mark_given: bool,
    /// Semicolons suggest decimal commas.
    has_semicolons: bool,
    /// Whether some cells are true numbers, whose text has a point whatever the other cells have.
    has_typed_cells: bool,
}

impl Conventions {
    /// The spelling of cells that come without a file.
    pub fn bare(spelling: Spelling) -> Self {
        let blank_numbers = spelling.blank_numbers();
        Self {
            spelling,
            blank_numbers,
            mark: None,
            is_mark_given: false,
            has_semicolons: false,
            has_typed_cells: false,
        }
    }

    pub fn new(table: &Table, spelling: Spelling, given: Option<DecimalMark>) -> Self {
        let bare = Self::bare(spelling);
        let has_typed_cells = table.format != Format::Text;
        let proofs = (0..table.width().min(200)).filter_map(|column| bare.proof(&table.sample, column));
        let proven = if has_typed_cells { None } else { majority(proofs) };
        // A file with commas between its cells has points in its numbers, whatever the training file had.
        let remembered = bare.spelling.decimal.filter(|_| table.separator.is_some_and(|own| own != Separator::COMMA));
        Self {
            mark: given.or(proven).or(remembered),
            is_mark_given: given.is_some(),
            has_semicolons: table.separator == Some(Separator::SEMICOLON),
            has_typed_cells,
            ..bare
        }
    }

    /// The mark that a column of nothing but numbers proves.
    fn proof(&self, sample: &Block, column: usize) -> Option<DecimalMark> {
        let cells = sample.column(column).map(Cell::trimmed).filter(|text| !self.is_blank_or_dash(text));
        let mut candidates =
            cells.map(|text| number::parse(&text)).map(|candidates| candidates.any().map(|_| candidates.proof()));
        let mut proofs = Vec::new();
        while proofs.len() < 10
            && let Some(conventions) = candidates.next()
        {
            proofs.extend(conventions?);
        }
        majority(proofs)
    }

    pub fn is_blank_or_dash(&self, text: &str) -> bool {
        self.spelling.is_blank(text) || DASHES.contains(&text)
    }

    /// The mark to read `text` with, given what its column proves, and whether that is only a guess.
    pub fn mark_for(&self, text: &str, proven: Option<DecimalMark>) -> (DecimalMark, bool) {
        let known = if self.is_mark_given { self.mark } else { proven.or(self.mark) };
        match (known, text.contains(',')) {
            (_, false) if self.has_typed_cells => (DecimalMark::Point, false),
            (Some(mark), _) => (mark, false),
            (None, true) if self.has_semicolons => (DecimalMark::Comma, true),
            (None, _) if text.contains(['$', '£', '¥', '￥']) => (DecimalMark::Point, false),
            (None, has_comma) => (DecimalMark::Point, has_comma || self.has_semicolons),
        }
    }

    fn is_plain_safe(&self) -> bool {
        self.mark_for("", None) == (DecimalMark::Point, false)
    }

    /// The form in which to ask for a column of numbers.
    pub fn parse_as(&self, sample: &Block, column: usize) -> ParseAs {
        let is_plain = |cell: Cell| match cell {
            Cell::Text(text) => text.is_empty() || number::plain(text.trim_start()).is_some(),
            _ => true,
        };
        if self.is_plain_safe() && sample.column(column).all(is_plain) { ParseAs::Numbers } else { ParseAs::Text }
    }

    /// A column's numbers, with NaN for a blank, or else the first row that `read` could not make sense of.
    /// `read` is given the trimmed cells that are neither blank nor plainly numbers.
    pub fn numbers(&self, block: &Block, column: usize, read: impl Fn(&str) -> Option<f64>) -> Result<Vec<f64>, usize> {
        let mut numbers = Vec::with_capacity(block.len());
        if let Some(FrameColumn::Numbers(array)) = block.frame_column(column) {
            for cells in array.downcast_iter() {
                match cells.validity() {
                    None => numbers.extend_from_slice(cells.values()),
                    Some(_) => numbers.extend(cells.iter().map(|cell| cell.copied().unwrap_or(f64::NAN))),
                }
            }
        } else {
            let is_plain_safe = self.is_plain_safe();
            let careful = |text: &str| if self.is_blank_or_dash(text) { Some(f64::NAN) } else { read(text) };
            for (row, cell) in block.column(column).enumerate() {
                numbers.push(match cell {
                    Cell::Number(number) => number,
                    Cell::Integer(integer) => integer as f64,
                    Cell::Text(text) => is_plain_safe
                        .then(|| number::plain(text))
                        .flatten()
                        .or_else(|| careful(trim(text)))
                        .ok_or(row)?,
                    _ => return Err(row),
                });
            }
        }
        for blank in &self.blank_numbers {
            numbers.iter_mut().filter(|number| **number == *blank).for_each(|number| *number = f64::NAN);
        }
        Ok(numbers)
    }

    /// The number in `text`, if the rest of its column could not change it.
    pub fn sure_number(&self, text: &str) -> Option<f64> {
        let (mark, is_guess) = self.mark_for(text, None);
        number::read(text, mark).filter(|_| !is_guess || !text.contains([',', '.']))
    }

    /// The likeliest number in `text`.
    pub fn likely_number(&self, text: &str) -> Option<f64> {
        let (mark, _) = self.mark_for(text, None);
        number::read(text, mark).or_else(|| number::parse(text).any())
    }
}
