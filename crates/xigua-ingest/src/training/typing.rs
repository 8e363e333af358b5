//! Giving every column of a training table its type.

use rayon::prelude::*;
use xigua_core::{Column, Kind, Notation, Task, Value, Values};

use super::assignment::Assignment;
use crate::cells::Declared;
use crate::columns::{Flaw, Gathered, Inferred, Reading, Want, Words, categories, gather, infer};
use crate::table::{Table, names};
use crate::{Notice, Problem};

/// A target of whole numbers with more distinct values than this is an amount.
const MOST_CLASSES: usize = 20;

/// The typed columns of the rows that have a target.
pub struct Typed {
    pub columns: Vec<Inferred>,
    /// The position in the table of each row, if some were left out.
    pub rows: Option<Vec<usize>>,
    pub notices: Vec<Notice>,
    pub encoding: Option<&'static str>,
}

impl Typed {
    pub fn new(table: &Table, assignment: &Assignment, reading: &Reading) -> Result<Self, Problem> {
        let typist = Typist { table, assignment, reading };
        let wants: Vec<Want> =
            (0..table.width()).into_par_iter().with_min_len(256).map(|column| typist.want(column)).collect();
        let (mut columns, scan) = gather(table, &wants, reading)?;
        let (mut notices, mut rows) = (scan.notices(), None);

        let keep = typist.has_target(&columns[assignment.target]);
        let (column, left_out) = (table.names[assignment.target].clone(), keep.iter().filter(|keep| !**keep).count());
        if left_out == keep.len() {
            return Err(if keep.is_empty() { Problem::NoRows } else { Problem::NoTargets(column) });
        } else if left_out > 0 {
            columns = columns.into_par_iter().map(|column| column.retain(&keep)).collect();
            rows = Some((0..keep.len()).filter(|&row| keep[row]).collect());
            notices.push(Notice::NoTarget { column, rows: left_out });
        }
        let columns = columns.into_par_iter().enumerate().map(|(column, cells)| typist.typed(column, cells)).collect();
        Ok(Self { columns, rows, notices, encoding: scan.encoding() })
    }

    /// Refuses the first cell of the `used` columns, of which the last is the target, that is not of its kind.
    pub fn refuse_flaws(&self, table: &Table, used: &[usize]) -> Result<(), Problem> {
        let flaws = used.iter().filter_map(|&column| Some((column, self.columns[column].flaw.as_ref()?)));
        if let Some((column, Flaw { row, text, notation })) = flaws.min_by_key(|(_, flaw)| flaw.row) {
            let remedy = match notation {
                Notation::Number if used.last() == Some(&column) => {
                    "correct it, name it as a blank with --na, or learn classes with --task classification"
                }
                Notation::Number => {
                    "correct it, name it as a blank with --na, or read the column as categories with --categorical"
                }
                _ => "correct it, or pass --dates for the order of day and month, --na for a blank, or --categorical",
            };
            return Err(self.bad_cell(table, *row, column, text.clone(), crate::error::kind_of(*notation), remedy));
        }
        let target = used[used.len() - 1];
        self.refuse_numbers(table, target, f64::is_finite, "amounts to predict", "correct it, or leave it blank")
            .map(drop)
    }

    pub fn weights(&self, table: &Table, column: usize) -> Result<Vec<f64>, Problem> {
        const REMEDY: &str = "give every row a finite weight of zero or more";
        if let Some(flaw) = &self.columns[column].flaw {
            return Err(self.bad_cell(table, flaw.row, column, flaw.text.clone(), "weights", REMEDY));
        }
        Ok(self
            .refuse_numbers(table, column, |weight| weight.is_finite() && weight >= 0.0, "weights", REMEDY)?
            .to_vec())
    }

    /// The numbers of a column, if all are allowed; none for categories.
    fn refuse_numbers(
        &self,
        table: &Table,
        column: usize,
        is_allowed: fn(f64) -> bool,
        kind: &'static str,
        remedy: &'static str,
    ) -> Result<&[f64], Problem> {
        let Values::Numbers(numbers) = &self.columns[column].column.values else { return Ok(&[]) };
        let Some(row) = numbers.iter().position(|number| !is_allowed(*number)) else { return Ok(numbers) };
        let text = if numbers[row].is_nan() { String::new() } else { Notation::Number.write(numbers[row]) };
        Err(self.bad_cell(table, row, column, text, kind, remedy))
    }

    fn bad_cell(
        &self,
        table: &Table,
        row: usize,
        column: usize,
        text: String,
        kind: &'static str,
        remedy: &'static str,
    ) -> Problem {
        match table.place(self.rows.as_ref().map_or(row, |rows| rows[row]), column) {
            Ok(place) => Problem::BadCell { place, column: table.names[column].clone(), text, kind, remedy },
            Err(problem) => problem,
        }
    }
}

struct Typist<'a> {
    table: &'a Table,
    assignment: &'a Assignment,
    reading: &'a Reading,
}

impl Typist<'_> {
    fn is_target(&self, column: usize) -> bool {
        column == self.assignment.target
    }

    /// Whether the user or the file says that the column is categories.
    fn is_categorical(&self, column: usize) -> bool {
        let is_declared = matches!(self.table.declared[column], Declared::Categories(_));
        match self.assignment.task.filter(|_| self.is_target(column)) {
            Some(task) => task == Task::Classification,
            None => self.assignment.is_categorical[column] || (is_declared && Some(column) != self.assignment.weights),
        }
    }

    /// Numbers where the first rows hold only those, and how they are written will not be needed.
    fn want(&self, column: usize) -> Want {
        let sample = self.reading.numbers(&self.table.sample, column, |text| self.reading.sure_number(text));
        let Some(numbers) = sample.ok().filter(|_| !self.is_categorical(column)) else { return Want::Words };
        let may_be_classes = self.is_target(column) && !numbers.iter().any(|number| number.fract().abs() > 0.0);
        if may_be_classes || numbers.iter().any(|number| number.abs() >= 1e15) { Want::Words } else { Want::Numbers }
    }

    fn has_target(&self, target: &Gathered) -> Vec<bool> {
        match target {
            Gathered::Nothing => Vec::new(),
            Gathered::Numbers(numbers) => numbers.iter().map(|number| !number.is_nan()).collect(),
            Gathered::Words(words) => {
                // The words are typed once on their own, so that a blank here is just what it will be later.
                let blanks =
                    self.typed(self.assignment.target, Gathered::Words(Box::new(words.each_once()))).column.values;
                words.spread(&(0..blanks.len()).map(|code| blanks.get(code) != Value::Missing).collect::<Vec<_>>())
            }
        }
    }

    fn typed(&self, column: usize, cells: Gathered) -> Inferred {
        let (name, is_target) = (&self.table.names[column], self.is_target(column));
        let words = match cells {
            Gathered::Nothing => Words::default(),
            Gathered::Numbers(numbers) => return Column::numbers(name, numbers).into(),
            Gathered::Words(words) => *words,
        };
        // The digits of a long id would not all fit a number.
        let is_long_id = !is_target
            && names::is_id(name)
            && words.texts().any(|text| text.len() > 15 && text.bytes().all(|byte| byte.is_ascii_digit()));
        if self.is_categorical(column) || is_long_id {
            let listed =
                if let Declared::Categories(listed) = &self.table.declared[column] { &listed[..] } else { &[] };
            return categories(name, words, listed, is_target, self.reading);
        }
        let is_amount = (is_target && self.assignment.task.is_some()) || Some(column) == self.assignment.weights;
        let is_numeric = is_amount || self.table.declared[column] == Declared::Numbers;
        let spare = (is_target && !is_amount).then(|| words.clone());
        let inferred = infer(name, words, is_numeric, is_target, self.reading);
        match spare {
            Some(words) if inferred.column.field.kind == Kind::Numeric(Notation::Number) => {
                self.choose_task(inferred, words)
            }
            _ => inferred,
        }
    }

    /// A numeric target is an amount if it has fractions or many distinct values, and else is classes.
    fn choose_task(&self, amounts: Inferred, words: Words) -> Inferred {
        let Values::Numbers(numbers) = &amounts.column.values else { return amounts };
        if numbers.iter().any(|number| number.fract().abs() > 0.0) {
            return amounts;
        }
        let (column, rows) = (amounts.column.field.name.clone(), numbers.len());
        let classes = categories(&column, words, &[], true, self.reading);
        let distinct = classes.column.field.categories().len();
        let is_amount = distinct > MOST_CLASSES || (distinct > 5 && distinct * 2 > rows);
        let (mut inferred, chosen) =
            if is_amount { (amounts, Task::Regression) } else { (classes, Task::Classification) };
        let is_doubtful = (6..=2 * MOST_CLASSES).contains(&distinct);
        inferred.notices.extend(is_doubtful.then_some(Notice::Task { column, distinct, chosen }));
        inferred
    }
}
