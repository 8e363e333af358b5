//! Choosing the alpha of cost-complexity pruning by cross-validation.

use rayon::prelude::*;
use xigua_core::working::PathStep;
use xigua_core::{Row, Tree};
use xigua_prune::{Pruner, WeakestLinks};

use super::Trainer;
use crate::Error;
use crate::learner::Plan;
use crate::sampling::{Folds, standard_error, weight_of};

/// The smallest tree whose error is within this many standard errors of the least is kept.
const TOLERANCE: f64 = 0.25;

/// The alpha for one tree.
pub(super) struct Choice {
    pub links: WeakestLinks,
    pub alpha: f64,
    pub path: Vec<PathStep>,
}

/// How often the rows are dealt, and into how many folds. Small tables are dealt again, as one deal is mostly luck.
fn deals(rows: usize) -> (usize, usize) {
    match rows {
        // Too few to tell one tree from another.
        0..10 => (0, 0),
        10..1_000 => (3, 10),
        1_000..100_000 => (1, 10),
        _ => (1, 5),
    }
}

/// How many trees the choice grows.
pub(super) fn trees(rows: usize) -> usize {
    let (deals, folds) = deals(rows);
    deals * folds
}

/// The plan's own alpha, or else the one that cross-validation on `rows` finds for `tree`.
pub(super) fn choose(trainer: &Trainer, plan: &Plan, tree: &Tree, rows: &[Row]) -> Result<Choice, Error> {
    let links = WeakestLinks::new(tree, |node| plan.growth.criterion.impurity(node));
    let mut path = links.path(tree);
    let alpha = match plan.learner.alpha {
        Some(alpha) => alpha,
        None if path.len() == 1 || trees(rows.len()) == 0 => 0.0,
        None => cross_validate(trainer, plan, rows, &mut path)?,
    };
    let chosen = path.partition_point(|step| step.alpha <= alpha) - 1;
    path[chosen].chosen = true;
    Ok(Choice { links, alpha, path })
}

/// Fills in the error of each step, and gives an alpha of the best.
fn cross_validate(trainer: &Trainer, plan: &Plan, rows: &[Row], path: &mut [PathStep]) -> Result<f64, Error> {
    // Each step is tried in the middle of its range; the last is the root alone in every fold.
    let middles = path.windows(2).map(|steps| steps[0].alpha.sqrt() * steps[1].alpha.sqrt());
    let alphas: Vec<f64> = middles.chain([f64::INFINITY]).collect();
    let (deals, count) = deals(rows.len());
    let deal = |deal| Folds::new(trainer.data, rows, count, plan.learner.seed.wrapping_add(deal as u64));
    let deals: Vec<Folds> = (0..deals).map(deal).collect();
    let losses_of = |index: usize| {
        let parts = deals[index / count].parts(index % count);
        let mut tree = trainer.grower.grow(&parts.training, &plan.growth)?;
        if plan.collapses(trainer.data.schema().task()) {
            tree = Pruner::new(tree).collapse().tree;
        }
        let links = WeakestLinks::new(&tree, |node| plan.growth.criterion.impurity(node));
        Ok(links.losses(&tree, trainer.data, &parts.held_out, &alphas)?)
    };
    let losses = (0..deals.len() * count).into_par_iter().map(losses_of).collect::<Result<Vec<_>, Error>>()?;

    let fold_weight = weight_of(rows) / count as f64;
    let errors = |step: usize| losses.iter().map(move |fold| fold[step] / fold_weight);
    let means: Vec<f64> = (0..path.len()).map(|step| errors(step).sum::<f64>() / losses.len() as f64).collect();
    let least = (0..means.len()).min_by(|&a, &b| means[a].total_cmp(&means[b])).unwrap_or(0);
    let allowed = means[least] * (1.0 + 1e-9) + TOLERANCE * standard_error(errors(least));
    let best = means.iter().rposition(|&mean| mean <= allowed).unwrap_or(least);
    path.iter_mut().zip(means).for_each(|(step, mean)| step.error = mean.is_finite().then_some(mean));
    Ok(if alphas[best].is_finite() { alphas[best] } else { path[best].alpha })
}
