//! Shrinkage: a node's estimate is the mean of its own rows and of so many rows' worth of a prior.
//!
//! The prior is the smoothed target's mean at the node or, without one, the parent's estimate. With a strength of 10,
//! a leaf of 5 bad loans whose prior is 40% gets (5 + 10 × 0.4) / 15 = 60%, not 100%.

use xigua_core::{Labels, Summary, Tree};

/// Smaller probabilities are dropped, so that deep nodes do not list every class of the root.
const NEGLIGIBLE: f64 = 1e-9;

/// By node of `tree`, as [`Model::with_estimates`](xigua_core::Model::with_estimates) takes them.
pub(super) fn estimates(tree: &Tree, observed: &[Summary], priors: Option<&[Summary]>, strength: f64) -> Vec<Summary> {
    let mut estimates: Vec<Summary> = Vec::with_capacity(observed.len());
    for (id, own) in observed.iter().enumerate() {
        let (prior, strength) = match tree.parent(id) {
            Some(parent) => {
                (priors.map_or(&estimates[parent], |priors| &priors[id]), if own.is_empty() { 1.0 } else { strength })
            }
            None => (own, 0.0),
        };
        let labels = match (&own.labels, &prior.labels) {
            (&Labels::Numbers { mean, .. }, &Labels::Numbers { mean: expected, .. }) => {
                Labels::Numbers { mean: mean + (expected - mean) * (strength / (own.weight + strength)), variance: 0.0 }
            }
            _ => {
                let weight =
                    |&(class, part): &(u32, f64)| (class, own.weight_of(class) + strength * part / prior.weight);
                let new = own.classes().iter().copied().filter(|&(class, _)| prior.weight_of(class) == 0.0);
                let mut classes: Vec<_> = prior.classes().iter().map(weight).chain(new).collect();
                classes.retain(|&(_, weight)| weight > NEGLIGIBLE * (own.weight + strength));
                classes.sort_by_key(|&(class, _)| class);
                let total: f64 = classes.iter().map(|(_, weight)| weight).sum();
                Labels::Classes(classes.into_iter().map(|(class, weight)| (class, weight / total)).collect())
            }
        };
        estimates.push(Summary { weight: 1.0, labels });
    }
    estimates
}
