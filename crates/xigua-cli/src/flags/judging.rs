//! The flags of the verbs that hold a saved tree against rows whose target is known.

use std::path::Path;

use clap::Args;
use xigua::{Dataset, Model, apply};

use super::{Reading, load_model, stdin_once, while_reading};
use crate::{Result, console};

#[derive(Args)]
pub struct Judging {
    /// The class that is looked for [default: as in training]
    #[arg(long, value_name = "CLASS", allow_hyphen_values = true)]
    positive: Option<String>,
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
        let read = while_reading(path, |source| apply::read_labelled(model, source, &self.reading.options()))?;
        console::notices(&read.notices);
        Ok(read.dataset)
    }
}
