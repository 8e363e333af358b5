//! Applying a model to rows.

use rayon::prelude::*;

use super::Model;
use super::descent::{LARGEST_BLOCK, descend};
use crate::{Dataset, Error, Kind, Labels, NodeId, Prediction, Value, heaviest_class};

/// Fewer rows are not worth another thread.
const SMALLEST_BLOCK: usize = 1 << 12;

/// A model's whole answer for one row.
#[derive(Debug, Clone, PartialEq)]
pub struct Answer {
    /// The likeliest class, or the number.
    pub prediction: Prediction,
    /// The probability of each class, by code; none for regression.
    pub probabilities: Vec<f64>,
    /// The nodes at which the row ended, as [`Tree::ends`](crate::Tree::ends) gives them.
    pub ends: Vec<(NodeId, f64)>,
}

/// A prediction for each row of a dataset.
#[derive(Debug, Clone, PartialEq)]
pub struct Predictions {
    /// By row.
    pub rows: Vec<Prediction>,
    /// How many rows held a value that had no branch, and so took the answer of the node that asked.
    pub unseen: usize,
}

impl Model {
    /// The answer for one row, given its value for any feature that the tree asks about.
    pub fn answer(&self, value_of: impl FnMut(usize) -> Value) -> Answer {
        let ends = self.tree().ends(value_of);
        let mut probabilities = vec![0.0; self.schema().classes().len()];
        let mut number = 0.0;
        for &(id, part) in &ends {
            let evidence = self.tree().evidence(id);
            match &evidence.labels {
                Labels::Numbers { mean, .. } => number += part * mean,
                Labels::Classes(classes) => {
                    for &(class, weight) in classes {
                        probabilities[class as usize] += part * (weight / evidence.weight);
                    }
                }
            }
        }
        let prediction = match ends[..] {
            [(only, _)] => self.tree().prediction(only),
            _ if probabilities.is_empty() => Prediction::Number(number),
            _ => Prediction::Class(heaviest_class((0..).zip(probabilities.iter().copied()), 1.0).0),
        };
        Answer { prediction, probabilities, ends }
    }

    /// Whether a row with this answer held a value that had no branch, and so ended above a leaf.
    pub fn met_unseen(&self, answer: &Answer) -> bool {
        answer.ends.iter().any(|&(id, _)| self.tree().nodes()[id].split.is_some())
    }

    /// Predicts every row, in parallel. Columns and categories are matched by name.
    pub fn predict(&self, data: &Dataset) -> Result<Predictions, Error> {
        let data = data.aligned(self.schema())?;
        let mut rows = Vec::with_capacity(data.len());
        (0..data.len()).into_par_iter().with_min_len(1 << 15).map(|_| Prediction::Class(0)).collect_into_vec(&mut rows);
        let blocks = data.len().div_ceil(LARGEST_BLOCK).next_multiple_of(rayon::current_num_threads());
        let size = data.len().div_ceil(blocks.max(1)).max(SMALLEST_BLOCK);
        let predict_block = |(block, predictions): (usize, &mut [Prediction])| {
            let strays = descend(self.tree(), &data, block * size, predictions);
            let meets_unseen = |&at: &u32| {
                let answer = self.answer(|feature| data.features()[feature].get(block * size + at as usize));
                predictions[at as usize] = answer.prediction;
                self.met_unseen(&answer)
            };
            strays.into_iter().filter(meets_unseen).count()
        };
        let unseen = rows.par_chunks_mut(size).enumerate().map(predict_block).sum();
        Ok(Predictions { rows, unseen })
    }

    /// A prediction as text: the name of the class, or the number in full, or the date.
    pub fn label(&self, prediction: Prediction) -> String {
        match (prediction, &self.schema().target.kind) {
            (Prediction::Class(class), _) => self.schema().classes().get(class as usize).cloned().unwrap_or_default(),
            (Prediction::Number(number), Kind::Numeric(notation)) => notation.write(number),
            (Prediction::Number(number), Kind::Categorical(_)) => number.to_string(),
        }
    }
}
