//! The importances and the confusion matrix, as tables. Each is empty if the model's record lacks it.

use std::collections::BTreeMap;

use xigua_core::{Confusion, Measured, Model};

use super::html_text;
use crate::diagram::Colour;
use crate::wording;

const MAX_FEATURES: usize = 15;
const MAX_CLASSES: usize = 30;
/// With more classes than this, the columns' headings are turned on their side.
const MAX_HORIZONTAL_HEADINGS: usize = 5;
const RIGHT: Colour = Colour(0x0072b2);
const WRONG: Colour = Colour(0xd55e00);

pub(super) fn section(id: &str, heading: &str, note: &str, body: &str) -> String {
    format!("<section id=\"{id}\"><h2>{heading}</h2><p class=\"note\">{note}</p>{body}</section>\n")
}

pub(super) fn importances(model: &Model) -> String {
    let shares = model.schema().features.iter().zip(model.record().importances.iter().copied());
    let mut used: Vec<_> = shares.filter(|(_, share)| *share > 0.0).collect();
    used.sort_by(|a, b| b.1.total_cmp(&a.1));
    let Some(&(_, greatest)) = used.first() else { return String::new() };
    let row = |name: &str, share: f64| {
        let bar = format!(r#"<div class="bar" style="width:{:.1}%"></div>"#, 100.0 * (share / greatest).min(1.0));
        format!(
            "<tr><th>{}</th><td class=\"track\">{bar}</td><td>{}</td></tr>",
            html_text(name),
            html_text(&wording::percent(share))
        )
    };
    let rest = used.split_off(used.len().min(MAX_FEATURES));
    let mut rows: String = used.iter().map(|(field, share)| row(&field.name, *share)).collect();
    if !rest.is_empty() {
        rows += &row(&wording::count(rest.len(), "other", "others"), rest.iter().map(|(_, share)| share).sum());
    }
    let note = "Each feature's share of the impurity that the tree removes.";
    section("importances", "Importance", note, &format!("<table>{rows}</table>"))
}

pub(super) fn confusion(model: &Model) -> String {
    let Some(confusion) = &model.record().confusion else { return String::new() };
    let names = model.schema().classes();
    let (mut totals, mut cells) = (BTreeMap::new(), BTreeMap::new());
    for cell in confusion.cells.iter().filter(|cell| (cell.actual.max(cell.predicted) as usize) < names.len()) {
        *totals.entry(cell.actual).or_insert(0.0) += cell.weight;
        totals.entry(cell.predicted).or_insert(0.0);
        cells.insert((cell.actual, cell.predicted), cell.weight);
    }
    let mut classes: Vec<_> = model.class_order().iter().copied().filter(|class| totals.contains_key(class)).collect();
    let mut commonest = classes.clone();
    commonest.sort_by(|a, b| totals[b].total_cmp(&totals[a]));
    commonest.truncate(MAX_CLASSES);
    classes.retain(|class| commonest.contains(class));
    if classes.is_empty() {
        return String::new();
    }

    let heading = |&class: &u32| format!("<th><span>{}</span></th>", html_text(&names[class as usize]));
    let row = |actual: &u32| {
        let cell = |predicted: &u32| cell(cells.get(&(*actual, *predicted)), totals[actual], actual == predicted);
        format!("<tr>{}{}</tr>", heading(actual), classes.iter().map(cell).collect::<String>())
    };
    let (headings, rows): (String, String) = classes.iter().map(|class| (heading(class), row(class))).unzip();
    let style = if classes.len() > MAX_HORIZONTAL_HEADINGS { "many" } else { "few" };
    let table = format!("<table class=\"{style}\"><thead><tr><td></td>{headings}</tr></thead>{rows}</table>");
    let part = if totals.len() > MAX_CLASSES {
        format!(" The {MAX_CLASSES} commonest classes are shown.")
    } else {
        String::new()
    };
    let note = format!("{} A row is an actual class, and a column a predicted one.{part}", accuracy(confusion));
    section("confusion", "Confusion matrix", &note, &table)
}

fn cell(weight: Option<&f64>, row_total: f64, is_right: bool) -> String {
    let Some(&weight) = weight else { return r#"<td class="none">·</td>"#.to_owned() };
    let strength = 0.12 + 0.88 * (weight / row_total).clamp(0.0, 1.0);
    let colour = Colour::WHITE.mix(if is_right { RIGHT } else { WRONG }, strength);
    format!(r#"<td style="background:{colour};color:{}">{}</td>"#, colour.text_colour(), wording::weight(weight))
}

fn accuracy(confusion: &Confusion) -> String {
    let total: f64 = confusion.cells.iter().map(|cell| cell.weight).sum();
    let right = confusion.cells.iter().filter(|cell| cell.actual == cell.predicted);
    let share = wording::percent(right.fold(0.0, |sum, cell| sum + cell.weight) / total);
    let rows = match confusion.measured {
        Measured::Training => "on the training rows, which flatter the tree",
        Measured::Validation | Measured::Pruning => "on the validation rows",
        Measured::CrossValidation => "in cross-validation",
    };
    format!("<b>{}</b> right {rows}.", html_text(&share))
}
