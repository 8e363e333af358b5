//! Predicting the rows of a file a batch at a time, so that memory does not grow with the file.

use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;
use serde::Serializer;
use xigua_core::{Dataset, Kind, Model, Notation, Prediction, Task};
use xigua_ingest::{Added, AddedCells, Batch, Batches, Matched, Notice, Options, Output, Source, Writer};
use xigua_render::text::Why;

use super::{Error, by_extension};

/// The columns that are wanted beside `prediction`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Wanted {
    /// `p_CLASS` for each class.
    pub probabilities: bool,
    /// `why`, with the rule that fired.
    pub why: bool,
}

/// What a run of predictions came to.
#[derive(Debug, Clone, Default, serde::Serialize)]
pub struct Tally {
    /// The rows predicted.
    pub rows: usize,
    /// Those with a value that had no branch, which took the answer of the node that asked.
    pub unseen: usize,
    /// What reading the file decided.
    pub notices: Vec<Notice>,
}

/// A model and an open file whose rows it is to predict.
pub struct Predictor<'a> {
    model: &'a Model,
    wanted: Wanted,
    why: Option<Why<'a>>,
    batches: Batches,
    tally: Tally,
    progress: &'a dyn Fn(f64),
    /// The share of the file that `progress` has been told of.
    done: f64,
}

impl<'a> Predictor<'a> {
    /// Opens `source` with the model's schema. It need hold only the features that the tree asks about.
    pub fn open(model: &'a Model, source: &Source, options: &Options, wanted: Wanted) -> Result<Self, Error> {
        if wanted.probabilities && model.schema().task() == Task::Regression {
            return Err(Error::NoProbabilities);
        }
        let batches = Batches::open(source, options, model.schema(), Some(&asked_features(model)))?;
        let why = wanted.why.then(|| Why::new(model));
        Ok(Self { model, wanted, why, batches, tally: Tally::default(), progress: &|_| {}, done: 0.0 })
    }

    /// Calls `progress` with each further share of the file that is done.
    pub fn with_progress(self, progress: &'a dyn Fn(f64)) -> Self {
        Self { progress, ..self }
    }

    /// The kind of table that the extension of `path` picks.
    pub fn output_of(path: &Path) -> Result<Output, Error> {
        by_extension(path, &[("csv", Output::ExcelCsv), ("xlsx", Output::Xlsx), ("parquet", Output::Parquet)])
    }

    /// Writes every row as it was, followed by the new columns.
    pub fn write_table(mut self, out: impl Write + Send, output: Output) -> Result<Tally, Error> {
        let add = |(name, is_text): (String, bool)| if is_text { Added::text(&name) } else { Added::number(&name) };
        let added: Vec<_> = self.columns().into_iter().map(add).collect();
        let mut writer = Writer::new(out, output, &self.batches, &added)?;
        self.tally.notices = writer.notices().into();
        while let Some((batch, cells)) = self.next_batch()? {
            writer.write(&batch, &cells)?;
        }
        writer.finish()?;
        Ok(self.finish())
    }

    /// Writes one JSON object: `predictions`, with the new columns of each row, and the counts `rows` and `unseen`.
    pub fn write_json(mut self, mut out: impl Write) -> Result<Tally, Error> {
        let columns = self.columns();
        let mut separator = "";
        out.write_all(b"{\"predictions\":[")?;
        while let Some((batch, cells)) = self.next_batch()? {
            for row in 0..batch.dataset.len() {
                writeln!(out, "{}", std::mem::replace(&mut separator, ","))?;
                let fields = columns.iter().zip(&cells).map(|((name, _), cells)| (name, json_cell(cells, row)));
                serde_json::Serializer::new(&mut out).collect_map(fields).map_err(io::Error::from)?;
            }
        }
        writeln!(out, "\n],\"rows\":{},\"unseen\":{}}}", self.tally.rows, self.tally.unseen)?;
        Ok(self.finish())
    }

    /// The name of each new column, and whether it holds text.
    fn columns(&self) -> Vec<(String, bool)> {
        let schema = self.model.schema();
        let mut columns = vec![("prediction".to_owned(), !self.predicts_numbers())];
        if self.wanted.probabilities {
            columns.extend(schema.classes().iter().map(|class| (format!("p_{class}"), false)));
        }
        columns.extend(self.wanted.why.then(|| ("why".to_owned(), true)));
        columns
    }

    fn next_batch(&mut self) -> Result<Option<(Batch, Vec<AddedCells>)>, Error> {
        let Some(batch) = self.batches.next_batch()? else { return Ok(None) };
        let predictions = self.model.predict(&batch.dataset)?;
        self.tally.rows += predictions.rows.len();
        self.tally.unseen += predictions.unseen;
        let mut cells = vec![self.labels(&predictions.rows)];
        if self.wanted.probabilities {
            cells.extend(self.probabilities(&batch.dataset));
        }
        cells.extend(self.why.as_ref().map(|why| rules(self.model, why, &batch.dataset)));
        let done = self.batches.progress();
        (self.progress)(done - std::mem::replace(&mut self.done, done));
        Ok(Some((batch, cells)))
    }

    fn labels(&self, predictions: &[Prediction]) -> AddedCells {
        let model = self.model;
        let number = |prediction: &Prediction| match *prediction {
            Prediction::Number(number) => Some(number),
            Prediction::Class(_) => None,
        };
        if self.predicts_numbers() {
            AddedCells::Numbers(predictions.iter().filter_map(number).collect())
        } else {
            AddedCells::Text(predictions.par_iter().map(|&one| model.label(one)).collect())
        }
    }

    /// Classes, dates and times are written as text.
    fn predicts_numbers(&self) -> bool {
        self.model.schema().target.kind == Kind::Numeric(Notation::Number)
    }

    fn probabilities(&self, data: &Dataset) -> impl Iterator<Item = AddedCells> {
        let model = self.model;
        let of_row = |row| model.answer(|feature| data.features()[feature].get(row)).probabilities;
        let rows: Vec<_> = (0..data.len()).into_par_iter().map(of_row).collect();
        let classes = 0..model.schema().classes().len();
        classes.map(move |class| AddedCells::Numbers(rows.iter().map(|row| row[class]).collect()))
    }

    fn finish(self) -> Tally {
        Tally { notices: [self.batches.notices(), self.tally.notices].concat(), ..self.tally }
    }
}

fn rules(model: &Model, why: &Why, data: &Dataset) -> AddedCells {
    let of_row = |row| {
        let value_of = |feature: usize| data.features()[feature].get(row);
        why.of(&model.answer(value_of), value_of)
    };
    AddedCells::Text((0..data.len()).into_par_iter().map(of_row).collect())
}

fn json_cell(cells: &AddedCells, row: usize) -> serde_json::Value {
    match cells {
        AddedCells::Text(texts) => texts[row].as_str().into(),
        AddedCells::Numbers(numbers) => numbers[row].into(),
    }
}

/// Reads a file for [`evaluate`](crate::evaluate). It must hold the target and the features that the tree asks about.
pub fn read_labelled(model: &Model, source: &Source, options: &Options) -> Result<Matched, Error> {
    Ok(xigua_ingest::read_with(source, options, model.schema(), Some(&asked_features(model)))?)
}

fn asked_features(model: &Model) -> Vec<usize> {
    let mut is_asked = vec![false; model.schema().features.len()];
    model.tree().nodes().iter().flat_map(|node| &node.split).for_each(|split| is_asked[split.feature] = true);
    (0..is_asked.len()).filter(|&feature| is_asked[feature]).collect()
}
