//! The steps of one fit: set rows aside, weigh, grow, collapse, prune, limit.

use xigua_builder::Grower;
use xigua_core::working::{Detail, NodeWorking, PathStep, Working};
use xigua_core::{Dataset, Model, Row, Summary, Tree};
use xigua_prune::Pruner;

use super::{Extras, Fit, Stump, Validation, alpha};
use crate::judge::score;
use crate::learner::{Factors, Plan};
use crate::sampling::Parts;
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
struct Sample<'a> {
    data: &'a Dataset,
    rows: &'a [Row],
}

/// A tree on its way through pruning.
pub(super) struct Pruned {
    pub pruner: Pruner,
    pub path: Vec<PathStep>,
    pub alpha: Option<f64>,
    /// The step that left only the root.
    pub stump: Option<Stump>,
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
    pub fn trees(plan: &Plan, rows: usize) -> usize {
        match (plan.pruning, plan.learner.alpha) {
            (Some(Pruning::CostComplexity), None) => 1 + alpha::trees(rows),
            _ => 1,
        }
    }

    /// Learns from `rows`. The model's record is left empty.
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

        let (grown, nodes) = self.grow(plan, &weighted, detail)?;
        let (grown_leaves, kept) = (grown.leaves(), detail.map(|_| grown.clone()));
        let grown = Model::new(self.data.schema().clone(), grown)?;
        let before = validation.map(|sample| score(&grown, sample.data, sample.rows)).transpose()?;
        let stopped = (grown_leaves == 1).then(|| self.why_not_grown(plan, &weighted)).transpose()?;

        let pruner = Pruner::new(grown.tree().clone());
        let pruner = if detail.is_some() { pruner.noting() } else { pruner };
        let Pruned { pruner, path, alpha, stump } = self.prune(plan, pruner, &weighted, validation, &factors)?;
        let Pruner { tree, origins, decisions, .. } = pruner;
        let model = Model::new(self.data.schema().clone(), tree)?;

        let validation = validation.zip(before).map(|(sample, before)| {
            let pruned_against = plan.pruning.is_some_and(Pruning::needs_validation);
            Validation::of(&model, sample.data, sample.rows, before, parts.is_some(), pruned_against)
        });
        let (measure, decisions) = (plan.growth.criterion.measure(), decisions.unwrap_or_default());
        Ok(Fit {
            rows: training.len(),
            grown_leaves,
            validation: validation.transpose()?,
            alpha,
            stump: stopped.or(stump),
            working: kept.map(|grown| Working { measure, grown, nodes, decisions, path: path.clone(), origins }),
            model,
            path,
            training: parts.map(|parts| parts.training),
        })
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

    fn prune(
        &self,
        plan: &Plan,
        mut pruner: Pruner,
        rows: &[Row],
        validation: Option<Sample>,
        factors: &Factors,
    ) -> Result<Pruned, Error> {
        let is_stump = |pruner: &Pruner| pruner.tree.nodes().len() == 1;
        if plan.collapses(self.data.schema().task()) {
            pruner = pruner.collapse();
        }
        let stump = is_stump(&pruner).then_some(Stump::Collapsed);
        let (mut path, mut alpha) = (Vec::new(), None);
        pruner = match (plan.pruning, validation) {
            (Some(Pruning::Pre), Some(Sample { data, rows })) => pruner.pre(data, &factors.applied(data, rows))?,
            (Some(Pruning::ReducedError), Some(Sample { data, rows })) => {
                pruner.reduced_error(data, &factors.applied(data, rows), plan.ties)?
            }
            (Some(Pruning::ErrorBased), _) => pruner.error_based(self.data, rows, plan.confidence)?,
            (Some(Pruning::CostComplexity), _) => {
                let choice = alpha::choose(self, plan, &pruner.tree, rows)?;
                (path, alpha) = (choice.path, Some(choice.alpha));
                pruner.cost_complexity(&choice.links, choice.alpha)
            }
            _ => pruner,
        };
        let stump = stump.or(plan.pruning.filter(|_| is_stump(&pruner)).map(Stump::Pruned));
        if let Some(limit) = plan.learner.max_leaves {
            // Impurity only decides between trees with equal errors.
            let cost = |node: &Summary| node.errors() / node.weight + 1e-9 * plan.growth.criterion.impurity(node);
            pruner = pruner.max_leaves(limit, cost);
        }
        let stump = stump.or(is_stump(&pruner).then_some(Stump::MaxLeaves));
        Ok(Pruned { pruner, path, alpha, stump })
    }
}
