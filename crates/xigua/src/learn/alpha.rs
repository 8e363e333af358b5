//! Choosing the alpha of cost-complexity pruning by cross-validation.

use rayon::prelude::*;
use xigua_core::working::PathStep;
use xigua_core::{Row, Tree};
use xigua_prune::{Pruner, WeakestLinks};

use super::Trainer;
use crate::Error;
use crate::learner::Plan;
use crate::sampling::{Trials, standard_error, weight_of};

/// The smallest tree whose error is within this many standard errors of the least is kept.
const TOLERANCE: f64 = 0.25;

/// The alpha for one tree.
pub(super) struct Choice {
    pub links: WeakestLinks,
    pub alpha: f64,
    pub path: Vec<PathStep>,
}

/// The plan's own alpha, or else the one that cross-validation on `rows` finds for `tree`.
pub(super) fn choose(trainer: &Trainer, plan: &Plan, tree: &Tree, rows: &[Row]) -> Result<Choice, Error> {
    let links = WeakestLinks::new(tree, |node| plan.growth.criterion.impurity(node));
    let mut path = links.path(tree);
    let alpha = match plan.learner.alpha {
        Some(alpha) => alpha,
        None if path.len() == 1 || Trials::count(rows.len()) == 0 => 0.0,
        None => cross_validate(trainer, plan, rows, &mut path)?,
    };
    step_at(&mut path, alpha).chosen = true;
    Ok(Choice { links, alpha, path })
}

/// The step of `path` that `alpha` gives.
pub(super) fn step_at(path: &mut [PathStep], alpha: f64) -> &mut PathStep {
    &mut path[path.partition_point(|step| step.alpha <= alpha).saturating_sub(1)]
}

/// Fills in the error of each step, and gives an alpha of the best.
fn cross_validate(trainer: &Trainer, plan: &Plan, rows: &[Row], path: &mut [PathStep]) -> Result<f64, Error> {
    // Each step is tried in the middle of its range; the last is the root alone in every fold.
    let middles = path.windows(2).map(|steps| steps[0].alpha.sqrt() * steps[1].alpha.sqrt());
    let alphas: Vec<f64> = middles.chain([f64::INFINITY]).collect();
    let trials = Trials::new(trainer.data, rows, plan.learner.seed);
    let losses_of = |trial| {
        let parts = trials.parts(trial);
        let mut tree = trainer.grower.grow(&parts.training, &plan.growth)?;
        if plan.collapses() {
            tree = Pruner::new(tree).collapse().tree;
        }
        let links = WeakestLinks::new(&tree, |node| plan.growth.criterion.impurity(node));
        Ok(links.losses(&tree, trainer.data, &parts.held_out, &alphas)?)
    };
    let losses = (0..Trials::count(rows.len())).into_par_iter().map(losses_of).collect::<Result<Vec<_>, Error>>()?;

    let fold_weight = weight_of(rows) / trials.folds() as f64;
    let errors = |step: usize| losses.iter().map(move |fold| fold[step] / fold_weight);
    let means: Vec<f64> = (0..path.len()).map(|step| errors(step).sum::<f64>() / losses.len() as f64).collect();
    let least = (0..means.len()).min_by(|&a, &b| means[a].total_cmp(&means[b])).unwrap_or(0);
    let allowed = means[least] * (1.0 + 1e-9) + TOLERANCE * standard_error(errors(least));
    let best = means.iter().rposition(|&mean| mean <= allowed).unwrap_or(least);
    path.iter_mut().zip(means).for_each(|(step, mean)| step.error = mean.is_finite().then_some(mean));
    Ok(if alphas[best].is_finite() { alphas[best] } else { path[best].alpha })
}
