//! The checks that make a model sound, whether it was grown, built by hand or loaded.

use rayon::prelude::*;

use crate::{Error, Labels, NodeId, Schema, Task, Tree};

pub(super) fn check(schema: &Schema, tree: &Tree) -> Result<(), Error> {
    schema.check()?;
    let ids = (0..tree.nodes().len()).into_par_iter().with_min_len(1 << 14);
    ids.find_map_first(|id| Some(Error::bad_node(id, fault(schema, tree, id)?))).map_or(Ok(()), Err)
}

/// What is wrong with a node, as an id in the catalogue.
fn fault(schema: &Schema, tree: &Tree, id: NodeId) -> Option<&'static str> {
    let (summary, split) = (&tree.nodes()[id].summary, tree.nodes()[id].split.as_ref());
    let codes = summary.classes().iter().map(|&(class, _)| class as usize);
    let mut weights = summary.classes().iter().map(|&(_, weight)| weight);
    let adds_up = (weights.clone().sum::<f64>() - summary.weight).abs() <= 1e-6 * summary.weight;
    Some(match (&summary.labels, schema.task()) {
        _ if !(summary.weight.is_finite() && summary.weight >= 0.0) => "node-bad-rows",
        (Labels::Classes(_), Task::Regression) | (Labels::Numbers { .. }, Task::Classification) => "node-bad-labels",
        _ if !codes.chain([schema.classes().len()]).is_sorted_by(|a, b| a < b) => "node-bad-labels",
        (Labels::Classes(_), _) if !(adds_up && weights.all(|weight| weight > 0.0)) => "node-bad-sum",
        (Labels::Numbers { variance, .. }, _) if *variance < 0.0 => "node-negative-variance",
        _ if !split?.fits(schema) => "node-bad-test",
        _ if tree.children(id).all(|child| tree.nodes()[child].summary.is_empty()) => "node-empty-branches",
        _ => return None,
    })
}
