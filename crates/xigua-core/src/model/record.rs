//! What training noted about a model. Prediction never depends on it.

use std::collections::BTreeMap;

use crate::NodeId;
use crate::messages::{Argument, Message, message};
use crate::working::PathStep;

/// A learner's settings, by the names of its fields.
pub type Settings = BTreeMap<String, serde_json::Value>;

/// How a model came about. Any part may be empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Record {
    /// The settings that were given, with the algorithm and the pruning that were in force.
    pub settings: Settings,
    /// The learner as format 1 words it.
    pub description: Option<String>,
    /// Each feature's share of the impurity that the tree removes, in the schema's order.
    pub importances: Vec<f64>,
    /// Which classes the tree takes for which.
    pub confusion: Option<Confusion>,
    /// The pruning curve: some of the steps of the cost-complexity path, by ascending alpha.
    pub path: Vec<PathStep>,
    /// The best splits that were open to each node: by node, the chosen one first.
    pub runners_up: Vec<RunnerUp>,
}

impl Record {
    /// The learner in a few words, such as `j48, binary splits, error-based pruning`.
    pub fn learner(&self) -> Message {
        let phrase = |name: &str| {
            let value = self.settings.get(name)?;
            Some(message!("learner-setting", name, value = value.as_str().map_or(value.to_string(), String::from)))
        };
        let named = ["algorithm", "criterion", "splits", "missing", "pruning", "max_leaves"];
        let phrases: Argument = named.into_iter().filter_map(phrase).collect();
        message!("verbatim", text = self.description.as_ref().map_or(phrases, Argument::from))
    }
}

/// A confusion matrix.
#[derive(Debug, Clone, PartialEq)]
pub struct Confusion {
    /// The rows that were counted.
    pub measured: Measured,
    /// The cells that are not zero, by actual and then predicted class.
    pub cells: Vec<Cell>,
}

/// The rows on which a figure was measured.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measured {
    /// Those that the tree was grown on, which flatter it.
    Training,
    /// Validation rows, which pruning may have looked at.
    Validation,
    /// All rows, each predicted by a tree that was learned without it.
    CrossValidation,
}

/// One cell of a confusion matrix.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub struct Cell {
    /// The code of the rows' class.
    pub actual: u32,
    /// The code of the class predicted for them.
    pub predicted: u32,
    /// Their weight.
    pub weight: f64,
}

/// A split that competed at a node.
#[derive(Debug, Clone, PartialEq)]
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
