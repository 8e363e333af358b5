//! How well a model predicts rows whose targets are known.

mod classes;
mod numbers;

use serde::Serialize;
use xigua_core::{Answer, Confusion, Dataset, Loss, Measured, Model, Prediction, Row, Tree, Values};

pub use self::classes::{ClassScore, ClassScores};
pub use self::numbers::NumberScores;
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
pub(crate) struct Outcome {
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
    Evaluation::of(data, &outcomes(model, data, rows)?, model.tree().prediction(Tree::ROOT))
}

/// The accuracy or R² alone, which is quicker. `data` must be in the model's codes.
pub(crate) fn score(model: &Model, data: &Dataset, rows: &[Row]) -> Result<f64, Error> {
    let predictions = model.predict(data)?.rows;
    let answers = rows.iter().map(|&row| (row, predictions[row.index as usize]));
    Ok(match data.target() {
        Values::Categories(_) => 1.0 - mean_loss(&Loss::Errors, data, answers),
        Values::Numbers(numbers) => NumberScores::of(numbers, answers, 0.0).r2,
    })
}

pub(crate) fn mean_loss(loss: &Loss, data: &Dataset, answers: impl Iterator<Item = (Row, Prediction)>) -> f64 {
    let (sum, weight) = answers.fold((0.0, 0.0), |(sum, weight), (row, answer)| {
        (sum + row.weight * loss.of_answer(answer, data.target().get(row.index as usize)), weight + row.weight)
    });
    sum / weight
}

pub(crate) fn outcomes(model: &Model, data: &Dataset, rows: &[Row]) -> Result<Vec<Outcome>, Error> {
    let brief =
        |answer: Answer| (answer.prediction, *answer.probabilities.first().unwrap_or(&0.0), model.met_unseen(&answer));
    let (answers, _) = model.map_rows(data, |id| brief(model.answer_of(id)), brief)?;
    let outcome = |&row: &Row| {
        let (prediction, chance, unseen) = answers[row.index as usize];
        Outcome { row, prediction, chance, unseen }
    };
    Ok(rows.iter().map(outcome).collect())
}

impl Evaluation {
    /// `guess` is what the training rows as a whole predict.
    pub(crate) fn of(data: &Dataset, outcomes: &[Outcome], guess: Prediction) -> Result<Self, Error> {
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
