//! Judging a learner by rows that it did not learn from.

use std::time::Instant;

use rayon::prelude::*;
use xigua_core::messages::message;
use xigua_core::{Dataset, Row};

use crate::fit::{Table, learn, trees};
use crate::sampling::Folds;
use crate::score::{CrossValidation, outcomes};
use crate::settings::Plan;
use crate::{Error, Extras, Learner};

impl Learner {
    /// Learns a tree without each of `folds` folds in turn, and judges it by that fold. Everything that the learner
    /// chooses, it chooses again without the fold. With fewer rows than folds, each row is a fold.
    ///
    /// Folds are stratified, keep [groups](Dataset::with_groups) whole, follow [times](Dataset::with_times), and divide
    /// rows with whole weights as if they were written out.
    pub fn cross_validate(&self, data: &Dataset, folds: usize, extras: &Extras) -> Result<CrossValidation, Error> {
        let (plan, rows) = (self.plan(data)?, data.labelled_rows());
        let folds = deal(data, &rows, folds, self.seed)?;
        let trees = folds.count * trees(&plan, data, &folds.parts(0).training);
        Table::with(data, extras, trees, |table| CrossValidation::of(table, &plan, &folds))
    }
}

pub(super) fn deal<'a>(data: &Dataset, rows: &'a [Row], folds: usize, seed: u64) -> Result<Folds<'a>, Error> {
    match Folds::new(data, rows, folds.max(1), seed) {
        _ if folds < 2 => Err(Error::Setting(message!("folds-out-of-range", value = folds))),
        _ if rows.is_empty() => Err(Error::NoRows),
        Folds { count: 0, .. } => Err(Error::too_few(data, rows)),
        folds => Ok(folds),
    }
}

impl CrossValidation {
    pub(super) fn of(table: &Table, plan: &Plan, folds: &Folds) -> Result<Self, Error> {
        let (data, start) = (table.data, Instant::now());
        let guessing = plan.guessing(data, &data.labelled_rows())?;
        let judge = |fold| {
            let parts = folds.parts(fold);
            let model = learn(table, plan, &parts.training, None)?.model;
            let data = &*data.aligned(model.schema())?;
            Ok((outcomes(&model, guessing.positive(), data, &parts.held_out)?, model.tree().leaves()))
        };
        let judged = (0..folds.count).into_par_iter().map(judge).collect::<Result<Vec<_>, Error>>()?;
        let seconds = start.elapsed().as_secs_f64() / folds.count as f64;
        Ok(Self { seconds, ..Self::pooled(&guessing, data, judged)? })
    }
}
