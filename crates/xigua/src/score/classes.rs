//! The figures for classification.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use xigua_core::{Cell, Prediction, heaviest_class};

use super::Outcome;

/// How well classes are predicted.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClassScores {
    /// The share that is right.
    pub accuracy: f64,
    /// The accuracy of always answering `baseline_class`.
    pub baseline: f64,
    /// The commonest class among these rows.
    pub baseline_class: String,
    /// The area under the ROC curve, if there are two classes and rows of both.
    pub auc: Option<f64>,
    /// The weight of rows of classes that the model lacks. They count as wrong, and are not in `confusion`.
    pub new_classes: f64,
    /// The figures of each class, by code.
    pub classes: Vec<ClassScore>,
    /// The cells of the confusion matrix that are not zero, by actual and then predicted class.
    pub confusion: Vec<Cell>,
}

/// How well one class is predicted. A figure is `None` where it would divide by zero.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClassScore {
    /// Its name.
    pub class: String,
    /// The weight of its rows.
    pub rows: f64,
    /// Of the rows that were taken for it, the share that is of it.
    pub precision: Option<f64>,
    /// Of its rows, the share that was taken for it.
    pub recall: Option<f64>,
    /// The harmonic mean of the two.
    pub f1: Option<f64>,
}

/// The weight that is of a class, that was taken for it, and both.
#[derive(Clone, Copy, Default)]
struct Tally {
    actual: f64,
    predicted: f64,
    right: f64,
}

impl ClassScores {
    pub(super) fn of(names: &[String], codes: &[u32], outcomes: &[Outcome]) -> Self {
        let mut tallies = vec![Tally::default(); names.len()];
        let (mut cells, mut new_classes, mut total) = (BTreeMap::new(), 0.0, 0.0);
        for &Outcome { row, prediction, .. } in outcomes {
            let (actual, Prediction::Class(predicted)) = (codes[row.index as usize], prediction) else { continue };
            total += row.weight;
            tallies[predicted as usize].predicted += row.weight;
            if let Some(tally) = tallies.get_mut(actual as usize) {
                tally.actual += row.weight;
                tally.right += if actual == predicted { row.weight } else { 0.0 };
                *cells.entry((actual, predicted)).or_default() += row.weight;
            } else {
                new_classes += row.weight;
            }
        }
        let (commonest, weight) = heaviest_class((0..).zip(tallies.iter().map(|tally| tally.actual)), total);
        Self {
            accuracy: tallies.iter().map(|tally| tally.right).sum::<f64>() / total,
            baseline: weight / total,
            baseline_class: names[commonest as usize].clone(),
            auc: (names.len() == 2).then(|| auc(codes, outcomes)).flatten(),
            new_classes,
            classes: names.iter().zip(tallies).map(|(name, tally)| tally.score(name)).collect(),
            confusion: cells
                .into_iter()
                .map(|((actual, predicted), weight)| Cell { actual, predicted, weight })
                .collect(),
        }
    }
}

impl Tally {
    fn score(self, name: &str) -> ClassScore {
        ClassScore {
            class: name.to_owned(),
            rows: self.actual,
            precision: ratio(self.right, self.predicted),
            recall: ratio(self.right, self.actual),
            f1: ratio(2.0 * self.right, self.actual + self.predicted),
        }
    }
}

/// The chance that a row of the first class is ranked above one of the second; a tie counts half.
fn auc(codes: &[u32], outcomes: &[Outcome]) -> Option<f64> {
    let mut ranked: Vec<_> =
        outcomes.iter().map(|one| (one.chance, codes[one.row.index as usize], one.row.weight)).collect();
    ranked.par_sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut firsts, mut seconds, mut pairs) = (0.0, 0.0, 0.0);
    for tied in ranked.chunk_by(|a, b| a.0 == b.0) {
        let weight = |class| tied.iter().filter(|one| one.1 == class).map(|one| one.2).sum::<f64>();
        pairs += weight(0) * (seconds + weight(1) / 2.0);
        firsts += weight(0);
        seconds += weight(1);
    }
    ratio(pairs, firsts * seconds)
}

fn ratio(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}
