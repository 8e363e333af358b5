//! The flags of the verbs that hold a saved tree against rows whose target is known.

use std::path::Path;

use clap::Args;
use xigua::apply::{self, DriftCheck};
use xigua::{Dataset, Model};

use super::{Reading, load_model, stdin_once, while_reading};
use crate::{Failure, Result, console};

#[derive(Args)]
pub struct Judging {
    /// The class that is looked for [default: as in training]
    #[arg(long, value_name = "CLASS", allow_hyphen_values = true)]
    positive: Option<String>,
    /// The column that says how much each row counts
    #[arg(long, value_name = "COLUMN")]
    weights: Option<String>,
    /// Stop at an unseen value, or at a column that is far blanker than in training or outside its range
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Judging {
    pub fn load_model(&self, path: &Path, data: Option<&Path>) -> Result<Model> {
        stdin_once(&Vec::from_iter([path].into_iter().chain(data)))?;
        let model = load_model(path)?;
        let Some(name) = &self.positive else { return Ok(model) };
        let class = xigua::class_code(model.schema(), "positive", name)?;
        Ok(model.with_positive(class).map_err(xigua::Error::from)?)
    }

    pub fn read(&self, model: &Model, path: &Path) -> Result<Dataset> {
        let read = while_reading(path, |source| {
            apply::read_labelled(model, source, &self.reading.options(), self.weights.as_deref())
        })?;
        console::notices(&read.notices);
        let drift = DriftCheck::of(model, &read.dataset);
        let unseen = model.predict(&read.dataset).map_err(apply::Error::from)?.unseen;
        if self.strict && !drift.is_empty() {
            return Err(apply::Error::Drift(drift).into());
        } else if self.strict && unseen > 0 {
            let rows = console::unseen(unseen);
            return Err(Failure::Data(format!("{}: {rows}; correct that, or leave out --strict", path.display())));
        }
        console::warn_of_unseen(unseen);
        console::warn_of_drift(&drift);
        Ok(read.dataset)
    }
}
