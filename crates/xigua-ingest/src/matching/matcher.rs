//! Pairing a model's fields with a table's columns, and reading blocks through that pairing.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use xigua_core::spelling::{DayOrder, fold, trim};
use xigua_core::{Dataset, Kind, Notation, Schema, Spelling, Value, Values};

use super::positions;
use super::values::{FieldReader, field};
use crate::cells::Cell;
use crate::cells::fast::ParseAs;
use crate::columns::{Conventions, Dictionary};
use crate::error::excerpt;
use crate::literal::{Candidates, datetime, number};
use crate::table::{Block, Scan, Table};
use crate::{Expected, Notice, Options, Problem, Source, names};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The target is read.
    Judging,
    /// The target is not, and every row is kept.
    Scoring,
}

/// Which column each field is read from.
pub struct Matcher {
    schema: Arc<Schema>,
    /// Fields, with the target after the features, and their columns.
    pairs: Vec<(usize, usize)>,
    conventions: Conventions,
    /// The column of the weights, and its name.
    pub weights: Option<(usize, String)>,
}

/// The cells of each pair.
pub struct Rows {
    count: usize,
    values: Vec<Values>,
    weights: Vec<f64>,
}

impl Rows {
    pub fn append(&mut self, other: Self) {
        self.count += other.count;
        self.weights.extend(other.weights);
        for pair in self.values.iter_mut().zip(other.values) {
            match pair {
                (Values::Numbers(numbers), Values::Numbers(more)) => numbers.extend(more),
                (Values::Categories(codes), Values::Categories(more)) => codes.extend(more),
                _ => unreachable!("a field is always read as its own kind"),
            }
        }
    }
}

impl Matcher {
    pub fn open(
        source: &Source,
        options: &Options,
        schema: &Arc<Schema>,
        needed: Option<&[usize]>,
        purpose: Purpose,
    ) -> Result<(Table, Self), Problem> {
        let mut table = open_table(source, options, schema, purpose)?;
        let features = schema.features.len();
        let mut fields: Vec<usize> = needed.map_or_else(|| (0..features).collect(), <[usize]>::to_vec);
        fields.retain(|&at| at < features);
        fields.extend((purpose == Purpose::Judging).then_some(features));
        fields.sort_unstable();
        fields.dedup();

        let blank_words = schema.spelling.blank_words.iter().chain(&options.blank_words).map(|word| trim(word).into());
        let spelling = Spelling { blank_words: blank_words.collect(), columns: Vec::new(), ..schema.spelling.clone() };
        let conventions = Conventions::new(&table, spelling, options.decimal);
        let columns = positions::find(&mut table, schema, &fields, &conventions)?;
        let mut matcher = Self {
            schema: schema.clone(),
            pairs: fields.into_iter().zip(columns).collect(),
            conventions,
            weights: None,
        };
        matcher.conventions.spelling.day_order = match options.day_order {
            None => matcher.day_order(&mut table)?,
            given => given,
        };
        matcher.doubt_decimal_mark(&mut table);
        Ok((table, matcher))
    }

    /// The order that the table's own dates prove, even if only its last does, or else that of training.
    fn day_order(&self, table: &mut Table) -> Result<Option<DayOrder>, Problem> {
        let is_dated = |at| matches!(field(&self.schema, at).kind, Kind::Numeric(Notation::Date | Notation::DateTime));
        let columns: Vec<usize> = self.pairs.iter().filter(|pair| is_dated(pair.0)).map(|pair| pair.1).collect();
        let find = |block: &Block, is_sought: fn(Candidates<DayOrder>) -> bool| {
            columns.iter().find_map(|&column| {
                let words = Dictionary::of(block, column);
                let mut dates = words.texts().filter_map(|text| Some((text, datetime::parse(trim(text))?)));
                dates.find(|(_, date)| is_sought(*date)).map(|(text, date)| (column, text.to_owned(), date.proof()))
            })
        };
        let proof = |block: &Block| find(block, |date| date.proof().is_some()).and_then(|found| found.2);
        let (known, remembered) = (proof(&table.sample), self.schema.spelling.day_order);
        let Some((column, text, _)) = find(&table.sample, Candidates::is_ambiguous).filter(|_| known.is_none()) else {
            return Ok(known.or(remembered));
        };
        let mut scan = Scan::of_all_text(table);
        while let Some(proofs) = scan.map_next(|block| Ok(proof(&block)))? {
            if let Some(order) = proofs.into_iter().flatten().next() {
                return Ok(Some(order));
            }
        }
        let chosen = remembered.unwrap_or(DayOrder::MonthFirst);
        table.notices.push(Notice::DayOrder { column: table.names[column].clone(), text, chosen });
        Ok(Some(chosen))
    }

    fn doubt_decimal_mark(&self, table: &mut Table) {
        let numeric =
            self.pairs.iter().filter(|pair| field(&self.schema, pair.0).kind == Kind::Numeric(Notation::Number));
        let doubt = numeric.take(200).find_map(|&(_, column)| {
            table.sample.column(column).map(|cell| cell.trimmed()).find_map(|text| {
                let (chosen, is_guess) = self.conventions.mark_for(&text, None);
                (is_guess && number::parse(&text).is_ambiguous()).then(|| Notice::DecimalMark {
                    column: table.names[column].clone(),
                    text: text.into(),
                    chosen,
                })
            })
        });
        table.notices.extend(doubt);
    }

    /// How each column is to be parsed; those that the model does not need are skipped.
    pub fn parse_as(&self, table: &Table) -> Vec<ParseAs> {
        let mut parse_as = vec![ParseAs::Skip; table.width()];
        for &(at, column) in &self.pairs {
            let is_number = field(&self.schema, at).kind == Kind::Numeric(Notation::Number);
            parse_as[column] = if is_number { self.conventions.parse_as(&table.sample, column) } else { ParseAs::Text };
        }
        self.weights.iter().for_each(|(column, _)| parse_as[*column] = ParseAs::Text);
        parse_as
    }

    /// A function that reads the cells of a block as the model's fields.
    pub fn reader(&self) -> impl Fn(&Block) -> Result<Rows, Problem> + Sync {
        let reader = |&(at, column)| (FieldReader::of(&self.schema, at, &self.conventions), column);
        let readers: Vec<_> = self.pairs.iter().map(reader).collect();
        move |block| {
            let values = readers.iter().map(|(reader, column)| reader.column(block, *column));
            let values: Vec<Values> = values.collect::<Result<_, _>>()?;
            Ok(Rows { count: block.len(), weights: self.read_weights(block, values.last())?, values })
        }
    }

    /// The weights of a block, if there are any. A row without a target needs none.
    fn read_weights(&self, block: &Block, target: Option<&Values>) -> Result<Vec<f64>, Problem> {
        let Some(((column, name), target)) = self.weights.as_ref().zip(target) else { return Ok(Vec::new()) };
        let weight = |(row, cell): (usize, Cell)| match self.conventions.likely_number(&cell.trimmed()) {
            _ if target.get(row) == Value::Missing => Ok(1.0),
            Some(weight) if number::is_weight(weight) => Ok(weight),
            _ => {
                let (place, text) = (block.place(row, *column), excerpt(&cell.trimmed()));
                Err(Problem::BadCell { place, column: name.clone(), text, expected: Expected::Weights, role: None })
            }
        };
        block.column(*column).enumerate().map(weight).collect()
    }

    pub fn no_rows(&self) -> Rows {
        Rows {
            count: 0,
            weights: Vec::new(),
            values: self.pairs.iter().map(|pair| Values::blank(field(&self.schema, pair.0), 0)).collect(),
        }
    }

    pub fn dataset(&self, rows: Rows) -> Result<Dataset, Problem> {
        let mut read = self.pairs.iter().map(|pair| pair.0).zip(rows.values).peekable();
        let mut values = |at| {
            read.next_if(|next| next.0 == at)
                .map_or_else(|| Values::blank(field(&self.schema, at), rows.count), |next| next.1)
        };
        let features = (0..self.schema.features.len()).map(&mut values).collect();
        let dataset = Dataset::from_values(self.schema.clone(), features, values(self.schema.features.len()))?;
        Ok(if self.weights.is_some() { dataset.with_weights(rows.weights)? } else { dataset })
    }
}

/// The model's names and categories help to find the header, even over a single row.
fn open_table(source: &Source, options: &Options, schema: &Schema, purpose: Purpose) -> Result<Table, Problem> {
    let fields = || schema.features.iter().chain([&schema.target]);
    let known = fields().map(|field| &field.name).chain(&schema.spelling.columns);
    let known: HashSet<String> = known.map(|name| names::loose(name)).filter(|name| !name.is_empty()).collect();
    let categories = LazyLock::new(|| {
        fields().flat_map(|field| field.categories().iter().take(1000)).map(|name| fold(name)).collect::<HashSet<_>>()
    });
    let hint = |text: &str| match known.contains(&names::loose(text)) {
        true if categories.contains(&fold(text)) || number::plain(text).is_some() => None,
        true => Some(true),
        false => categories.contains(&fold(text)).then_some(false),
    };
    Table::open(source, options, Some(&hint), purpose == Purpose::Scoring)
}
