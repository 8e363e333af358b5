//! Trying one plan at every price, on rows that its trees were not grown on.

use rayon::prelude::*;
use xigua_core::{NodeId, Prediction, Tree};
use xigua_prune::WeakestLinks;

use crate::Error;
use crate::learn::Trainer;
use crate::learn::pruning::{Pruned, mean_error};
use crate::learner::Plan;
use crate::sampling::{Parts, Trials, weight_of};

/// On fewer rows a choice by cross-validation is worse than none.
const FEWEST_ROWS: usize = 30;
/// Once this many rows have judged the candidates, further trials tell nothing new.
const ENOUGH_JUDGES: usize = 100_000;

/// How one plan did at one alpha, summed over trials.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    loss: f64,
    weight: f64,
    pub leaves: f64,
}

impl Tally {
    pub fn error(&self) -> f64 {
        self.loss / self.weight
    }
}

/// How many trials each plan gets on this many rows.
pub(super) fn count(rows: usize) -> usize {
    match Trials::count(rows) {
        _ if rows < FEWEST_ROWS => 0,
        count => count.min((count * ENOUGH_JUDGES).div_ceil(rows)),
    }
}

/// The prices as shares of a table of this many rows.
pub(super) fn alphas(prices: &[f64], rows: usize) -> Vec<f64> {
    prices.iter().map(|price| price / rows as f64).collect()
}

/// A tally for each price.
pub(super) fn cross_validate(
    trainer: &Trainer,
    plan: &Plan,
    trials: &Trials,
    rows: usize,
    prices: &[f64],
) -> Result<Vec<Tally>, Error> {
    let run = |trial| try_out(trainer, plan, &trials.parts(trial), prices);
    let mut sums = vec![Tally::default(); prices.len()];
    for tallies in (0..count(rows)).into_par_iter().map(run).collect::<Result<Vec<_>, Error>>()? {
        for (sum, tally) in sums.iter_mut().zip(tallies) {
            *sum = Tally {
                loss: sum.loss + tally.loss,
                weight: sum.weight + tally.weight,
                leaves: sum.leaves + tally.leaves,
            };
        }
    }
    Ok(sums)
}

fn try_out(trainer: &Trainer, plan: &Plan, parts: &Parts, prices: &[f64]) -> Result<Vec<Tally>, Error> {
    let grown = trainer.grower.grow(&parts.training, &plan.growth)?;
    let tree = Pruned::new(grown, false, None).by(trainer, plan, &parts.training, None)?.pruner.tree;
    let (links, alphas) = (WeakestLinks::new(&tree, mean_error), alphas(prices, parts.training.len()));
    let losses = links.losses(&tree, trainer.data, &parts.held_out, &alphas)?;
    let weight = weight_of(&parts.held_out);
    let tally = |(loss, alpha)| Tally { loss, weight, leaves: merged_leaves(&tree, |id| links.cuts(id, alpha)) as f64 };
    Ok(losses.into_iter().zip(alphas).map(tally).collect())
}

/// About how many leaves are left when these nodes are cut and like leaves are joined, without building that tree.
fn merged_leaves(tree: &Tree, is_cut: impl Fn(NodeId) -> bool) -> usize {
    let (mut leaves, mut pending, mut classes) = (0, vec![Tree::ROOT], Vec::new());
    while let Some(id) = pending.pop().filter(|&id| !is_cut(id)) {
        classes.clear();
        for child in tree.children(id) {
            if !is_cut(child) {
                pending.push(child);
            } else if let Prediction::Class(class) = tree.prediction(child) {
                classes.push(class);
            } else {
                leaves += 1;
            }
        }
        classes.sort_unstable();
        leaves += classes.chunk_by(|a, b| a == b).count();
    }
    leaves.max(1)
}
