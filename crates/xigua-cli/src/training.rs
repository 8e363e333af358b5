//! What `train` and `explain` share: learning a tree, scoring it, saving it and summing it up.

use serde_json::json;
use xigua::apply::Form;
use xigua::core::Notation;
use xigua::render::wording::{self, count};
use xigua::{CrossValidation, Detail, Extras, Fit, Trained, Tree, Validation};

use crate::flags::{Learning, TrainingInput};
use crate::outputs::Outputs;
use crate::summary::{Summary, baseline, score, score_name};
use crate::{Failure, Result, console};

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

pub struct Run {
    pub input: TrainingInput,
    pub trained: Trained,
}

impl Training {
    /// Saves before anything is printed, since a reader that closes the pipe ends the run.
    pub fn train_and_save(&self, outputs: &Outputs, working: Option<Detail>) -> Result<Run> {
        if self.show_pruned && !(outputs.has(Form::Png) || outputs.has(Form::Svg)) {
            return Err(Failure::Usage("--show-pruned is for pictures; add -o tree.png or -o tree.svg".into()));
        }
        let working = working.or(outputs.detail()).or(self.show_pruned.then_some(Detail::LEAST));
        let (input, folds) = (self.learning.prepare()?, self.folds.map(|folds| folds as usize));
        let trained =
            input.run("Learning", |data, extras| input.learner.train(data, folds, &Extras { working, ..extras }))?;
        trained.fit.stump.iter().map(console::word).for_each(console::note);
        outputs.save(&trained.fit.model, trained.fit.working.as_ref(), self.show_pruned)?;
        Ok(Run { input, trained })
    }
}

impl Run {
    pub fn summary(&self) -> Summary {
        let Fit { model, rows, grown_leaves, validation, alpha, .. } = &self.trained.fit;
        let task = model.schema().task();
        let (name, score) = (score_name(task), |value| score(task, value));
        let mut summary = Summary::of_model(model, Some(*grown_leaves));
        if let Some(alpha) = alpha {
            summary.add("Alpha", Notation::Number.write(*alpha));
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
        summary.add(
            "Training",
            format!("{name} {} on the {rows} that it learned from", score(self.trained.training.score())),
        );
        if let Some(Validation { rows, pruned_against, before, after, .. }) = validation {
            let role = if *pruned_against { "that it was pruned against" } else { "that it never saw" };
            let scores = if *grown_leaves == model.tree().leaves() {
                score(*after)
            } else {
                format!("{} before pruning and {} after", score(*before), score(*after))
            };
            summary.add("Validation", format!("{name} {scores}, on the {} {role}", count(*rows, "row", "rows")));
        }
        if let Some(CrossValidation { folds, score: mean, error, evaluation, .. }) = &self.trained.cross_validation {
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
        let Fit { model, rows, grown_leaves, validation, alpha, stump, .. } = &self.trained.fit;
        let (schema, record, seconds) = (model.schema(), model.record(), self.trained.seconds);
        let importances = schema.features.iter().zip(&record.importances);
        Ok(json!({
            "target": schema.target.name,
            "task": schema.task(),
            "learner": console::word(&record.learner()),
            "rows": rows,
            "leaves": model.tree().leaves(),
            "grown_leaves": grown_leaves,
            "depth": model.tree().depth(),
            "alpha": alpha,
            "stump": stump.as_ref().map(console::word),
            "importances": serde_json::Map::from_iter(importances.map(|(field, share)| (field.name.clone(), json!(share)))),
            "train_score": self.trained.training.score(),
            "validation": validation,
            "cross_validation": self.trained.cross_validation,
            "seconds": { "read": self.input.read_seconds, "fit": seconds.fit, "predict": seconds.predict },
            "text": outputs.formatted(model)?,
            "saved": outputs.paths(),
        }))
    }
}
