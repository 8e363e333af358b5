//! Judging a learner by rows that it did not learn from.

use std::time::Instant;

use rayon::prelude::*;
use xigua_core::messages::message;
use xigua_core::{Dataset, Row, Summary};

use crate::fit::{Table, learn, trees};
use crate::sampling::{Folds, standard_error};
use crate::score::{Outcome, mean_loss, outcomes};
use crate::settings::Plan;
use crate::{Error, Evaluation, Extras, Learner};

/// How a learner does when each row is predicted by a tree that was learned without the row's fold.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct CrossValidation {
    /// How many folds there were.
    pub folds: usize,
    /// The accuracy, or R², over all rows.
    pub score: f64,
    /// Its standard error, from how the folds differ.
    pub error: f64,
    /// The mean number of leaves.
    pub leaves: f64,
    /// The time taken, for each fold.
    pub seconds: f64,
    /// All figures, over all rows.
    pub evaluation: Evaluation,
}

impl Learner {
    /// Learns a tree without each of `folds` stratified folds in turn, and judges it by that fold. Everything that
    /// the learner chooses, it chooses again without the fold. With fewer rows than folds, each row is a fold.
    pub fn cross_validate(&self, data: &Dataset, folds: usize, extras: &Extras) -> Result<CrossValidation, Error> {
        let plan = self.plan(data.schema().task())?;
        let rows = data.labelled_rows();
        let folds = deal(data, &rows, folds, self.seed)?;
        let trees = folds.count * trees(&plan, data, rows.len() - rows.len() / folds.count);
        Table::with(data, extras, trees, |table| CrossValidation::of(table, &plan, &folds))
    }
}

pub(super) fn deal<'a>(data: &Dataset, rows: &'a [Row], folds: usize, seed: u64) -> Result<Folds<'a>, Error> {
    match rows.len() {
        _ if folds < 2 => Err(Error::Setting(message!("folds-out-of-range", value = folds))),
        0 => Err(Error::NoRows),
        1 => Err(Error::TooFewRows(1)),
        _ => Ok(Folds::new(data, rows, folds, seed)),
    }
}

impl CrossValidation {
    pub(super) fn of(table: &Table, plan: &Plan, folds: &Folds) -> Result<Self, Error> {
        let (data, start) = (table.data, Instant::now());
        let judge = |fold| {
            let parts = folds.parts(fold);
            let model = learn(table, plan, &parts.training, None)?.model;
            Ok((outcomes(&model, data, &parts.held_out)?, model.tree().leaves()))
        };
        let judged = (0..folds.count).into_par_iter().map(judge).collect::<Result<Vec<_>, Error>>()?;
        let seconds = start.elapsed().as_secs_f64() / folds.count as f64;
        let (by_fold, leaves): (Vec<Vec<Outcome>>, Vec<usize>) = judged.into_iter().unzip();

        let all = Summary::of(data, &data.labelled_rows());
        let evaluation = Evaluation::of(data, &by_fold.concat(), all.prediction())?;
        // The score is 1 less the mean loss, for numbers in units of their variance.
        let unit = if all.classes().is_empty() { all.errors() / all.weight } else { 1.0 };
        let loss_of =
            |fold: &Vec<Outcome>| mean_loss(&plan.loss, data, fold.iter().map(|one| (one.row, one.prediction)));
        let losses: Vec<f64> = by_fold.iter().map(loss_of).collect();
        let error = if unit > 0.0 { standard_error(losses.into_iter()) / unit } else { 0.0 };
        let leaves = leaves.iter().sum::<usize>() as f64 / folds.count as f64;
        Ok(Self { folds: folds.count, score: evaluation.score(), error, leaves, seconds, evaluation })
    }
}
