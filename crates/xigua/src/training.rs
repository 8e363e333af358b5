//! The whole of `train`: a fit, its scores, and a record that holds all that a report needs.

use std::time::Instant;

use xigua_core::{Dataset, Measured, Record};

use crate::score::evaluate_rows;
use crate::{CrossValidation, Error, Evaluation, Extras, Fit, Learner};

/// A fit that has been scored.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Trained {
    /// The model, and how its training went.
    pub fit: Fit,
    /// How it does on the rows that it learned from, which says little about new ones.
    pub training: Evaluation,
    /// How its learner does in cross-validation, if that was asked for.
    pub cross_validation: Option<CrossValidation>,
    /// How long it took.
    pub seconds: Seconds,
}

/// The time that the parts of a training took.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Seconds {
    /// From the typed columns to the finished tree, every search included.
    pub fit: f64,
    /// To predict all rows of the table.
    pub predict: f64,
}

impl Learner {
    /// Fits, scores the tree, and cross-validates the learner if `folds` are given. The model's record gets the most
    /// honest confusion matrix that there is: that of the folds, else of the validation rows, else of training.
    pub fn train(&self, data: &Dataset, folds: Option<usize>, extras: &Extras) -> Result<Trained, Error> {
        let fits = folds.unwrap_or(0) as f64 + 1.0;
        let report = |part: f64| move |share: f64| extras.progress.iter().for_each(|report| report(share * part));
        let (fitting, validating) = (report(1.0 / fits), report(1.0 - 1.0 / fits));

        let start = Instant::now();
        let mut fit = self.fit_with(data, &Extras { progress: Some(&fitting), ..*extras })?;
        let fitted = Instant::now();
        fit.model.predict(data)?;
        let seconds = Seconds { fit: (fitted - start).as_secs_f64(), predict: fitted.elapsed().as_secs_f64() };

        let training = evaluate_rows(&fit.model, data, &fit.training_rows(data))?;
        let extras = Extras { progress: Some(&validating), ..*extras };
        let cross_validation = folds.map(|folds| self.cross_validate(data, folds, &extras)).transpose()?;
        let confusion = match (&cross_validation, &fit.validation) {
            (Some(folds), _) => folds.evaluation.confusion(Measured::CrossValidation),
            (None, Some(validation)) => validation.evaluation.confusion(Measured::Validation),
            (None, None) => training.confusion(Measured::Training),
        };
        let record = Record { confusion, ..fit.model.record().clone() };
        fit.model = fit.model.with_record(record);
        Ok(Trained { fit, training, cross_validation, seconds })
    }
}
