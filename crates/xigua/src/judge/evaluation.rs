//! How well a model predicts rows whose targets are known.

use rayon::prelude::*;
use serde::Serialize;
use xigua_core::{Confusion, Dataset, Measured, Model, Prediction, Row, Tree, Values};

use super::{ClassScores, NumberScores};
use crate::Error;

/// How well a model predicts some rows. Each row counts with its weight.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// How many rows had a target.
    pub rows: usize,
    /// How many of them held a value that had no branch.
    pub unseen: usize,
    /// The figures.
    #[serde(flatten)]
    pub scores: Scores,
}

/// The figures for one kind of target.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Scores {
    /// For classification.
    Classes(ClassScores),
    /// For regression.
    Numbers(NumberScores),
}

/// What a model said of one row.
#[derive(Debug, Clone, Copy)]
pub(super) struct Outcome {
    pub row: Row,
    pub prediction: Prediction,
    /// The probability of the first class.
    pub chance: f64,
    pub unseen: bool,
}

/// Judges `model` by the rows of `data` that have a target. Columns and categories are matched by name.
pub fn evaluate(model: &Model, data: &Dataset) -> Result<Evaluation, Error> {
    let data = data.aligned(model.schema())?;
    evaluate_rows(model, &data, &data.labelled_rows())
}

/// `data` must be in the model's codes.
pub(crate) fn evaluate_rows(model: &Model, data: &Dataset, rows: &[Row]) -> Result<Evaluation, Error> {
    Evaluation::of(data, &outcomes(model, data, rows), model.tree().prediction(Tree::ROOT))
}

/// The accuracy or R² alone, which is quicker. `data` must be in the model's codes.
pub(crate) fn score(model: &Model, data: &Dataset, rows: &[Row]) -> Result<f64, Error> {
    Ok(score_of(&model.predict(data)?.rows, data, rows))
}

/// The same from a prediction for each row of `data`.
pub(crate) fn score_of(predictions: &[Prediction], data: &Dataset, rows: &[Row]) -> f64 {
    let answers = rows.iter().map(|&row| (row, predictions[row.index as usize]));
    match data.target() {
        Values::Categories(codes) => super::classes::accuracy(codes, answers),
        Values::Numbers(numbers) => NumberScores::of(numbers, answers, 0.0).r2,
    }
}

pub(super) fn outcomes(model: &Model, data: &Dataset, rows: &[Row]) -> Vec<Outcome> {
    let outcome = |&row: &Row| {
        let answer = model.answer(|feature| data.features()[feature].get(row.index as usize));
        let unseen = model.met_unseen(&answer);
        let chance = answer.probabilities.first().copied().unwrap_or(0.0);
        Outcome { row, prediction: answer.prediction, chance, unseen }
    };
    rows.par_iter().with_min_len(256).map(outcome).collect()
}

impl Evaluation {
    /// `guess` is what the training rows as a whole predict.
    pub(super) fn of(data: &Dataset, outcomes: &[Outcome], guess: Prediction) -> Result<Self, Error> {
        let scores = match (data.target(), guess) {
            _ if outcomes.is_empty() => return Err(Error::NoRows),
            (Values::Categories(codes), Prediction::Class(_)) => {
                Scores::Classes(ClassScores::of(data.schema().classes(), codes, outcomes))
            }
            (Values::Numbers(numbers), Prediction::Number(guess)) => {
                let answers = outcomes.iter().map(|outcome| (outcome.row, outcome.prediction));
                Scores::Numbers(NumberScores::of(numbers, answers, guess))
            }
            _ => return Err(xigua_core::Error::WrongKind(data.schema().target.name.clone()).into()),
        };
        Ok(Self { rows: outcomes.len(), unseen: outcomes.iter().filter(|outcome| outcome.unseen).count(), scores })
    }

    /// The accuracy, or R².
    pub fn score(&self) -> f64 {
        match &self.scores {
            Scores::Classes(scores) => scores.accuracy,
            Scores::Numbers(scores) => scores.r2,
        }
    }

    /// The confusion matrix, as a model's record holds it; none for regression.
    pub fn confusion(&self, measured: Measured) -> Option<Confusion> {
        match &self.scores {
            Scores::Classes(scores) => Some(Confusion { measured, cells: scores.confusion.clone() }),
            Scores::Numbers(_) => None,
        }
    }
}
