//! Giving every column of a training table its type.

use std::collections::HashMap;

use rayon::prelude::*;
use xigua_core::{Column, Kind, Notation, Task, Value, Values};

use super::assignment::Assignment;
use crate::cells::Declared;
use crate::cells::fast::ParseAs;
use crate::columns::{Conventions, Dictionary, Flaw, Gathered, Inferred, categories, gather, infer};
use crate::literal::number;
use crate::table::Table;
use crate::{Expected, Notice, Problem, Role, names};

/// A target of whole numbers with more distinct values than this is an amount.
const MOST_CLASSES: usize = 20;

/// The typed columns of the rows that have a target.
pub struct Typed<'a> {
    pub table: &'a Table,
    pub assignment: &'a Assignment,
    conventions: &'a Conventions,
    pub columns: Vec<Inferred>,
    /// The position in the table of each row, if some were left out.
    pub rows: Option<Vec<usize>>,
    pub notices: Vec<Notice>,
    pub encoding: Option<&'static str>,
}

impl<'a> Typed<'a> {
    pub fn new(table: &'a Table, assignment: &'a Assignment, conventions: &'a Conventions) -> Result<Self, Problem> {
        let empty =
            Self { table, assignment, conventions, columns: vec![], rows: None, notices: vec![], encoding: None };
        let wants: Vec<_> = (0..table.width()).into_par_iter().with_min_len(256).map(|at| empty.want(at)).collect();
        let (mut columns, scan) = gather(table, &wants, conventions)?;
        let (mut notices, mut rows) = (scan.notices(), None);

        let keep = empty.has_target(&columns[assignment.target]);
        let (column, left_out) = (table.names[assignment.target].clone(), keep.iter().filter(|keep| !**keep).count());
        if left_out == keep.len() {
            return Err(if keep.is_empty() { Problem::NoRows } else { Problem::NoTargets(column) });
        } else if left_out > 0 {
            columns = columns.into_par_iter().map(|column| column.retain(&keep)).collect();
            rows = Some((0..keep.len()).filter(|&row| keep[row]).collect());
            notices.push(Notice::NoTarget { column, rows: left_out });
        }
        let columns = columns.into_par_iter().enumerate().map(|(column, cells)| empty.typed(column, cells)).collect();
        Ok(Self { columns, rows, notices, encoding: scan.encoding(), ..empty })
    }

    /// Refuses the first cell of the `used` columns, of which the last is the target, that is not of its kind.
    pub fn refuse_flaws(&self, used: &[usize]) -> Result<(), Problem> {
        let flaws = used.iter().filter_map(|&column| Some((column, self.columns[column].flaw.as_ref()?)));
        if let Some((column, Flaw { row, text, notation })) = flaws.min_by_key(|(_, flaw)| flaw.row) {
            let role = if used.last() == Some(&column) { Role::Target } else { Role::Feature };
            return Err(self.bad_cell((*row, column), text.clone(), (*notation).into(), Some(role)));
        }
        self.checked_numbers(used[used.len() - 1], f64::is_finite, Expected::Amounts).map(drop)
    }

    pub fn weights(&self, column: usize) -> Result<Vec<f64>, Problem> {
        Ok(self.checked_numbers(column, number::is_weight, Expected::Weights)?.to_vec())
    }

    pub fn times(&self, column: usize) -> Result<Vec<f64>, Problem> {
        Ok(self.checked_numbers(column, f64::is_finite, Expected::Order)?.to_vec())
    }

    /// A code for each row. Nothing says that two blanks belong together, so each is a group of its own.
    pub fn groups(&self, column: usize) -> Vec<u32> {
        let (values, mut codes) = (&self.columns[column].column.values, HashMap::new());
        let code = |row| {
            let key = match values.get(row) {
                Value::Missing => Err(row),
                Value::Number(number) => Ok((number + 0.0).to_bits()),
                Value::Category(code) => Ok(code.into()),
            };
            let next = codes.len() as u32;
            *codes.entry(key).or_insert(next)
        };
        (0..values.len()).map(code).collect()
    }

    /// The numbers of a column, if all are allowed; none for categories.
    fn checked_numbers(&self, at: usize, allow: fn(f64) -> bool, kind: Expected) -> Result<&[f64], Problem> {
        if let Some(flaw) = &self.columns[at].flaw {
            return Err(self.bad_cell((flaw.row, at), flaw.text.clone(), kind, None));
        }
        let Values::Numbers(numbers) = &self.columns[at].column.values else { return Ok(&[]) };
        let Some(row) = numbers.iter().position(|number| !allow(*number)) else { return Ok(numbers) };
        let text = if numbers[row].is_nan() { String::new() } else { Notation::Number.write(numbers[row]) };
        Err(self.bad_cell((row, at), text, kind, None))
    }

    fn bad_cell(&self, at: (usize, usize), text: String, expected: Expected, role: Option<Role>) -> Problem {
        match self.table.place(self.rows.as_ref().map_or(at.0, |rows| rows[at.0]), at.1) {
            Ok(place) => Problem::BadCell { place, column: self.table.names[at.1].clone(), text, expected, role },
            Err(problem) => problem,
        }
    }

    fn is_target(&self, column: usize) -> bool {
        column == self.assignment.target
    }

    /// Whether the user or the file says that the column is categories.
    fn is_categorical(&self, column: usize) -> bool {
        let is_declared = matches!(self.table.declared[column], Declared::Categories(_));
        match self.assignment.task.filter(|_| self.is_target(column)) {
            Some(task) => task == Task::Classification,
            None => self.assignment.is_categorical[column] || (is_declared && !self.assignment.needs_numbers(column)),
        }
    }

    /// Numbers if the first rows hold only those, unless the text is needed to name classes or long ids.
    fn want(&self, column: usize) -> ParseAs {
        let sample = self.conventions.numbers(&self.table.sample, column, |text| self.conventions.sure_number(text));
        let Some(numbers) = sample.ok().filter(|_| !self.is_categorical(column)) else { return ParseAs::Text };
        let may_be_classes = self.is_target(column) && !numbers.iter().any(|number| number.fract().abs() > 0.0);
        if may_be_classes || numbers.iter().any(|number| number.abs() >= 1e15) {
            ParseAs::Text
        } else {
            ParseAs::Numbers
        }
    }

    fn has_target(&self, target: &Gathered) -> Vec<bool> {
        match target {
            Gathered::Nothing => Vec::new(),
            Gathered::Numbers(numbers) => numbers.iter().map(|number| !number.is_nan()).collect(),
            Gathered::Dictionary(words) => {
                // The words are typed once on their own, so that a blank here is just what it will be later.
                let blanks =
                    self.typed(self.assignment.target, Gathered::Dictionary(Box::new(words.each_once()))).column.values;
                words.spread(&(0..blanks.len()).map(|code| blanks.get(code) != Value::Missing).collect::<Vec<_>>())
            }
        }
    }

    fn typed(&self, column: usize, cells: Gathered) -> Inferred {
        let (name, is_target) = (&self.table.names[column], self.is_target(column));
        let words = match cells {
            Gathered::Nothing => Dictionary::default(),
            Gathered::Numbers(numbers) => return Column::numbers(name, numbers).into(),
            Gathered::Dictionary(words) => *words,
        };
        // The digits of a long id would not all fit a number.
        let is_long_id = !is_target
            && names::is_id(name)
            && words.texts().any(|text| text.len() > 15 && text.bytes().all(|byte| byte.is_ascii_digit()));
        if self.is_categorical(column) || is_long_id {
            let listed =
                if let Declared::Categories(listed) = &self.table.declared[column] { &listed[..] } else { &[] };
            return categories(name, words, listed, is_target, self.conventions);
        }
        let is_amount = (is_target && self.assignment.task.is_some()) || self.assignment.needs_numbers(column);
        let is_numeric = is_amount || self.table.declared[column] == Declared::Numbers;
        let spare = (is_target && !is_amount).then(|| words.clone());
        let inferred = infer(name, words, is_numeric, is_target, self.conventions);
        match spare {
            Some(words) if inferred.column.field.kind == Kind::Numeric(Notation::Number) => {
                self.choose_task(inferred, words)
            }
            _ => inferred,
        }
    }

    /// A numeric target is an amount if it has fractions or many distinct values, and else is classes.
    fn choose_task(&self, amounts: Inferred, words: Dictionary) -> Inferred {
        let Values::Numbers(numbers) = &amounts.column.values else { return amounts };
        if numbers.iter().any(|number| number.fract().abs() > 0.0) {
            return amounts;
        }
        let (column, rows) = (amounts.column.field.name.clone(), numbers.len());
        let classes = categories(&column, words, &[], true, self.conventions);
        let distinct = classes.column.field.categories().len();
        let is_amount = distinct > MOST_CLASSES || (distinct > 5 && distinct * 2 > rows);
        let (mut inferred, chosen) =
            if is_amount { (amounts, Task::Regression) } else { (classes, Task::Classification) };
        let is_doubtful = (6..=2 * MOST_CLASSES).contains(&distinct);
        inferred.notices.extend(is_doubtful.then_some(Notice::Task { column, distinct, chosen }));
        inferred
    }
}
