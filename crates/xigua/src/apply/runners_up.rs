//! The splits that competed at each node, which a report lists.

use xigua_core::working::{Candidate, Detail, Measure, Standing, Working};
use xigua_core::{Model, Record, RunnerUp, Schema};
use xigua_render::wording;

/// How many splits of a node are kept, with the chosen one.
const RUNNERS_UP: usize = 4;
/// The working that they need, for the nodes that people open first.
pub(super) const DETAIL: Detail = Detail { max_depth: Some(8), max_candidates: Some(RUNNERS_UP), cuts: false };

/// A copy of `model` that has them in its record. A saved model has none, so its bytes do not depend on the working.
pub(super) fn added_to(model: &Model, working: &Working) -> Model {
    model.clone().with_record(Record { runners_up: runners_up(model, working), ..model.record().clone() })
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
