//! The labelled lines that follow a tree or head a table.

use std::fmt;

use xigua::messages::{Argument, message};
use xigua::render::wording::{self, count, percent, safe};
use xigua::{Evaluation, Model, Scores, Task};

const MOST_IMPORTANCES: usize = 5;

#[derive(Default)]
pub struct Summary(Vec<(&'static str, String)>);

impl Summary {
    /// What a model predicts, how it was learned, its size and what it rests on.
    pub fn of_model(model: &Model, grown_leaves: Option<usize>) -> Self {
        let (schema, tree) = (model.schema(), model.tree());
        let task = match schema.task() {
            Task::Classification => format!("classification, {}", count(schema.classes().len(), "class", "classes")),
            Task::Regression => "regression".to_owned(),
        };
        let mut size = format!("{}, depth {}", count(tree.leaves(), "leaf", "leaves"), tree.depth());
        if let Some(grown) = grown_leaves.filter(|&grown| grown != tree.leaves()) {
            size += &format!(" (pruned from {})", count(grown, "leaf", "leaves"));
        }
        let mut summary = Self::default();
        summary.add("Target", format!("{} ({task})", schema.target.name));
        summary.add("Learner", model.record().learner());
        summary.add("Tree", size);
        summary.add("Importance", importances(model));
        summary
    }

    /// Adds a line, unless there is nothing to say.
    pub fn add(&mut self, label: &'static str, text: impl ToString) {
        self.0.extend(Some((label, text.to_string())).filter(|(_, text)| !text.is_empty()));
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.iter().map(|(label, _)| wording::width(label)).max().unwrap_or(0);
        self.0.iter().try_for_each(|(label, text)| writeln!(out, "{label:width$}  {}", safe(text)))
    }
}

fn importances(model: &Model) -> String {
    let features = model.schema().features.iter().zip(&model.record().importances);
    let mut used: Vec<_> = features.filter(|(_, share)| **share > 0.0).collect();
    used.sort_by(|a, b| b.1.total_cmp(a.1));
    first_few(used.iter().map(|(field, share)| format!("{} {}", field.name, percent(**share))), MOST_IMPORTANCES)
}

/// The first `most` items, and a count of the rest.
pub fn first_few(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    message!("verbatim", text = Argument::first_few(items, most)).to_string()
}

/// What a score of this task is called.
pub fn score_name(task: Task) -> &'static str {
    match task {
        Task::Classification => "accuracy",
        Task::Regression => "R²",
    }
}

/// An accuracy or an R².
pub fn score(task: Task, score: f64) -> String {
    match task {
        Task::Classification => percent(score),
        Task::Regression => wording::score(score),
    }
}

/// The accuracy that a tree must beat to be of any use. R² has its baseline built in.
pub fn baseline(evaluation: &Evaluation) -> Option<String> {
    let Scores::Classes(scores) = &evaluation.scores else { return None };
    Some(format!("always guessing {} gets {}", safe(&scores.baseline_class), percent(scores.baseline)))
}
