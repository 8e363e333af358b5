//! The pruning curve: how the error changes with the size of the tree.

use xigua_core::working::PathStep;
use xigua_core::{Loss, Model, Notation, Task};

use super::{charts, html_text};
use crate::picture::Tenths;
use crate::wording;

const LEFT: f64 = 62.0;
const RIGHT: f64 = 400.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = 200.0;

/// The chart, or nothing if the model's record has no curve.
pub(super) fn section(model: &Model) -> String {
    let path = &model.record().path;
    if path.len() < 2 {
        return String::new();
    }
    let is_validated = path.iter().all(|step| step.error.is_some());
    let has_costs = matches!(model.loss(), Loss::Costs(_));
    let (measure, write): (_, fn(f64) -> String) = match model.schema().task() {
        _ if has_costs && is_validated => ("Cross-validated cost a row", wording::number),
        _ if has_costs => ("Cost a row on the training rows", wording::number),
        _ if !is_validated => ("Impurity on the training rows", wording::number),
        Task::Classification => ("Cross-validated error rate", wording::percent),
        Task::Regression => ("Cross-validated mean squared error", wording::number),
    };
    let value = |step: &PathStep| step.error.filter(|_| is_validated).unwrap_or(step.impurity) * model.loss().unit();
    let axes = Axes::new(path.iter().map(|step| step.leaves).max(), path.iter().map(value));
    let place = |step: &PathStep| (axes.x(step.leaves), axes.y(value(step)));

    let line: Vec<_> = path.iter().map(place).map(|(x, y)| format!("{x},{y}")).collect();
    let mut marks = format!(r#"{}<polyline points="{}"/>"#, axes.markup(write), line.join(" "));
    let mut note = format!("{measure}, by the size of the tree.");
    let (kept, others): (Vec<_>, Vec<_>) = path.iter().partition(|step| step.chosen);
    for step in others.into_iter().chain(kept) {
        let ((x, y), leaves) = (place(step), wording::count(step.leaves, "leaf", "leaves"));
        let words =
            html_text(&format!("{leaves}, {}, alpha {}", write(value(step)), Notation::Number.write(step.round_alpha)));
        let look = if step.chosen { r#"class="kept" r="6""# } else { r#"r="2.5""# };
        marks += &format!(r#"<circle cx="{x}" cy="{y}" {look}><title>{words}</title></circle>"#);
        if step.chosen {
            note += &format!(" The large dot was kept: <b>{words}</b>.");
        }
    }
    charts::section("curve", "Pruning curve", &note, &format!(r#"<svg viewBox="0 0 420 240" role="img">{marks}</svg>"#))
}

/// Leaves run along a logarithmic axis, and the value up a linear one.
struct Axes {
    max_leaves: usize,
    bottom: f64,
    /// The distance between grid lines: 1, 2 or 5 times a power of ten.
    step: f64,
    steps: u32,
}

impl Axes {
    fn new(max_leaves: Option<usize>, values: impl Iterator<Item = f64> + Clone) -> Self {
        let (low, high) = (values.clone().fold(f64::INFINITY, f64::min), values.fold(0.0, f64::max));
        let span = if high > low { high - low } else { 1.0 };
        let power = 10f64.powf((span / 5.0).log10().floor());
        let step = [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|step| 5.0 * step >= span);
        let step = step.unwrap_or(10.0 * power);
        let bottom = (low / step).floor() * step;
        let steps = (((high - bottom) / step).ceil() as u32).clamp(1, 7);
        Self { max_leaves: max_leaves.unwrap_or(0).max(2), bottom, step, steps }
    }

    fn x(&self, leaves: usize) -> Tenths {
        Tenths(LEFT + (RIGHT - LEFT) * (leaves.max(1) as f64).ln() / (self.max_leaves as f64).ln())
    }

    fn y(&self, value: f64) -> Tenths {
        Tenths(BOTTOM - (BOTTOM - TOP) * (value - self.bottom) / (self.step * f64::from(self.steps)))
    }

    fn markup(&self, write: fn(f64) -> String) -> String {
        let label = |x, y, anchor, words: &str| {
            format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{}</text>"#, html_text(words))
        };
        let mut markup = label((LEFT + RIGHT) / 2.0, BOTTOM + 34.0, "middle", "leaves");
        for value in (0..=self.steps).map(|line| self.bottom + f64::from(line) * self.step) {
            let y = self.y(value);
            markup += &format!(r#"<line x1="{LEFT}" x2="{RIGHT}" y1="{y}" y2="{y}"/>"#);
            markup += &label(LEFT - 9.0, y.0 + 4.0, "end", &write(value));
        }
        let multiples: &[usize] = if self.max_leaves < 1000 { &[1, 2, 5] } else { &[1] };
        let ticks = (0..9).flat_map(|power| multiples.iter().map(move |times| times * 10usize.pow(power)));
        for leaves in ticks.take_while(|&leaves| leaves <= self.max_leaves) {
            markup += &label(self.x(leaves).0, BOTTOM + 18.0, "middle", &wording::weight(leaves as f64));
        }
        markup
    }
}
