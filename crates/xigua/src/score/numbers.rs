//! The figures for regression.

use xigua_core::{Prediction, Row, Summary};

/// How well numbers are predicted.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct NumberScores {
    /// The root of the mean squared error.
    pub rmse: f64,
    /// The mean absolute error.
    pub mae: f64,
    /// The share of the targets' variance that is explained. If they have none, 1 for no error and else 0.
    pub r2: f64,
    /// The RMSE of always answering the mean of training.
    pub baseline_rmse: f64,
}

impl NumberScores {
    pub(super) fn of(targets: &[f64], answers: impl Iterator<Item = (Row, Prediction)> + Clone, guess: f64) -> Self {
        let all = Summary::of_numbers(answers.clone().map(|(row, _)| (targets[row.index as usize], row.weight)));
        let (mut squares, mut distances, mut guess_squares) = (0.0, 0.0, 0.0);
        for (row, prediction) in answers {
            let (target, Prediction::Number(number)) = (targets[row.index as usize], prediction) else { continue };
            squares += row.weight * (target - number).powi(2);
            distances += row.weight * (target - number).abs();
            guess_squares += row.weight * (target - guess).powi(2);
        }
        Self {
            rmse: (squares / all.weight).sqrt(),
            mae: distances / all.weight,
            r2: if all.errors() > 0.0 { 1.0 - squares / all.errors() } else { f64::from(squares == 0.0) },
            baseline_rmse: (guess_squares / all.weight).sqrt(),
        }
    }
}
