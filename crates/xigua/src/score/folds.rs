//! The scores of several folds, pooled.

use xigua_core::{Dataset, Loss, Measured, Model, Score, Tree};

use super::{Evaluation, Outcome, mean_loss};
use crate::Error;
use crate::sampling::standard_error;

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
    /// The time taken, for each fold; 0 for the folds of `auto`'s own search.
    pub seconds: f64,
    /// All figures, over all rows.
    pub evaluation: Evaluation,
}

impl CrossValidation {
    /// From what each fold's tree said of it, and that tree's leaves. `guessing` is the single leaf of all rows.
    pub(crate) fn pooled(guessing: &Model, data: &Dataset, judged: Vec<(Vec<Outcome>, usize)>) -> Result<Self, Error> {
        let (by_fold, leaves): (Vec<_>, Vec<usize>) = judged.into_iter().unzip();
        let (leaves, seconds) = (leaves.iter().sum::<usize>() as f64 / by_fold.len() as f64, 0.0);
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
