//! Fitting a learner to a table, and all that comes of it.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use xigua_core::working::{Detail, Working};
use xigua_core::{Dataset, Measured, Model, Record, Row};

use super::{Stump, Trainer};
use crate::judge::{evaluate_rows, score_of};
use crate::{CrossValidation, Error, Evaluation, Learner};

/// What a fit can be given besides its table.
#[derive(Clone, Copy, Default)]
pub struct Extras<'a> {
    /// Rows to score the tree on, and to prune it against if the pruning needs any. They are matched by name.
    pub validation: Option<&'a Dataset>,
    /// Keep the working of the grower and the pruners, in this detail.
    pub working: Option<Detail>,
    /// Called, from any thread, with each further share of the work that is done. The shares add up to about 1.
    pub progress: Option<&'a (dyn Fn(f64) + Sync)>,
}

/// A model, and how its training went.
#[derive(Debug, Clone)]
pub struct Fit {
    /// The finished tree.
    pub model: Model,
    /// How many rows it was grown on.
    pub rows: usize,
    /// Its leaves before pruning.
    pub grown_leaves: usize,
    /// How it does on the validation rows, if there are any.
    pub validation: Option<Validation>,
    /// The alpha of cost-complexity pruning, given or chosen.
    pub alpha: Option<f64>,
    /// Why it is a single leaf, if it is.
    pub stump: Option<Stump>,
    /// Every decision, if [`Extras::working`] asked.
    pub working: Option<Working>,
    /// The rows that it was grown on, if some were held out.
    pub(super) training: Option<Vec<Row>>,
}

/// A tree's accuracy, or R², on validation rows.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Validation {
    /// How many there are.
    pub rows: usize,
    /// Whether they were set aside from the training table.
    pub held_out: bool,
    /// Whether the pruning looked at them, so that `after` flatters the tree a little.
    pub pruned_against: bool,
    /// The score of the tree as grown.
    pub before: f64,
    /// The score of the finished tree.
    pub after: f64,
    /// All figures for the finished tree.
    #[serde(skip)]
    pub evaluation: Evaluation,
}

impl Validation {
    pub(super) fn of(
        model: &Model,
        data: &Dataset,
        rows: &[Row],
        before: f64,
        held_out: bool,
        pruned_against: bool,
    ) -> Result<Self, Error> {
        let evaluation = evaluate_rows(model, data, rows)?;
        Ok(Self { rows: rows.len(), held_out, pruned_against, before, after: evaluation.score(), evaluation })
    }
}

impl Learner {
    /// Learns a tree from the rows of `data` that have a target.
    pub fn fit(&self, data: &Dataset) -> Result<Model, Error> {
        Ok(self.fit_with(data, &Extras::default())?.model)
    }

    /// The same, with validation rows, the working or progress reports, and with all that is known of the training.
    pub fn fit_with(&self, data: &Dataset, extras: &Extras) -> Result<Fit, Error> {
        let plan = self.plan(data.schema().task())?;
        let rows = data.labelled_rows();
        let trees = Trainer::trees(&plan, data, rows.len());
        Trainer::with(data, extras, trees, |trainer| trainer.learn(&plan, &rows, extras.working))
    }
}

impl Fit {
    /// The accuracy, or R², on the rows of `data` that the tree was grown on. It says little about new rows.
    pub fn train_score(&self, data: &Dataset) -> Result<f64, Error> {
        Ok(self.timed_train_score(data)?.0)
    }

    /// The same, and how long it took to predict all rows of `data`.
    pub fn timed_train_score(&self, data: &Dataset) -> Result<(f64, Duration), Error> {
        let (data, start) = (data.aligned(self.model.schema())?, Instant::now());
        let (predictions, time) = (self.model.predict(&data)?.rows, start.elapsed());
        Ok((score_of(&predictions, &data, &self.training_rows(&data)), time))
    }

    /// Puts the most honest confusion matrix that there is in the model's record: that of `folds`, else that of the
    /// validation rows, else that of the training rows in `data`.
    pub fn with_confusion(self, data: &Dataset, folds: Option<&CrossValidation>) -> Result<Self, Error> {
        let confusion = match (folds, &self.validation) {
            _ if self.model.schema().classes().is_empty() => None,
            (Some(folds), _) => folds.evaluation.confusion(Measured::CrossValidation),
            (None, Some(validation)) => validation.evaluation.confusion(Measured::Validation),
            (None, None) => {
                let aligned = data.aligned(self.model.schema())?;
                evaluate_rows(&self.model, &aligned, &self.training_rows(data))?.confusion(Measured::Training)
            }
        };
        let record = Record { confusion, ..self.model.record().clone() };
        Ok(Self { model: self.model.with_record(record), ..self })
    }

    fn training_rows(&self, data: &Dataset) -> Cow<'_, [Row]> {
        match &self.training {
            Some(rows) if rows.last().is_some_and(|last| (last.index as usize) < data.len()) => Cow::Borrowed(rows),
            _ => Cow::Owned(data.labelled_rows()),
        }
    }
}
