//! What a model remembers of its training.

use rayon::prelude::*;
use xigua_builder::Criterion;
use xigua_core::working::{Candidate, Measure, PathStep, Standing, Working};
use xigua_core::{Model, Node, Record, RunnerUp, Schema};
use xigua_render::wording;

use crate::Learner;
use crate::learner::Plan;

/// About how many steps of the pruning curve are kept.
const CURVE_STEPS: usize = 100;
/// How many splits of a node are kept, with the chosen one.
const RUNNERS_UP: usize = 4;

/// The record of `model`, which `plan` learned; `learner` is that in words.
pub(super) fn of(model: &Model, plan: &Plan, learner: String, path: &[PathStep], working: Option<&Working>) -> Record {
    Record {
        learner,
        settings: Learner { algorithm: Some(plan.algorithm), ..plan.learner.clone() }.flags(),
        importances: importances(model, plan.growth.criterion),
        confusion: None,
        path: curve(path),
        runners_up: working.map(|working| runners_up(model, working)).unwrap_or_default(),
    }
}

/// Each feature's share of the impurity that the tree's splits remove; all zero if they remove none.
fn importances(model: &Model, criterion: Criterion) -> Vec<f64> {
    let (tree, mut removed) = (model.tree(), vec![0.0; model.schema().features.len()]);
    let risk = |node: &Node| node.summary.weight * criterion.impurity(&node.summary);
    let risks: Vec<f64> = tree.nodes().par_iter().with_min_len(8192).map(risk).collect();
    for (id, node) in tree.nodes().iter().enumerate() {
        if let Some(split) = &node.split {
            removed[split.feature] += tree.children(id).fold(risks[id], |gain, child| gain - risks[child]).max(0.0);
        }
    }
    let total: f64 = removed.iter().sum();
    removed.into_iter().map(|part| if total > 0.0 && total.is_finite() { part / total } else { 0.0 }).collect()
}

/// The chosen step, both ends, and steps between them that are spread evenly over the logarithm of the leaves.
fn curve(path: &[PathStep]) -> Vec<PathStep> {
    let Some(whole) = path.first() else { return Vec::new() };
    let band = |step: &PathStep| ((step.leaves as f64).log(whole.leaves.max(2) as f64) * CURVE_STEPS as f64) as usize;
    let stands_out = |at: usize| at == 0 || path[at].chosen || band(&path[at]) != band(&path[at - 1]);
    let finite = |step: &PathStep| step.alpha.is_finite() && step.impurity.is_finite();
    (0..path.len())
        .filter(|&at| path.len() <= CURVE_STEPS || stands_out(at))
        .map(|at| path[at])
        .filter(finite)
        .collect()
}

/// The best candidates of each node of the finished tree that has a split and a working.
fn runners_up(model: &Model, working: &Working) -> Vec<RunnerUp> {
    let inner = working.origins.iter().enumerate().filter(|&(id, _)| model.tree().nodes()[id].split.is_some());
    let of_node = |(node, &origin): (usize, &usize)| {
        let candidates = &working.nodes.get(origin)?.as_ref()?.candidates;
        Some(best_of(model.schema(), node, candidates, working.measure))
    };
    inner.filter_map(of_node).flatten().collect()
}

fn best_of(schema: &Schema, node: usize, candidates: &[Candidate], measure: Measure) -> Vec<RunnerUp> {
    let runner_up = |candidate: &Candidate| RunnerUp {
        node,
        split: wording::split(schema, &candidate.split),
        score: if measure.is_ratio() { candidate.ratio } else { candidate.gain },
        chosen: candidate.standing == Standing::Chosen,
    };
    let competed = |one: &&Candidate| !matches!(one.standing, Standing::BelowMeanGain | Standing::BelowCharge);
    let mut best: Vec<_> =
        candidates.iter().filter(competed).map(runner_up).filter(|one| one.score.is_finite()).collect();
    best.sort_by(|a, b| b.chosen.cmp(&a.chosen).then(b.score.total_cmp(&a.score)));
    best.truncate(RUNNERS_UP);
    best
}
