//! The steps of one fit: set rows aside, weigh, choose, grow, prune, score and record.

use xigua_builder::Grower;
use xigua_core::working::{Detail, NodeWorking, Working};
use xigua_core::{Dataset, Model, Row, Tree};
use xigua_prune::Pruner;

use super::pruning::Pruned;
use super::{Extras, Fit, Stump, Validation, auto, record};
use crate::judge::score;
use crate::learner::Plan;
use crate::sampling::{Parts, Trials};
use crate::{Error, Pruning};

/// A table that is prepared for growing any number of trees.
pub(crate) struct Trainer<'a> {
    pub data: &'a Dataset,
    pub grower: &'a Grower<'a>,
    /// Rows from another table, in the codes of this one.
    validation: Option<Sample<'a>>,
}

/// Some rows of a table.
#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    pub data: &'a Dataset,
    pub rows: &'a [Row],
}

impl Trainer<'_> {
    /// Prepares `data` for `work`, which will grow about this many `trees`.
    pub fn with<T>(
        data: &Dataset,
        extras: &Extras,
        trees: usize,
        work: impl FnOnce(&Trainer) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let other = extras.validation.map(|other| other.aligned(data.schema())).transpose()?;
        let rows = other.as_ref().map(|other| other.labelled_rows()).unwrap_or_default();
        if other.is_some() && rows.is_empty() {
            return Err(Error::NoRows);
        }
        let validation = other.as_deref().map(|data| Sample { data, rows: &rows });
        let report = extras.progress.map(|progress| move |share: f64| progress(share / trees as f64));
        let grower = match &report {
            Some(report) => Grower::new(data).with_progress(report),
            None => Grower::new(data),
        };
        work(&Trainer { data, grower: &grower, validation })
    }

    /// How many trees a fit of `plan` on this many rows grows.
    pub fn trees(plan: &Plan, data: &Dataset, rows: usize) -> usize {
        1 + match (plan.pruning, plan.learner.alpha) {
            (None, _) => auto::trees(plan, data, rows),
            (Some(Pruning::CostComplexity), None) => Trials::count(rows),
            _ => 0,
        }
    }

    /// Learns from `rows`.
    pub fn learn(&self, plan: &Plan, rows: &[Row], detail: Option<Detail>) -> Result<Fit, Error> {
        let parts = self.set_aside(plan, rows)?;
        let training = parts.as_ref().map_or(rows, |parts| &parts.training);
        let validation = parts.as_ref().map(|parts| Sample { data: self.data, rows: &parts.held_out });
        let validation = validation.or(self.validation);
        let factors = plan.learner.class_weights.as_ref().map(|weights| weights.factors(self.data, training));
        let factors = factors.transpose()?.unwrap_or_default();
        let weighted = factors.applied(self.data, training);
        if weighted.is_empty() {
            return Err(Error::NoRows);
        }
        let choice = plan.pruning.is_none().then(|| auto::choose(self, plan, &weighted)).transpose()?;
        let plan = choice.as_ref().map_or(plan, |choice| &choice.plan);

        let (grown, nodes) = self.grow(plan, &weighted, detail)?;
        let (grown_leaves, kept) = (grown.leaves(), detail.map(|_| grown.clone()));
        let stump = (grown_leaves == 1).then(|| self.why_not_grown(plan, &weighted)).transpose()?;
        let (grown, before) = self.scored(grown, validation)?;

        let against = validation.map(|sample| (sample.data, factors.applied(sample.data, sample.rows)));
        let against = against.as_ref().map(|(data, rows)| Sample { data, rows });
        let mut pruned = Pruned::new(grown, detail.is_some(), stump).by(self, plan, &weighted, against)?;
        if let Some(choice) = &choice {
            pruned = choice.finish(pruned, &weighted);
        }
        let Pruned { pruner: Pruner { tree, origins, decisions, .. }, path, alpha, stump } = pruned;
        let model = Model::new(self.data.schema().clone(), tree)?;

        let validation = validation.zip(before).map(|(sample, before)| {
            let pruned_against = plan.pruning.is_some_and(Pruning::needs_validation);
            Validation::of(&model, sample.data, sample.rows, before, parts.is_some(), pruned_against)
        });
        let (measure, decisions) = (plan.growth.criterion.measure(), decisions.unwrap_or_default());
        let working = kept.map(|grown| Working { measure, grown, nodes, decisions, path: path.clone(), origins });
        let name = choice.as_ref().map_or_else(|| plan.name(), auto::Choice::name);
        let record = record::of(&model, plan, name, &path, working.as_ref());
        Ok(Fit {
            rows: training.len(),
            grown_leaves,
            validation: validation.transpose()?,
            alpha,
            stump,
            working,
            model: model.with_record(record),
            training: parts.map(|parts| parts.training),
        })
    }

    /// The tree, and its score on the validation rows if there are any.
    fn scored(&self, tree: Tree, validation: Option<Sample>) -> Result<(Tree, Option<f64>), Error> {
        let Some(Sample { data, rows }) = validation else { return Ok((tree, None)) };
        let model = Model::new(self.data.schema().clone(), tree)?;
        let score = score(&model, data, rows)?;
        Ok((model.into_tree(), Some(score)))
    }

    fn set_aside(&self, plan: &Plan, rows: &[Row]) -> Result<Option<Parts>, Error> {
        if self.validation.is_some() {
            return if plan.learner.holdout.is_some() { Err(Error::TwoValidations) } else { Ok(None) };
        }
        match plan.holdout.map(|share| Parts::holding_out(self.data, rows, share, plan.learner.seed)) {
            Some(parts) if parts.held_out.is_empty() => {
                Err(Error::TooFewRows { rows: rows.len(), remedy: "raise --holdout, or give --validation" })
            }
            parts => Ok(parts),
        }
    }

    fn grow(
        &self,
        plan: &Plan,
        rows: &[Row],
        detail: Option<Detail>,
    ) -> Result<(Tree, Vec<Option<NodeWorking>>), Error> {
        Ok(match detail {
            Some(detail) => self.grower.grow_with_working(rows, &plan.growth, detail)?,
            None => (self.grower.grow(rows, &plan.growth)?, Vec::new()),
        })
    }

    fn why_not_grown(&self, plan: &Plan, rows: &[Row]) -> Result<Stump, Error> {
        let detail = Detail { max_depth: Some(0), max_candidates: Some(1), cuts: false };
        let (_, nodes) = self.grow(plan, rows, Some(detail))?;
        Ok(Stump::not_grown(nodes.into_iter().flatten().next().and_then(|root| root.stop)))
    }
}
