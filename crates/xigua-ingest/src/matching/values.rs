//! Reading cells as the values of a field that is already known.

use xigua_core::spelling::{DayOrder, Lookup, trim};
use xigua_core::{Field, Kind, Notation, Schema, Spelling, Value, Values};

use super::matcher::field;
use crate::columns::{Reading, Words, number_name};
use crate::error::{excerpt, kind_of};
use crate::literal::moment;
use crate::table::Block;

/// An answer that is not of its field's kind.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, and {text:?} is not one")]
pub struct BadAnswer {
    text: String,
    expected: &'static str,
}

/// Reads one typed-in answer as a cell of `field` would be read. An unknown category is [`Values::UNSEEN`].
///
/// ```
/// use xigua_core::{Column, Spelling, Value};
///
/// let sugar = Column::numbers("sugar", []).field;
/// assert_eq!(xigua_ingest::read_answer(" 45% ", &sugar, &Spelling::default()), Ok(Value::Number(0.45)));
/// assert_eq!(xigua_ingest::read_answer("?", &sugar, &Spelling::default()), Ok(Value::Missing));
/// ```
pub fn read_answer(text: &str, field: &Field, spelling: &Spelling) -> Result<Value, BadAnswer> {
    let mut reading = Reading::bare(spelling.clone());
    reading.spelling.day_order = moment::Readings::of(trim(text)).and_then(|date| date.proof()).or(spelling.day_order);
    let notation = if let Kind::Numeric(notation) = field.kind { notation } else { Notation::Number };
    FieldReader::new(field, &reading)
        .value(text)
        .ok_or_else(|| BadAnswer { text: excerpt(trim(text)), expected: kind_of(notation) })
}

/// Reads the cells of one field.
pub struct FieldReader<'a> {
    pub field: &'a Field,
    reading: &'a Reading,
    lookup: Lookup<'a>,
    is_target: bool,
}

impl<'a> FieldReader<'a> {
    fn new(field: &'a Field, reading: &'a Reading) -> Self {
        Self { field, reading, lookup: Lookup::new(field, &reading.spelling), is_target: false }
    }

    /// The reader of a schema's field, with the target after the features.
    pub fn of(schema: &'a Schema, at: usize, reading: &'a Reading) -> Self {
        Self { is_target: at == schema.features.len(), ..Self::new(field(schema, at), reading) }
    }

    /// The value of a cell, unless it is not of the field's kind.
    pub fn value(&self, cell: &str) -> Option<Value> {
        Some(match self.field.kind {
            Kind::Categorical(_) => {
                Some(self.code(cell)).filter(|code| *code != Values::MISSING).map_or(Value::Missing, Value::Category)
            }
            Kind::Numeric(notation) => Some(self.number(cell, notation)?)
                .filter(|number| !number.is_nan())
                .map_or(Value::Missing, Value::Number),
        })
    }

    /// The values of a block's column, or else the first row that is not of the field's notation.
    pub fn column(&self, block: &Block, column: usize) -> Result<Values, (usize, Notation)> {
        match self.field.kind {
            Kind::Categorical(_) => {
                let words = Words::of(block, column);
                let table: Vec<u32> = words.texts().map(|text| self.code(text)).collect();
                Ok(Values::Categories(words.recoded(&table)))
            }
            Kind::Numeric(notation @ Notation::Number) => {
                let numbers = self.reading.numbers(block, column, |text| self.reading.likely_number(text));
                numbers.map(Values::Numbers).map_err(|row| (row, notation))
            }
            Kind::Numeric(notation) => {
                let words = Words::of(block, column);
                let read = |(code, text)| self.number(text, notation).ok_or_else(|| (words.first_row(code), notation));
                let table: Vec<f64> = words.texts().enumerate().map(read).collect::<Result<_, _>>()?;
                Ok(Values::Numbers(words.spread(&table)))
            }
        }
    }

    fn code(&self, cell: &str) -> u32 {
        let known = |text: &str| Some(self.lookup.code(text)).filter(|code| *code != Values::UNSEEN);
        // C4.5's files may end each row with a full stop.
        let class = || known(trim(cell).strip_suffix('.').filter(|_| self.is_target)?);
        known(cell).or_else(|| known(&number_name(trim(cell), self.reading)?)).or_else(class).unwrap_or(Values::UNSEEN)
    }

    fn number(&self, cell: &str, notation: Notation) -> Option<f64> {
        let text = trim(cell);
        if self.reading.is_blank_or_dash(text) {
            return Some(f64::NAN);
        } else if notation == Notation::Number {
            return self.reading.likely_number(text);
        }
        let readings =
            moment::Readings::of(text).filter(|found| found.is_time_of_day == (notation == Notation::Time))?;
        let moment = readings.under(self.reading.spelling.day_order.unwrap_or(DayOrder::MonthFirst))?;
        // A tree that knows only days must not part the morning of one from its afternoon.
        Some(if notation == Notation::Date { (moment / moment::DAY).floor() * moment::DAY } else { moment })
    }
}
