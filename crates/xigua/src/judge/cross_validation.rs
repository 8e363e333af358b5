//! Judging a learner by rows that it did not learn from.

use std::time::Instant;

use rayon::prelude::*;
use xigua_core::{Dataset, Prediction, Row, Summary, Value};

use super::evaluation::{Evaluation, Outcome, outcomes};
use crate::learn::Trainer;
use crate::learner::Plan;
use crate::sampling::{Folds, standard_error};
use crate::{Error, Extras, Learner};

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
        let trees = folds.count * Trainer::trees(&plan, data, rows.len() - rows.len() / folds.count);
        Trainer::with(data, extras, trees, |trainer| CrossValidation::of(trainer, &plan, &folds))
    }
}

pub(super) fn deal<'a>(data: &Dataset, rows: &'a [Row], folds: usize, seed: u64) -> Result<Folds<'a>, Error> {
    match rows.len() {
        _ if folds < 2 => Err(Error::OutOfRange { setting: "--folds", range: "2 or more", value: folds as f64 }),
        0 => Err(Error::NoRows),
        1 => Err(Error::TooFewRows { rows: 1, remedy: "cross-validation needs two at least" }),
        _ => Ok(Folds::new(data, rows, folds, seed)),
    }
}

impl CrossValidation {
    pub(super) fn of(trainer: &Trainer, plan: &Plan, folds: &Folds) -> Result<Self, Error> {
        let (data, start) = (trainer.data, Instant::now());
        let judge = |fold| {
            let parts = folds.parts(fold);
            let model = trainer.learn(plan, &parts.training, None)?.model;
            Ok((outcomes(&model, data, &parts.held_out), model.tree().leaves()))
        };
        let judged = (0..folds.count).into_par_iter().map(judge).collect::<Result<Vec<_>, Error>>()?;
        let seconds = start.elapsed().as_secs_f64() / folds.count as f64;
        let (by_fold, leaves): (Vec<Vec<Outcome>>, Vec<usize>) = judged.into_iter().unzip();

        let all = Summary::of(data, &data.labelled_rows());
        let evaluation = Evaluation::of(data, &by_fold.concat(), all.prediction())?;
        // The score is 1 less the mean loss, for numbers in units of their variance.
        let unit = if all.classes().is_empty() { all.errors() / all.weight } else { 1.0 };
        let losses: Vec<f64> = by_fold.iter().map(|outcomes| mean_loss(data, outcomes)).collect();
        let error = if unit > 0.0 { standard_error(losses.into_iter()) / unit } else { 0.0 };
        let leaves = leaves.iter().sum::<usize>() as f64 / folds.count as f64;
        Ok(Self { folds: folds.count, score: evaluation.score(), error, leaves, seconds, evaluation })
    }
}

/// The error rate, or the mean squared error.
fn mean_loss(data: &Dataset, outcomes: &[Outcome]) -> f64 {
    let loss = |outcome: &Outcome| match (data.target().get(outcome.row.index as usize), outcome.prediction) {
        (Value::Number(target), Prediction::Number(number)) => (target - number).powi(2),
        (Value::Category(actual), Prediction::Class(predicted)) => f64::from(actual != predicted),
        _ => 1.0,
    };
    let weight: f64 = outcomes.iter().map(|outcome| outcome.row.weight).sum();
    outcomes.iter().map(|outcome| outcome.row.weight * loss(outcome)).sum::<f64>() / weight
}
