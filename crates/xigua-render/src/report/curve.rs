//! The curve of quality against the size of the tree.

use xigua_core::messages::message;
use xigua_core::working::PathStep;
use xigua_core::{Loss, Notation, SizeScore, Task};

use super::{Writer, html_text};
use crate::diagram::separated;
use crate::picture::{Axis, Tenths};
use crate::{summary, wording};

const LEFT: f64 = 70.0;
const RIGHT: f64 = 400.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 190.0;

/// One measure, for trees of several sizes.
struct Curve {
    /// Its name in the catalogue.
    measure: &'static str,
    is_validated: bool,
    write: fn(f64) -> String,
    points: Vec<Point>,
}

struct Point {
    leaves: usize,
    value: f64,
    is_chosen: bool,
    alpha: Option<f64>,
}

impl Writer<'_> {
    pub(super) fn curve(&self) -> String {
        let curve = self.sizes().unwrap_or_else(|| self.pruning_path());
        let Curve { measure, write, ref points, .. } = curve;
        if points.len() < 2 {
            return String::new();
        }
        let axis = Axis::around(points.iter().map(|point| point.value), 0.08);
        let most = points.iter().map(|point| point.leaves).fold(2, usize::max);
        let x = |leaves: usize| Tenths(LEFT + (RIGHT - LEFT) * (leaves.max(1) as f64).log(most as f64));
        let y = |value| Tenths(BOTTOM - (BOTTOM - TOP) * axis.position(value));
        let label = |x: f64, y: f64, anchor, html: String| {
            format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{html}</text>"#)
        };

        let mut marks = label(LEFT.midpoint(RIGHT), BOTTOM + 36.0, "middle", self.word("page-leaves"));
        for tick in axis.ticks(6, Notation::Number) {
            marks += &format!(r#"<line x1="{LEFT}" x2="{RIGHT}" y1="{0}" y2="{0}"/>"#, y(tick));
            marks += &label(LEFT - 9.0, y(tick).0.round() + 4.0, "end", html_text(&separated(&write(tick))));
        }
        let multiples: &[usize] = if most < 1000 { &[1, 2, 5] } else { &[1] };
        let ticks = (0..9).flat_map(|power| multiples.iter().map(move |times| times * 10usize.pow(power)));
        for leaves in ticks.take_while(|&leaves| leaves <= most) {
            marks += &label(x(leaves).0.round(), BOTTOM + 18.0, "middle", wording::weight(leaves as f64));
        }
        let line = Vec::from_iter(points.iter().map(|point| format!("{},{}", x(point.leaves), y(point.value))));
        marks += &format!(r#"<polyline points="{}"/>"#, line.join(" "));

        let measure = message!("page-measure", name = measure);
        let mut notes = self
            .note(&message!(if curve.is_validated { "page-curve-validated" } else { "page-curve-training" }, measure));
        let (chosen, others): (Vec<_>, Vec<_>) = points.iter().partition(|point| point.is_chosen);
        for &Point { leaves, value, is_chosen, alpha } in others.into_iter().chain(chosen) {
            let point = message!("page-curve-point", leaves, value = write(value));
            let point = alpha.map_or(point.clone(), |alpha| {
                message!("page-curve-alpha", point, alpha = Notation::Number.write(alpha))
            });
            let look = if is_chosen { r#"class="kept" r="6""# } else { r#"r="2.5""# };
            marks += &format!(
                r#"<circle cx="{}" cy="{}" {look}><title>{}</title></circle>"#,
                x(leaves),
                y(value),
                self.text(&point)
            );
            notes.extend(is_chosen.then(|| self.note(&message!("page-curve-kept", point))));
        }
        // A limit on leaves can leave a tree that is not on the curve.
        if !points.iter().any(|point| point.is_chosen) {
            let x = x(self.model.tree().leaves().min(most));
            marks += &format!(r#"<line class="size" x1="{x}" x2="{x}" y1="{TOP}" y2="{BOTTOM}"/>"#);
            notes += &self.note(&message!("page-curve-size"));
        }
        self.section("curve", "page-curve", &format!(r#"{notes}<svg viewBox="0 0 420 232" role="img">{marks}</svg>"#))
    }

    /// The sizes that the learner's search tried, by the figure that the summary leads with.
    fn sizes(&self) -> Option<Curve> {
        let sizes = Some(&self.model.record().sizes).filter(|sizes| !sizes.is_empty())?;
        let curve = |measure, write: fn(f64) -> String, value: fn(&SizeScore) -> Option<f64>| {
            let point = |size: &SizeScore| {
                Some(Point { leaves: size.leaves, value: value(size)?, is_chosen: size.chosen, alpha: None })
            };
            Some(Curve { measure, is_validated: true, write, points: sizes.iter().map(point).collect::<Option<_>>()? })
        };
        let auc = || summary::looked_for(self.model).and(curve("auc", wording::score, |size| size.auc));
        curve("cost", wording::number, |size| size.cost).or_else(auc).or_else(|| match self.model.schema().task() {
            Task::Regression => curve("r2", wording::score, |size| Some(size.score)),
            Task::Classification => curve("accuracy", wording::percent, |size| Some(size.score)),
        })
    }

    /// The trees that cost-complexity pruning went through.
    fn pruning_path(&self) -> Curve {
        let (path, loss) = (&self.model.record().path, self.model.loss());
        let is_validated = path.iter().all(|step| step.error.is_some());
        let (measure, write): (_, fn(f64) -> String) = match loss {
            Loss::Costs(_) => ("cost", wording::number),
            _ if !is_validated => ("impurity", wording::number),
            Loss::Errors => ("errors", wording::percent),
            Loss::SquaredError => ("squared-error", wording::number),
        };
        let point = |step: &PathStep| Point {
            leaves: step.leaves,
            value: step.error.filter(|_| is_validated).unwrap_or(step.impurity) * loss.unit(),
            is_chosen: step.chosen,
            alpha: Some(step.round_alpha),
        };
        Curve { measure, is_validated, write, points: path.iter().map(point).collect() }
    }
}
