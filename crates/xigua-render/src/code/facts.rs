//! What every export needs to know of a tree, found by asking [`Split::route`] so that none can disagree with it.

use std::collections::BTreeSet;

use xigua_core::{Model, NodeId, Route, Rule, Split, Tree, Value};

/// The features that the tree asks about, in the schema's order.
pub(super) fn asked_features(model: &Model) -> BTreeSet<usize> {
    model.tree().nodes().iter().filter_map(|node| Some(node.split.as_ref()?.feature)).collect()
}

/// The children that a blank goes to, each with its part of the row.
pub(super) fn blank_parts(tree: &Tree, id: NodeId, split: &Split) -> Vec<(NodeId, f64)> {
    match split.route(Value::Missing) {
        Route::Branch(branch) => vec![(tree.child(id, branch), 1.0)],
        _ => tree.children(id).zip(tree.shares(id)).filter(|&(_, share)| share > 0.0).collect(),
    }
}

/// The code of each category that has a branch, with that branch, by ascending code.
pub(super) fn category_branches(split: &Split) -> Vec<(u32, usize)> {
    let codes: BTreeSet<u32> = match &split.rule {
        Rule::Values(codes) => codes.iter().copied().collect(),
        Rule::Groups(groups) => groups.iter().flatten().copied().collect(),
        Rule::Threshold(_) | Rule::Presence => BTreeSet::new(),
    };
    let routed = |code| match split.route(Value::Category(code)) {
        Route::Branch(branch) => Some((code, branch)),
        Route::Spread | Route::Stop => None,
    };
    codes.into_iter().filter_map(routed).collect()
}

/// The probability that a node gives to each class that it holds.
pub(super) fn class_shares(tree: &Tree, id: NodeId) -> impl Iterator<Item = (u32, f64)> {
    let evidence = tree.evidence(id);
    evidence.classes().iter().map(|&(class, weight)| (class, weight / evidence.weight))
}
