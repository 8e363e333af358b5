//! `auto`: choosing by cross-validation how to grow a tree and how hard to prune it.
//!
//! Each candidate is grown and pruned as usual. A second, global pass then drops the subtrees that save too few
//! training errors for their leaves, and like leaves are joined.

mod candidates;
mod trial;

use rayon::prelude::*;
use xigua_core::{Row, Summary, Task};
use xigua_prune::WeakestLinks;
use xigua_render::wording;

use self::trial::Tally;
use super::alpha::step_at;
use super::pruning::{Pruned, mean_error};
use super::{Stump, Trainer};
use crate::learner::Plan;
use crate::sampling::Trials;
use crate::{Dataset, Error};

/// A tree twice as large must lower the error by this many standard errors,
const DOUBLING_IN_ERRORS: f64 = 0.4;
/// and by this share on top, which decides on tables so large that any difference is significant.
const DOUBLING_AS_SHARE: f64 = 0.005;

/// What `auto` chose.
pub(super) struct Choice<'a> {
    pub plan: Plan<'a>,
    /// The alpha of the global pass; none if the rows were too few to choose by.
    alpha: Option<f64>,
    /// The alphas that were tried, each with its cross-validated error.
    errors: Vec<(f64, f64)>,
}

/// How many trees the choice grows.
pub(super) fn trees(plan: &Plan, data: &Dataset, rows: usize) -> usize {
    candidates::plans(plan, data, rows).len() * trial::count(rows)
}

pub(super) fn choose<'a>(trainer: &Trainer, plan: &Plan<'a>, rows: &[Row]) -> Result<Choice<'a>, Error> {
    let mut plans = candidates::plans(plan, trainer.data, rows.len());
    if trial::count(rows.len()) == 0 {
        return Ok(Choice { plan: plans.swap_remove(0), alpha: None, errors: Vec::new() });
    }
    let unit = if plan.task == Task::Regression { mean_error(&Summary::of(trainer.data, rows)) } else { 1.0 };
    let prices: Vec<f64> = candidates::prices(plan.task, rows.len()).iter().map(|price| price * unit).collect();
    let trials = Trials::new(trainer.data, rows, plan.learner.seed);
    let tally = |plan| trial::cross_validate(trainer, plan, &trials, rows.len(), &prices);
    let tallies = plans.par_iter().map(tally).collect::<Result<Vec<_>, Error>>()?;

    let least = tallies.iter().flatten().map(Tally::error).fold(f64::INFINITY, f64::min);
    let doubling = DOUBLING_IN_ERRORS * standard_error(plan.task, least, rows.len()) + DOUBLING_AS_SHARE * least;
    let cost = |tally: &Tally| (tally.error() + doubling * tally.leaves.log2(), tally.leaves);
    let all = tallies.iter().flatten().map(cost).enumerate();
    let best = all.reduce(|best, next| if next.1 < best.1 { next } else { best }).map_or(0, |(at, _)| at);
    let (best_plan, best_price) = (best / prices.len(), best % prices.len());
    let alphas = trial::alphas(&prices, rows.len());
    let errors = alphas.iter().copied().zip(tallies[best_plan].iter().map(Tally::error)).collect();
    Ok(Choice { plan: plans.swap_remove(best_plan), alpha: Some(alphas[best_price]), errors })
}

/// Of an error rate, or of the mean square of normal errors.
fn standard_error(task: Task, error: f64, rows: usize) -> f64 {
    match task {
        Task::Classification => (error * (1.0 - error).max(0.0) / rows as f64).sqrt(),
        Task::Regression => error * (2.0 / rows as f64).sqrt(),
    }
}

impl Choice<'_> {
    /// The global pass and the joining of leaves, on a tree that was grown on `rows` and pruned by the plan.
    pub fn finish(&self, mut pruned: Pruned, rows: &[Row]) -> Pruned {
        let links = WeakestLinks::new(&pruned.pruner.tree, mean_error);
        let mut path = links.path(&pruned.pruner.tree);
        let alpha = self.alpha.unwrap_or_else(|| {
            let allowed = path[0].impurity + 2.0 * standard_error(self.plan.task, path[0].impurity, rows.len());
            // With so little to go by, one split says more than none.
            let with_splits = &path[..path.len() - 1];
            with_splits.iter().rfind(|step| step.impurity <= allowed).map_or(0.0, |step| step.alpha)
        });
        for &(tried, error) in self.errors.iter().rev().chain(self.errors.iter().filter(|tried| tried.0 == alpha)) {
            step_at(&mut path, tried).error = error.is_finite().then_some(error);
        }
        step_at(&mut path, alpha).chosen = true;
        pruned.pruner = pruned.pruner.cost_complexity(&links, alpha).merge_leaves();
        pruned.blame(Stump::NoBetterTree);
        if matches!(pruned.stump, Some(Stump::Pruned(_))) {
            pruned.stump = Some(Stump::NoBetterTree);
        }
        Pruned { path, ..pruned }
    }

    pub fn name(&self) -> String {
        self.plan.choices(match self.alpha {
            Some(alpha) => format!("global pruning at {} a leaf", wording::number(alpha)),
            None => "global pruning (too few rows to cross-validate)".into(),
        })
    }
}
