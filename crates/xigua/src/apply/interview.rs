//! A tree as a game of questions and answers.

use std::collections::HashMap;

use xigua_core::{Answer, Field, Model, Value, Values};
use xigua_render::text::Why;

/// The answers given so far, which decide the next question.
///
/// No feature is asked about twice. After "don't know" ([`Value::Missing`]) the questions are those that prediction
/// needs for a blank, so the conclusion is always what the model predicts for a row with these values.
#[derive(Debug, Clone)]
pub struct Interview<'a> {
    model: &'a Model,
    known: HashMap<usize, Value>,
}

impl<'a> Interview<'a> {
    /// An interview in which nothing is known yet.
    pub fn new(model: &'a Model) -> Self {
        Self { model, known: HashMap::new() }
    }

    /// The feature to ask about next; none once the tree has all that it needs.
    pub fn question(&self) -> Option<&'a Field> {
        self.open_feature().map(|feature| &self.model.schema().features[feature])
    }

    /// Answers the present question, if there is one.
    pub fn reply(&mut self, value: Value) {
        self.known.extend(self.open_feature().map(|feature| (feature, value)));
    }

    /// What the model predicts. Questions that are still open count as "don't know".
    pub fn conclusion(&self) -> Answer {
        self.model.answer(|feature| self.value_of(feature))
    }

    /// Why it predicts that, a line for each reason.
    pub fn reasons(&self) -> Vec<String> {
        Why::new(self.model).reasons(&self.conclusion(), |feature| self.value_of(feature))
    }

    fn value_of(&self, feature: usize) -> Value {
        self.known.get(&feature).copied().unwrap_or(Value::Missing)
    }

    fn open_feature(&self) -> Option<usize> {
        let mut first = None;
        self.model.tree().ends(|feature| {
            self.known.get(&feature).copied().unwrap_or_else(|| {
                first.get_or_insert(feature);
                // It has no branch, so the walk goes no further here.
                Value::Category(Values::UNSEEN)
            })
        });
        first
    }
}
