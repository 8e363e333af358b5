//! What training noted about a model. Prediction never depends on it.

/// How a model came about.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Record {
    /// The learner in a few words, such as `j48, error-based pruning`.
    pub learner: String,
    /// Each feature's share of the impurity that the tree removes, in the schema's order; empty if not known.
    pub importances: Vec<f64>,
}
