//! The rule that gave one row its answer.

use std::sync::OnceLock;

use xigua_core::{Answer, Model, NodeId, Value};

use crate::wording::{self, Clauses};

/// Of the leaves that a row with blanks reaches, only the heaviest few are spelt out.
const MOST_ENDS: usize = 3;

/// Words the reasons for a model's answers. Each node's rule is worded once, however many rows end there.
#[derive(Debug)]
pub struct Why<'a> {
    model: &'a Model,
    rules: Vec<OnceLock<(Clauses, Vec<String>)>>,
}

impl<'a> Why<'a> {
    /// Prepares to explain the answers of `model`.
    pub fn new(model: &'a Model) -> Self {
        Self { model, rules: vec![OnceLock::new(); model.tree().nodes().len()] }
    }

    /// The reasons on one line. `answer` is what [`Model::answer`] gave for these values.
    pub fn of(&self, answer: &Answer, value_of: impl Fn(usize) -> Value) -> String {
        self.reasons(answer, value_of).join(if answer.ends.len() == 1 { " and " } else { "; " })
    }

    /// The conditions that the row met or, if a blank spread it, the parts that were blended.
    pub fn reasons(&self, answer: &Answer, value_of: impl Fn(usize) -> Value) -> Vec<String> {
        if let [(only, _)] = answer.ends[..] {
            return self.conditions(only, &value_of);
        }
        let mut ends = answer.ends.clone();
        ends.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (heaviest, rest) = ends.split_at(ends.len().min(MOST_ENDS));
        let part = |&(id, part): &(NodeId, f64)| {
            let prediction = wording::prediction(self.model, self.model.tree().prediction(id));
            format!("{}: {} → {prediction}", wording::percent(part), self.conditions(id, &value_of).join(" and "))
        };
        let mut parts: Vec<_> = heaviest.iter().map(part).collect();
        if !rest.is_empty() {
            let share = wording::percent(rest.iter().map(|(_, part)| part).sum());
            parts.push(format!("{share}: {}", wording::count(rest.len(), "other rule", "other rules")));
        }
        parts
    }

    fn conditions(&self, id: NodeId, value_of: &impl Fn(usize) -> Value) -> Vec<String> {
        let schema = self.model.schema();
        let (clauses, words) = self.rules[id].get_or_init(|| {
            let clauses = Clauses::leading_to(self.model.tree(), id);
            let words = clauses.words(schema);
            (clauses, words)
        });
        let mut conditions = words.clone();
        for (clause, words) in clauses.0.iter().zip(&mut conditions) {
            if !clause.admits_blank && value_of(clause.feature) == Value::Missing {
                let name = wording::feature(schema, clause.feature);
                *words = format!("{name} is blank (taken as {})", clause.answer(schema, usize::MAX));
            }
        }
        if let Some(split) = &self.model.tree().nodes()[id].split {
            conditions.push(format!("{} has a value with no branch", wording::feature(schema, split.feature)));
        } else if conditions.is_empty() {
            conditions.push("always".to_owned());
        }
        conditions
    }
}
