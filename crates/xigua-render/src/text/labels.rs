//! The columns that describe a set of training rows.

use xigua_core::{Labels, Model, Summary, Task};

use super::Align;
use crate::wording;

/// With more classes than this, the share of the likeliest replaces a column for each.
const MOST_CLASS_COLUMNS: usize = 4;

pub(crate) fn label_headings(model: &Model) -> Vec<(String, Align)> {
    let classes = model.schema().classes();
    let names: Vec<&str> = match model.schema().task() {
        Task::Regression => vec!["mean", "sd"],
        Task::Classification if classes.len() > MOST_CLASS_COLUMNS => vec!["purity"],
        Task::Classification => classes.iter().map(String::as_str).collect(),
    };
    ["rows"].into_iter().chain(names).map(|name| (name.to_owned(), Align::Right)).collect()
}

/// The cells under [`label_headings`]; only the first if there are no rows.
pub(crate) fn label_cells(model: &Model, summary: &Summary) -> Vec<String> {
    let classes = model.schema().classes().len();
    let mut cells = vec![wording::weight(summary.weight)];
    match &summary.labels {
        _ if summary.is_empty() => {}
        Labels::Numbers { mean, variance } => {
            cells.extend([wording::amount(model, *mean), wording::distance(model, variance.sqrt())]);
        }
        Labels::Classes(_) if classes > MOST_CLASS_COLUMNS => {
            cells.push(wording::confidence(summary));
        }
        Labels::Classes(present) => {
            cells.resize(1 + classes, "0".to_owned());
            present.iter().for_each(|&(class, weight)| cells[1 + class as usize] = wording::weight(weight));
        }
    }
    cells
}
