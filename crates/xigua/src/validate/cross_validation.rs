//! Judging a learner by rows that it did not learn from.

use std::time::Instant;

use rayon::prelude::*;
use xigua_core::messages::message;
use xigua_core::{Dataset, Loss, Measured, Model, Row, Score, Tree};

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
    /// The mean cost of a row, if costs were given.
    pub cost: Option<f64>,
    /// Its standard error.
    pub cost_error: Option<f64>,
    /// The mean number of leaves.
    pub leaves: f64,
    /// The time taken, for each fold.
    pub seconds: f64,
    /// All figures, over all rows.
    pub evaluation: Evaluation,
}

impl Learner {
    /// Learns a tree without each of `folds` folds in turn, and judges it by that fold. Everything that the learner
    /// chooses, it chooses again without the fold. With fewer rows than folds, each row is a fold.
    ///
    /// Folds are stratified, keep [groups](Dataset::with_groups) whole, follow [times](Dataset::with_times), and divide
    /// rows with whole weights as if they were written out.
    pub fn cross_validate(&self, data: &Dataset, folds: usize, extras: &Extras) -> Result<CrossValidation, Error> {
        let (plan, rows) = (self.plan(data)?, data.labelled_rows());
        let folds = deal(data, &rows, folds, self.seed)?;
        let trees = folds.count * trees(&plan, data, &folds.parts(0).training);
        Table::with(data, extras, trees, |table| CrossValidation::of(table, &plan, &folds))
    }
}

pub(super) fn deal<'a>(data: &Dataset, rows: &'a [Row], folds: usize, seed: u64) -> Result<Folds<'a>, Error> {
    match Folds::new(data, rows, folds.max(1), seed) {
        _ if folds < 2 => Err(Error::Setting(message!("folds-out-of-range", value = folds))),
        _ if rows.is_empty() => Err(Error::NoRows),
        Folds { count: 0, .. } => Err(Error::too_few(data, rows)),
        folds => Ok(folds),
    }
}

impl CrossValidation {
    pub(super) fn of(table: &Table, plan: &Plan, folds: &Folds) -> Result<Self, Error> {
        let (data, start) = (table.data, Instant::now());
        let guessing = plan.guessing(data, &data.labelled_rows())?;
        let judge = |fold| {
            let parts = folds.parts(fold);
            let model = learn(table, plan, &parts.training, None)?.model;
            Ok((outcomes(&model, guessing.positive(), data, &parts.held_out)?, model.tree().leaves()))
        };
        let judged = (0..folds.count).into_par_iter().map(judge).collect::<Result<Vec<_>, Error>>()?;
        let seconds = start.elapsed().as_secs_f64() / folds.count as f64;
        let (by_fold, leaves): (Vec<_>, Vec<usize>) = judged.into_iter().unzip();
        let leaves = leaves.iter().sum::<usize>() as f64 / folds.count as f64;
        Self::pooled(&guessing, data, &by_fold, leaves, seconds)
    }

    /// From what was said of each fold. `guessing` is the single leaf of all rows.
    pub(crate) fn pooled(
        guessing: &Model,
        data: &Dataset,
        by_fold: &[Vec<Outcome>],
        leaves: f64,
        seconds: f64,
    ) -> Result<Self, Error> {
        let evaluation = Evaluation::of(guessing, data, &by_fold.concat())?;
        let error_of = |loss: &Loss| {
            let of_fold = |fold: &Vec<Outcome>| mean_loss(loss, data, fold.iter().map(|one| (one.row, one.prediction)));
            standard_error(Vec::from_iter(by_fold.iter().map(of_fold)).into_iter()) * loss.unit()
        };
        // The score is 1 less the mean loss, for numbers in units of their variance.
        let all = &guessing.tree().nodes()[Tree::ROOT].summary;
        let unit = if all.classes().is_empty() { all.errors() / all.weight } else { 1.0 };
        let error = if unit > 0.0 { error_of(&Loss::of_task(data.schema().task())) / unit } else { 0.0 };
        let cost = evaluation.summary(Measured::CrossValidation).cost;
        let cost_error = cost.map(|_| error_of(guessing.loss()));
        Ok(Self {
            folds: by_fold.len(),
            score: evaluation.score(),
            error,
            cost,
            cost_error,
            leaves,
            seconds,
            evaluation,
        })
    }

    /// The main figures, as a model's record holds them.
    pub fn summary(&self) -> Score {
        Score { folds: Some(self.folds), error: Some(self.error), ..self.evaluation.summary(Measured::CrossValidation) }
    }
}
