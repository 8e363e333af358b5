//! The importances and the confusion matrix, as tables.

use std::collections::BTreeMap;

use xigua_core::Measured;
use xigua_core::messages::message;

use super::{Writer, html_text};
use crate::diagram::Colour;
use crate::wording;

const MAX_FEATURES: usize = 15;
const MAX_CLASSES: usize = 30;
/// With more classes than this, the columns' headings are turned on their side.
const MAX_HORIZONTAL_HEADINGS: usize = 5;
const RIGHT: Colour = Colour(0x0072b2);
const WRONG: Colour = Colour(0xd55e00);

impl Writer<'_> {
    pub(super) fn importances(&self) -> String {
        let model = self.model;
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
            rows += &row(
                &self.catalogue.word(&message!("page-other-features", features = rest.len())),
                rest.iter().map(|(_, share)| share).sum(),
            );
        }
        let note = self.note(&message!("page-importance-note"));
        self.section("importances", "label-importance", &format!("{note}<table>{rows}</table>"))
    }

    pub(super) fn confusion(&self) -> String {
        let model = self.model;
        let Some(confusion) = &model.record().confusion else { return String::new() };
        let names = model.schema().classes();
        let (mut totals, mut cells) = (BTreeMap::new(), BTreeMap::new());
        for cell in confusion.cells.iter().filter(|cell| (cell.actual.max(cell.predicted) as usize) < names.len()) {
            *totals.entry(cell.actual).or_insert(0.0) += cell.weight;
            totals.entry(cell.predicted).or_insert(0.0);
            cells.insert((cell.actual, cell.predicted), cell.weight);
        }
        let mut classes: Vec<_> =
            model.class_order().iter().copied().filter(|class| totals.contains_key(class)).collect();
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
        let rows = match confusion.measured {
            Measured::Training => "training",
            Measured::Pruning => "pruning",
            Measured::Validation => "validation",
            Measured::CrossValidation => "cross-validation",
        };
        let mut notes = self.note(&message!("page-confusion-note", rows));
        notes.extend(
            (totals.len() > MAX_CLASSES).then(|| self.note(&message!("page-commonest-classes", classes = MAX_CLASSES))),
        );
        self.section(
            "confusion",
            "page-confusion",
            &format!(r#"{notes}<div class="scrolls" tabindex="0">{table}</div>"#),
        )
    }
}

fn cell(weight: Option<&f64>, row_total: f64, is_right: bool) -> String {
    let Some(&weight) = weight else { return r#"<td class="none">·</td>"#.to_owned() };
    let strength = 0.12 + 0.88 * (weight / row_total).clamp(0.0, 1.0);
    let colour = Colour::WHITE.mix(if is_right { RIGHT } else { WRONG }, strength);
    format!(r#"<td style="background:{colour};color:{}">{}</td>"#, colour.text_colour(), wording::weight(weight))
}
