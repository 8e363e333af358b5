//! The way in: a dataset prepared once, from which any number of trees can be grown.

use xigua_core::working::{Detail, NodeWorking};
use xigua_core::{Dataset, Row, Task, Tree, Value, Values};

use crate::bins::Prepared;
use crate::grow::{Job, grow};
use crate::node::{Counted, Measured, Weighted};
use crate::{Error, Settings, parallel};

/// Told each further share of a tree that is finished, from any thread. The shares of one tree add up to 1.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// Grows trees on the rows of one dataset. Folds and threads can share it.
pub struct Grower<'a> {
    table: Prepared<'a>,
    progress: Option<Progress<'a>>,
}

impl<'a> Grower<'a> {
    /// Bins the dataset's columns. Bins only speed the search: rows that a tree is not grown on leave no trace in it.
    pub fn new(data: &'a Dataset) -> Self {
        Self { table: Prepared::new(data), progress: None }
    }

    /// Reports progress to `progress`.
    pub fn with_progress(self, progress: Progress<'a>) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Grows the tree that trying every split at every node would give. It is not pruned.
    pub fn grow(&self, rows: &[Row], settings: &Settings) -> Result<Tree, Error> {
        Ok(self.run(rows, settings, None)?.0)
    }

    /// Grows the same tree, and keeps the working of each node that `detail` asks for, by id.
    pub fn grow_with_working(
        &self,
        rows: &[Row],
        settings: &Settings,
        detail: Detail,
    ) -> Result<(Tree, Vec<Option<NodeWorking>>), Error> {
        self.run(rows, settings, Some(detail))
    }

    fn run(
        &self,
        rows: &[Row],
        settings: &Settings,
        detail: Option<Detail>,
    ) -> Result<(Tree, Vec<Option<NodeWorking>>), Error> {
        let task = self.table.data.schema().task();
        settings.check(task)?;
        let (weight, all_weigh_one) = self.weigh(rows)?;
        let job = Job::new(&self.table, rows, weight, *settings, detail);
        let (nodes, workings) = match task {
            Task::Regression => grow::<Measured>(&job, self.progress),
            Task::Classification if all_weigh_one && !job.may_spread() => grow::<Counted>(&job, self.progress),
            Task::Classification => grow::<Weighted>(&job, self.progress),
        };
        Ok((Tree::from_preorder(nodes)?, workings))
    }

    /// Checks the rows. Returns their weight, and whether they can simply be counted.
    fn weigh(&self, rows: &[Row]) -> Result<(f64, bool), Error> {
        let target = self.table.data.target();
        let is_sound = |row: &Row| {
            let index = row.index as usize;
            index < target.len()
                && row.weight > 0.0
                && !matches!(target.get(index), Value::Missing | Value::Category(Values::UNSEEN))
        };
        let weigh = |rows: &[Row]| match rows.iter().find(|row| !is_sound(row)) {
            Some(row) => Err(Error::BadRow(row.index)),
            None if rows.iter().all(|row| row.weight == 1.0) => Ok((rows.len() as f64, true)),
            None => Ok((rows.iter().map(|row| row.weight).sum(), false)),
        };
        let (mut weight, mut all_weigh_one) = (0.0, i32::try_from(rows.len()).is_ok());
        for block in parallel::map(rows.len(), rows.chunks(parallel::BLOCK), weigh) {
            let (sum, are_ones) = block?;
            (weight, all_weigh_one) = (weight + sum, all_weigh_one && are_ones);
        }
        match weight {
            0.0 => Err(Error::NoRows),
            1e-300..1e300 => Ok((weight, all_weigh_one)),
            _ => Err(Error::ExtremeWeights),
        }
    }
}
