//! `xigua evaluate`: how well a tree does on rows whose target is known.

use std::path::PathBuf;

use xigua::render::text::{Align, Table};
use xigua::render::wording::{self, count, percent, score, weight};
use xigua::{ClassScores, Model, NumberScores, Scores, apply};

use crate::flags::{Reading, load_model, stdin_once, while_reading};
use crate::summary::{Summary, baseline};
use crate::{Result, console, progress};

const EXAMPLES: &str = "\
Examples:
  xigua evaluate model.json datasets/watermelon-3.0-validation.csv";

/// A wider confusion matrix would wrap in a terminal, so its largest cells are listed instead.
const MOST_MATRIX_CLASSES: usize = 12;
const MOST_CONFUSIONS: usize = 10;
const MOST_CLASSES: usize = 50;

/// Judge a tree on a table whose target is known; use rows that it did not learn from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Evaluate {
    /// The model file that train saved; - is stdin
    model: PathBuf,
    /// The table, with the target column; - is stdin
    data: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

impl Evaluate {
    pub fn run(&self, json: bool) -> Result {
        stdin_once(&[&self.model, &self.data])?;
        let model = load_model(&self.model)?;
        let read = while_reading(&self.data, |source| apply::read_labelled(&model, source, &self.reading.options()))?;
        console::notices(&read.notices);
        let evaluation = progress::during("Scoring", |_| xigua::evaluate(&model, &read.dataset))?;
        console::warn_of_unseen(evaluation.unseen);
        if json {
            return console::json(&evaluation);
        }
        let mut summary = Summary::default();
        summary.add("Rows", weight(evaluation.rows as f64));
        match &evaluation.scores {
            Scores::Classes(scores) => console::print(of_classes(summary, scores, baseline(&evaluation))),
            Scores::Numbers(scores) => console::print(of_numbers(summary, scores, &model)),
        }
    }
}

fn of_numbers(mut summary: Summary, scores: &NumberScores, model: &Model) -> Summary {
    let size = |error: f64| wording::distance(model, error);
    let baseline = size(scores.baseline_rmse);
    summary.add("RMSE", format!("{}; always guessing the training mean gets {baseline}", size(scores.rmse)));
    summary.add("MAE", size(scores.mae));
    summary.add("R²", score(scores.r2));
    summary
}

fn of_classes(mut summary: Summary, scores: &ClassScores, baseline: Option<String>) -> String {
    summary.add("Accuracy", percent(scores.accuracy));
    summary.add("Baseline", baseline.unwrap_or_default());
    summary.add("AUC", scores.auc.map(score).unwrap_or_default());
    if scores.new_classes > 0.0 {
        summary.add(
            "Unseen",
            format!("{} of a class that training never saw, counted as wrong", wording::rows(scores.new_classes)),
        );
    }
    let confusion = if scores.classes.len() <= MOST_MATRIX_CLASSES { matrix(scores) } else { confusions(scores) };
    format!("{summary}\n{confusion}\n{}", by_class(scores))
}

fn matrix(scores: &ClassScores) -> Table {
    let names = scores.classes.iter().map(|class| class.class.as_str());
    let mut table = Table::new(
        [("actual \\ predicted", Align::Left)].into_iter().chain(names.clone().map(|name| (name, Align::Right))),
    );
    for (actual, name) in (0..).zip(names) {
        let mut weights = vec![0.0; scores.classes.len()];
        for cell in scores.confusion.iter().filter(|cell| cell.actual == actual) {
            weights[cell.predicted as usize] = cell.weight;
        }
        table.push([name.to_owned()].into_iter().chain(weights.into_iter().map(weight)));
    }
    table
}

fn confusions(scores: &ClassScores) -> Table {
    let mut mistakes: Vec<_> = scores.confusion.iter().filter(|cell| cell.actual != cell.predicted).collect();
    mistakes.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let name = |code: u32| scores.classes[code as usize].class.clone();
    let mut table =
        Table::new([("actual", Align::Left), ("most often taken for", Align::Left), ("rows", Align::Right)]);
    for cell in mistakes.iter().take(MOST_CONFUSIONS) {
        table.push([name(cell.actual), name(cell.predicted), weight(cell.weight)]);
    }
    table
}

fn by_class(scores: &ClassScores) -> String {
    let figures = ["rows", "precision", "recall", "F1"].map(|heading| (heading, Align::Right));
    let mut table = Table::new([("class", Align::Left)].into_iter().chain(figures));
    for class in scores.classes.iter().take(MOST_CLASSES) {
        let shares = [class.precision, class.recall, class.f1].map(|share| share.map_or("-".to_owned(), percent));
        table.push([class.class.clone(), weight(class.rows)].into_iter().chain(shares));
    }
    match scores.classes.len().saturating_sub(MOST_CLASSES) {
        0 => table.to_string(),
        rest => format!("{table}--json also has the {}.\n", count(rest, "other class", "other classes")),
    }
}
