//! Trying one plan at every price: how often its trees err on other rows, and how large they are.

use rayon::prelude::*;
use xigua_core::{Row, Task};
use xigua_prune::{Pruner, WeakestLinks};

use crate::Error;
use crate::learn::Trainer;
use crate::learn::pruning::{Pruned, mean_error};
use crate::learner::Plan;
use crate::sampling::{Trials, weight_of};

/// On fewer rows, a choice by counting wrong classes is worse than none.
const FEWEST_ROWS: usize = 30;
/// Once this many rows have judged a plan, further trials tell nothing new.
const ENOUGH_JUDGES: usize = 100_000;

/// How one plan does at one price.
pub(super) struct Outcome {
    /// The alpha that the price comes to on all rows.
    pub alpha: f64,
    /// The cross-validated error rate, or mean squared error.
    pub error: f64,
    /// The leaves of the finished tree of all rows.
    pub leaves: usize,
}

/// How many trials each plan gets on this many rows.
pub(super) fn count(task: Task, rows: usize) -> usize {
    match Trials::count(rows) {
        _ if task == Task::Classification && rows < FEWEST_ROWS => 0,
        count => count.min((count * ENOUGH_JUDGES).div_ceil(rows.max(1))),
    }
}

/// An outcome for each of `prices`, which ascend.
pub(super) fn outcomes(
    trainer: &Trainer,
    plan: &Plan,
    rows: &[Row],
    trials: &Trials,
    prices: &[f64],
) -> Result<Vec<Outcome>, Error> {
    let alphas = |rows: &[Row]| prices.iter().map(|price| price / rows.len() as f64).collect::<Vec<_>>();
    let run = |trial| {
        let parts = trials.parts(trial);
        let (pruner, links) = learn(trainer, plan, &parts.training)?;
        let losses = links.losses(&pruner.tree, trainer.data, &parts.held_out, &alphas(&parts.training))?;
        Ok((losses, weight_of(&parts.held_out)))
    };
    let run_all = || (0..count(plan.task, rows.len())).into_par_iter().map(run).collect::<Result<Vec<_>, Error>>();
    let (results, whole) = rayon::join(run_all, || learn(trainer, plan, rows));
    let (results, (pruner, links)) = (results?, whole?);
    let weight: f64 = results.iter().map(|(_, weight)| weight).sum();
    let outcome = |(at, alpha)| Outcome {
        alpha,
        error: results.iter().map(|(losses, _)| losses[at]).sum::<f64>() / weight,
        leaves: pruner.clone().cost_complexity(&links, alpha).merge_leaves().tree.leaves(),
    };
    Ok(alphas(rows).into_iter().enumerate().map(outcome).collect())
}

/// A tree that is ready for the global pass.
fn learn(trainer: &Trainer, plan: &Plan, rows: &[Row]) -> Result<(Pruner, WeakestLinks), Error> {
    let grown = trainer.grower.grow(rows, &plan.growth)?;
    let pruner = Pruned::new(grown, false, None).by(trainer, plan, rows, None)?.pruner;
    let links = WeakestLinks::new(&pruner.tree, mean_error);
    Ok((pruner, links))
}
