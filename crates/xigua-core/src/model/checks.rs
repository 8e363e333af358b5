//! The checks that make a model sound, whether it was grown, built by hand or loaded.

use rayon::prelude::*;

use crate::{Error, Labels, NodeId, Schema, Summary, Task, Tree};

pub(super) fn check(schema: &Schema, tree: &Tree) -> Result<(), Error> {
    schema.check()?;
    let ids = (0..tree.nodes().len()).into_par_iter().with_min_len(1 << 14);
    ids.find_map_first(|id| Some(Error::bad_node(id, fault(schema, tree, id)?))).map_or(Ok(()), Err)
}

pub(super) fn check_estimates(schema: &Schema, tree: &Tree, estimates: &[Summary]) -> Result<(), Error> {
    let is_sound = |estimate: &Summary| estimate.weight == 1.0 && summary_fault(schema, estimate).is_none();
    let unsound = (0..tree.nodes().len().max(estimates.len())).find(|&id| !estimates.get(id).is_some_and(is_sound));
    unsound.map_or(Ok(()), |id| Err(Error::bad_node(id, "node-bad-estimate")))
}

/// What is wrong with a node, as an id in the catalogue.
fn fault(schema: &Schema, tree: &Tree, id: NodeId) -> Option<&'static str> {
    let node = &tree.nodes()[id];
    let has_branch_with_rows = || tree.children(id).any(|child| !tree.nodes()[child].summary.is_empty());
    summary_fault(schema, &node.summary).or_else(|| match node.split.as_ref()?.fits(schema) {
        true => (node.summary.is_empty() && has_branch_with_rows()).then_some("node-is-empty"),
        false => Some("node-bad-test"),
    })
}

fn summary_fault(schema: &Schema, summary: &Summary) -> Option<&'static str> {
    let codes = summary.classes().iter().map(|&(class, _)| class as usize);
    let mut weights = summary.classes().iter().map(|&(_, weight)| weight);
    let adds_up = (weights.clone().sum::<f64>() - summary.weight).abs() <= 1e-6 * summary.weight;
    Some(match (&summary.labels, schema.task()) {
        _ if !(summary.weight.is_finite() && summary.weight >= 0.0) => "node-bad-rows",
        (Labels::Classes(_), Task::Regression) | (Labels::Numbers { .. }, Task::Classification) => "node-bad-labels",
        _ if !codes.chain([schema.classes().len()]).is_sorted_by(|a, b| a < b) => "node-bad-labels",
        (Labels::Classes(_), _) if !(adds_up && weights.all(|weight| weight > 0.0)) => "node-bad-sum",
        (Labels::Numbers { variance, .. }, _) if *variance < 0.0 => "node-negative-variance",
        _ => return None,
    })
}
