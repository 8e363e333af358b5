//! The one value that the query works out for each row.
//!
//! It is the prediction itself or, if more columns are wanted, a list of numbers that the outermost `SELECT` unpacks.
//! So the tree is written only once.

use std::collections::BTreeMap;

use xigua_core::{Kind, NodeId, Notation, Prediction, Task};

use super::Query;
use crate::code::probabilities;

impl Query<'_> {
    pub(super) fn answers_numbers(&self) -> bool {
        self.model.schema().target.kind == Kind::Numeric(Notation::Number)
    }

    /// Whether an answer is a list: the class's code or the number, the node, and the wanted probabilities.
    pub(super) fn is_packed(&self) -> bool {
        self.wants_node || !self.classes.is_empty()
    }

    /// The answer for a row that ends whole at this node.
    pub(super) fn answer(&self, id: NodeId) -> String {
        let first = match self.model.prediction(id) {
            prediction if !self.is_packed() => return self.literal(prediction),
            Prediction::Class(class) => class.into(),
            Prediction::Number(number) => number,
        };
        let shares: BTreeMap<_, _> = probabilities(self.model, id).into_iter().collect();
        let shares = self.classes.iter().map(|class| shares.get(class).copied().unwrap_or(0.0));
        self.dialect.constant_list([first, id as f64].into_iter().chain(shares))
    }

    /// The value of each added column, from a packed answer.
    pub(super) fn unpack(&self, answer: &str) -> Vec<String> {
        let item = |position| self.dialect.item(answer, position);
        let node = self.dialect.to_integer(&item(1));
        let prediction = match self.model.schema().task() {
            Task::Classification => self.class_name(&self.dialect.to_integer(&item(0))),
            Task::Regression if self.answers_numbers() => item(0),
            // Dates are never blended, so the node tells which it is.
            Task::Regression => {
                self.lookup(&node, (0..self.model.tree().nodes().len()).map(|id| self.model.prediction(id)))
            }
        };
        let probabilities = (2..).take(self.classes.len()).map(item);
        [prediction].into_iter().chain(probabilities).chain(self.wants_node.then_some(node)).collect()
    }

    pub(super) fn class_name(&self, code: &str) -> String {
        self.lookup(code, (0..self.model.schema().classes().len() as u32).map(Prediction::Class))
    }

    fn lookup(&self, position: &str, predictions: impl Iterator<Item = Prediction>) -> String {
        let arms =
            predictions.enumerate().map(|(at, prediction)| format!("WHEN {at} THEN {} ", self.literal(prediction)));
        format!("CASE {position} {}END", arms.collect::<String>())
    }

    fn literal(&self, prediction: Prediction) -> String {
        match prediction {
            Prediction::Number(number) if self.answers_numbers() => self.dialect.number(number),
            class_or_date => self.dialect.string(&self.model.label(class_or_date)),
        }
    }
}
