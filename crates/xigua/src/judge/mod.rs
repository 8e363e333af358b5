//! Judging: a model on rows with known targets, and learners by cross-validation.

mod classes;
mod comparison;
mod cross_validation;
mod evaluation;
mod numbers;

pub use classes::{ClassScore, ClassScores};
pub use comparison::{Comparison, Entry, compare};
pub use cross_validation::CrossValidation;
pub use evaluation::{Evaluation, Scores, evaluate};
pub(crate) use evaluation::{evaluate_rows, score, score_of};
pub use numbers::NumberScores;
