//! `auto`: choosing by cross-validation how to grow a tree and how hard to prune it.
//!
//! Each candidate is grown and pruned as usual. A second, global pass then drops the subtrees that save too few
//! training errors for their leaves, and like leaves are joined.

mod candidates;
mod trial;

use rayon::prelude::*;
use xigua_core::working::PathStep;
use xigua_core::{Dataset, Row, Summary, Task};
use xigua_prune::WeakestLinks;
use xigua_render::wording;

use self::trial::Outcome;
use super::alpha::step_at;
use super::pruning::{Pruned, mean_error};
use super::{Stump, Trainer};
use crate::Error;
use crate::learner::Plan;
use crate::sampling::Trials;

/// A tree twice as large must lower the error by this many standard errors.
const DOUBLING: f64 = 0.6;
/// Without trials, the global pass may raise the training error by this many standard errors.
const UNTRIED_RISE: f64 = 2.0;

/// What `auto` chose.
pub(super) struct Choice<'a> {
    pub plan: Plan<'a>,
    /// The alpha of the global pass; none if the rows were too few to choose by.
    alpha: Option<f64>,
    /// How the plan did at each alpha.
    outcomes: Vec<Outcome>,
}

/// How many trees the choice grows.
pub(super) fn trees(plan: &Plan, data: &Dataset, rows: usize) -> usize {
    match trial::count(plan.task, rows) {
        0 => 0,
        trials => candidates::plans(plan, data, rows).len() * (trials + 1),
    }
}

pub(super) fn choose<'a>(trainer: &Trainer, plan: &Plan<'a>, rows: &[Row]) -> Result<Choice<'a>, Error> {
    let mut plans = candidates::plans(plan, trainer.data, rows.len());
    if trial::count(plan.task, rows.len()) == 0 {
        return Ok(Choice { plan: plans.swap_remove(0), alpha: None, outcomes: Vec::new() });
    }
    let unit = if plan.task == Task::Regression { mean_error(&Summary::of(trainer.data, rows)) } else { 1.0 };
    let prices: Vec<f64> = candidates::prices(plan.task, rows.len()).iter().map(|price| price * unit).collect();
    let trials = Trials::new(trainer.data, rows, plan.learner.seed);
    let try_out = |plan| trial::outcomes(trainer, plan, rows, &trials, &prices);
    let mut outcomes = plans.par_iter().map(try_out).collect::<Result<Vec<_>, Error>>()?;

    let least = outcomes.iter().flatten().map(|outcome| outcome.error).fold(f64::INFINITY, f64::min);
    let doubling = DOUBLING * standard_error(plan.task, least, rows.len());
    let cost = |outcome: &Outcome| (outcome.error + doubling * (outcome.leaves as f64).log2(), outcome.leaves);
    let costs = outcomes.iter().flatten().map(cost).enumerate();
    let best = costs.reduce(|best, next| if next.1 < best.1 { next } else { best }).map_or(0, |(at, _)| at);
    let (plan, outcomes) = (plans.swap_remove(best / prices.len()), outcomes.swap_remove(best / prices.len()));
    Ok(Choice { plan, alpha: Some(outcomes[best % prices.len()].alpha), outcomes })
}

/// Of an error rate, or of a mean squared error whose errors have somewhat heavier tails than normal ones.
fn standard_error(task: Task, error: f64, rows: usize) -> f64 {
    match task {
        Task::Classification => (error * (1.0 - error).max(0.0) / rows as f64).sqrt(),
        Task::Regression => 2.0 * error / (rows as f64).sqrt(),
    }
}

impl Choice<'_> {
    /// The global pass and the joining of leaves, on a tree that was grown on `rows` and pruned by the plan.
    pub fn finish(&self, mut pruned: Pruned, rows: &[Row]) -> Pruned {
        let links = WeakestLinks::new(&pruned.pruner.tree, mean_error);
        let mut path = links.path(&pruned.pruner.tree);
        let alpha = self.alpha.unwrap_or_else(|| self.untried_alpha(&path, rows.len()));
        // Where several alphas give one tree, the chosen one speaks for it.
        for tried in self.outcomes.iter().chain(self.outcomes.iter().filter(|tried| tried.alpha == alpha)) {
            step_at(&mut path, tried.alpha).error = tried.error.is_finite().then_some(tried.error);
        }
        step_at(&mut path, alpha).chosen = true;
        pruned.pruner = pruned.pruner.cost_complexity(&links, alpha).merge_leaves();
        // The remedies for a pruning that the user chose do not apply.
        pruned.stump = pruned.stump.filter(|stump| !matches!(stump, Stump::Pruned(_)));
        pruned.blame(Stump::NoBetterTree);
        Pruned { path, ..pruned }
    }

    /// With so little to go by, one split says more than none, so the last step is never taken.
    fn untried_alpha(&self, path: &[PathStep], rows: usize) -> f64 {
        let allowed = path[0].impurity + UNTRIED_RISE * standard_error(self.plan.task, path[0].impurity, rows);
        path[..path.len() - 1].iter().rfind(|step| step.impurity <= allowed).map_or(0.0, |step| step.alpha)
    }

    pub fn name(&self) -> String {
        self.plan.choices(match self.alpha {
            Some(alpha) => format!("global pruning at {} a leaf", wording::number(alpha)),
            None => "global pruning (too few rows to cross-validate)".into(),
        })
    }
}
