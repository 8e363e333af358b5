//! What training noted about a model. Prediction never depends on it.

use serde::{Deserialize, Serialize};

use crate::NodeId;
use crate::working::PathStep;

/// How a model came about. Any part may be empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The learner in a few words, such as `j48, error-based pruning`.
    pub learner: String,
    /// The learner's settings, as words of a command line.
    pub settings: Vec<String>,
    /// Each feature's share of the impurity that the tree removes, in the schema's order.
    pub importances: Vec<f64>,
    /// Which classes the tree takes for which.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confusion: Option<Confusion>,
    /// The pruning curve: some of the steps of the cost-complexity path, by ascending alpha.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<PathStep>,
    /// The best splits that were open to each node: by node, the chosen one first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub runners_up: Vec<RunnerUp>,
}

/// A confusion matrix.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Confusion {
    /// The rows that were counted.
    pub measured: Measured,
    /// The cells that are not zero, by actual and then predicted class.
    pub cells: Vec<Cell>,
}

/// The rows on which a figure was measured.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measured {
    /// Those that the tree was grown on, which flatter it.
    Training,
    /// Validation rows, which pruning may have looked at.
    Validation,
    /// All rows, each predicted by a tree that was learned without it.
    CrossValidation,
}

/// One cell of a confusion matrix.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// The code of the rows' class.
    pub actual: u32,
    /// The code of the class predicted for them.
    pub predicted: u32,
    /// Their weight.
    pub weight: f64,
}

/// A split that competed at a node.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunnerUp {
    /// The node, in the finished tree.
    pub node: NodeId,
    /// The split in words.
    pub split: String,
    /// Its gain, or its gain ratio where that decided.
    pub score: f64,
    /// Whether it won.
    pub chosen: bool,
}
