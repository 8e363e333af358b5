//! What `train` and `explain` share: learning a tree, scoring it, saving it and summing it up.

use std::time::Instant;

use serde_json::json;
use xigua::apply::Form;
use xigua::render::wording::{self, count};
use xigua::{CrossValidation, Detail, Fit, Tree, Validation};

use crate::flags::{Learning, Lesson};
use crate::outputs::Outputs;
use crate::summary::{Summary, baseline, score, score_name};
use crate::{Failure, Result, progress};

/// A report lists the runners-up of the nodes that people open first.
const REPORT_DETAIL: Detail = Detail { max_depth: Some(8), max_candidates: Some(4), cuts: false };
/// The tree as grown comes with any working, so as little as can be is asked for.
const LEAST_DETAIL: Detail = Detail { max_depth: Some(0), max_candidates: Some(1), cuts: false };

#[derive(clap::Args)]
pub struct Training {
    /// In pictures, also draw what pruning cut away, in grey
    #[arg(long)]
    show_pruned: bool,
    /// Also estimate how well the tree will do on new rows, by cross-validation with this many folds
    #[arg(long, value_name = "N", help_heading = None, value_parser = clap::value_parser!(u32).range(2..))]
    pub folds: Option<u32>,
    #[command(flatten)]
    pub learning: Learning,
}

pub struct Trained {
    pub lesson: Lesson,
    pub fit: Fit,
    fit_seconds: f64,
    train_score: f64,
    predict_seconds: f64,
    cross_validation: Option<CrossValidation>,
}

impl Training {
    /// Saves before anything is printed, since a reader that closes the pipe ends the run.
    pub fn train_and_save(&self, outputs: &Outputs, working: Option<Detail>) -> Result<Trained> {
        if self.show_pruned && !(outputs.has(Form::Png) || outputs.has(Form::Svg)) {
            return Err(Failure::Usage("--show-pruned is for pictures; add -o tree.png or -o tree.svg".into()));
        }
        let needed = outputs.has(Form::Html).then_some(REPORT_DETAIL).or(self.show_pruned.then_some(LEAST_DETAIL));
        let trained = self.train(outputs, working.or(needed))?;
        outputs.save(&trained.fit.model, trained.fit.working.as_ref().filter(|_| self.show_pruned))?;
        Ok(trained)
    }

    fn train(&self, outputs: &Outputs, working: Option<Detail>) -> Result<Trained> {
        let lesson = self.learning.prepare()?;
        let start = Instant::now();
        let mut fit = lesson.fit(working)?;
        let fit_seconds = start.elapsed().as_secs_f64();
        let cross_validate = |folds: u32| {
            lesson.run("Cross-validating", |data, extras| lesson.learner.cross_validate(data, folds as usize, &extras))
        };
        let cross_validation = self.folds.map(cross_validate).transpose()?;
        let data = &lesson.training.dataset;
        let (train_score, predicting) = progress::during("Scoring", |_| fit.timed_train_score(data))?;
        let predict_seconds = predicting.as_secs_f64();
        if outputs.has(Form::Model) || outputs.has(Form::Html) {
            fit = progress::during("Scoring", |_| fit.with_confusion(data, cross_validation.as_ref()))?;
        }
        Ok(Trained { lesson, fit, fit_seconds, train_score, predict_seconds, cross_validation })
    }
}

impl Trained {
    pub fn summary(&self) -> Summary {
        let Fit { model, rows, grown_leaves, validation, alpha, .. } = &self.fit;
        let task = model.schema().task();
        let (name, score) = (score_name(task), |value| score(task, value));
        let mut summary = Summary::of_model(model, Some(*grown_leaves));
        if let Some(alpha) = alpha {
            summary.add("Alpha", wording::number(*alpha));
        }
        let (weight, rows) = (model.tree().nodes()[Tree::ROOT].summary.weight, *rows);
        let is_weighted = wording::weight(weight) != wording::weight(rows as f64);
        let rows = count(rows, "row", "rows");
        if is_weighted {
            summary.add(
                "Weights",
                format!("the {rows} weigh {}, and the tree's counts are weights", wording::weight(weight)),
            );
        }
        summary.add("Training", format!("{name} {} on the {rows} that it learned from", score(self.train_score)));
        if let Some(Validation { rows, pruned_against, before, after, .. }) = validation {
            let role = if *pruned_against { "that it was pruned against" } else { "that it never saw" };
            let scores = if *grown_leaves == model.tree().leaves() {
                score(*after)
            } else {
                format!("{} before pruning and {} after", score(*before), score(*after))
            };
            summary.add("Validation", format!("{name} {scores}, on the {} {role}", count(*rows, "row", "rows")));
        }
        if let Some(CrossValidation { folds, score: mean, error, evaluation, .. }) = &self.cross_validation {
            summary.add(
                "New rows",
                format!("{name} {} ± {} by {folds}-fold cross-validation", score(*mean), score(*error)),
            );
            summary.add("Baseline", baseline(evaluation).unwrap_or_default());
        } else if validation.as_ref().is_none_or(|validation| validation.pruned_against) {
            summary.add("New rows", format!("not measured; --folds 10 estimates the {name} to expect"));
        }
        summary
    }

    pub fn json(&self, outputs: &Outputs) -> Result<serde_json::Value> {
        let Fit { model, rows, grown_leaves, validation, alpha, stump, .. } = &self.fit;
        let (schema, record) = (model.schema(), model.record());
        let importances = schema.features.iter().zip(&record.importances);
        Ok(json!({
            "target": schema.target.name,
            "task": schema.task(),
            "learner": record.learner,
            "rows": rows,
            "leaves": model.tree().leaves(),
            "grown_leaves": grown_leaves,
            "depth": model.tree().depth(),
            "alpha": alpha,
            "stump": stump.as_ref().map(ToString::to_string),
            "importances": serde_json::Map::from_iter(importances.map(|(field, share)| (field.name.clone(), json!(share)))),
            "train_score": self.train_score,
            "validation": validation,
            "cross_validation": self.cross_validation,
            "seconds": { "read": self.lesson.read_seconds, "fit": self.fit_seconds, "predict": self.predict_seconds },
            "text": outputs.formatted(model)?,
            "saved": outputs.paths(),
        }))
    }
}
