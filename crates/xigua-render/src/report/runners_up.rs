//! The splits that competed at each node.

use std::collections::BTreeMap;

use xigua_core::messages::message;
use xigua_core::working::{Candidate, Detail, Measure, Standing, Working};
use xigua_core::{NodeId, RunnerUp, Schema};

use super::{Writer, html_text};
use crate::diagram::separated;
use crate::wording;

/// How many splits of a node are listed, with the chosen one.
const RUNNERS_UP: usize = 4;
/// The working that the page can use: the runners-up of the nodes that people open first.
pub const DETAIL: Detail = Detail { max_depth: Some(8), max_candidates: Some(RUNNERS_UP), cuts: false };

impl Writer<'_> {
    /// A table for each node that has runners-up, in the working or else in the record of a model of format 1.
    pub(super) fn runners_up(&self, working: Option<&Working>) -> BTreeMap<NodeId, String> {
        let found = working.map(|working| self.runners_up_in(working));
        let measure = working.map_or("unknown", |working| working.measure.into());
        let note = self.note(&message!("page-runners-up", measure));
        let row = |RunnerUp { split, score, chosen, .. }: &RunnerUp| {
            // Three decimals would hide a tiny gain, and overstate a large fall in variance.
            let score = if (0.01..10.0).contains(score) { wording::score(*score) } else { wording::number(*score) };
            let class = if *chosen { r#" class="chosen""# } else { "" };
            format!("<tr{class}><th>{}</th><td>{}</td></tr>", html_text(split), separated(&score))
        };
        let table = |rivals: &[RunnerUp]| {
            (rivals[0].node, format!("{note}<table>{}</table>", String::from_iter(rivals.iter().map(row))))
        };
        found.as_ref().unwrap_or(&self.model.record().runners_up).chunk_by(|a, b| a.node == b.node).map(table).collect()
    }

    /// The best candidates of each node of the finished tree that has a split and a working.
    fn runners_up_in(&self, working: &Working) -> Vec<RunnerUp> {
        let inner = working
            .origins
            .iter()
            .zip(self.model.tree().nodes())
            .enumerate()
            .filter(|(_, (_, node))| node.split.is_some());
        let of_node = |(id, (&origin, _)): (NodeId, (&NodeId, _))| {
            let candidates = &working.nodes.get(origin)?.as_ref()?.candidates;
            Some(best_of(self.model.schema(), id, candidates, working.measure))
        };
        inner.filter_map(of_node).flatten().collect()
    }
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
