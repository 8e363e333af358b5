//! Which of a tree's estimates must be at most which others.
//!
//! As one value of a row rises, the row changes course only where it crosses a split on that feature. So at each such
//! split it is enough to order the *ends* just below the threshold against those just above it, where one row can come
//! to both. An end is a leaf, or a node that answers the categories for which it has no branch. A spread blank takes a
//! row to several ends; as each of them is ordered against each on the other side, so is any mixture.

use xigua_builder::{Constraints, Direction};
use xigua_core::{NodeId, Route, Rule, Split, Tree, Value, Values};

/// Where a split has more pairs of ends than this, all on one side are put below all on the other. That demands more
/// than is needed, in time that grows with the ends and not with the pairs.
const MOST_PAIRS: usize = 1 << 14;

pub(super) struct Order {
    /// Nodes, the lower first. Numbers past the last node's stand for `pivots`.
    pub pairs: Vec<(usize, usize)>,
    /// The splits that have too many pairs. Each has a value of its own, which lies between its two sides.
    pub pivots: Vec<NodeId>,
}

/// A split on the way to an end, and what it must do with a row.
type Step<'a> = (&'a Split, Route);

impl Order {
    pub fn of(tree: &Tree, constraints: &Constraints) -> Self {
        let (mut pairs, mut pivots) = (Vec::new(), Vec::new());
        for (id, split) in tree.nodes().iter().enumerate().filter_map(|(id, node)| Some((id, node.split.as_ref()?))) {
            let Some((direction, values)) = constraints.direction(split.feature).zip(neighbours(split)) else {
                continue;
            };
            let side = |branch: usize| ends(tree, tree.child(id, branch), split.feature, values[branch]);
            let (lows, highs) = if direction == Direction::Up { (side(0), side(1)) } else { (side(1), side(0)) };
            if lows.len() * highs.len() > MOST_PAIRS {
                let pivot = tree.nodes().len() + pivots.len();
                pairs.extend(lows.iter().map(|&low| (low, pivot)).chain(highs.iter().map(|&high| (pivot, high))));
                pivots.push(id);
                continue;
            }
            let ways: Vec<_> = highs.iter().map(|&high| way_to(tree, high, split.feature)).collect();
            for low in lows {
                let own = way_to(tree, low, split.feature);
                let met = highs.iter().zip(&ways).filter(|(_, other)| one_row_takes_both(&own, other));
                pairs.extend(met.map(|(&high, _)| (low, high)));
            }
        }
        Self { pairs, pivots }
    }
}

/// The last value of the first branch and the first of the second. An ordered column has its codes in order.
fn neighbours(split: &Split) -> Option<[Value; 2]> {
    match &split.rule {
        Rule::Threshold(threshold) => Some([*threshold, threshold.next_up()].map(Value::Number)),
        Rule::Groups(groups) => Some([*groups.first()?.last()?, *groups.get(1)?.first()?].map(Value::Category)),
        _ => None,
    }
}

/// The ends from `top` down that a row with this value of `feature` can come to.
fn ends(tree: &Tree, top: NodeId, feature: usize, value: Value) -> Vec<NodeId> {
    let (mut ends, mut pending) = (Vec::new(), vec![top]);
    while let Some(id) = pending.pop() {
        match &tree.nodes()[id].split {
            None => ends.push(id),
            Some(split) if split.feature == feature => match split.route(value) {
                Route::Branch(branch) => pending.push(tree.child(id, branch)),
                _ => ends.push(id),
            },
            Some(split) => {
                ends.extend(matches!(split.rule, Rule::Values(_) | Rule::Groups(_)).then_some(id));
                pending.extend(tree.children(id));
            }
        }
    }
    ends
}

/// The steps from the root to an end, by feature, but for those on the feature that `varies`.
fn way_to(tree: &Tree, end: NodeId, varies: usize) -> Vec<Step<'_>> {
    let path = tree.path(end);
    let step = |(at, &id): (usize, &NodeId)| {
        let branch = path.get(at + 1).and_then(|&next| tree.children(id).position(|child| child == next));
        Some((tree.nodes()[id].split.as_ref()?, branch.map_or(Route::Stop, Route::Branch)))
    };
    let mut steps: Vec<_> = path.iter().enumerate().filter_map(step).collect();
    steps.retain(|(split, _)| split.feature != varies);
    steps.sort_by_key(|(split, _)| split.feature);
    steps
}

fn one_row_takes_both(first: &[Step], second: &[Step]) -> bool {
    first.chunk_by(|a, b| a.0.feature == b.0.feature).all(|own| {
        let steps = own.iter().chain(second.iter().filter(|(split, _)| split.feature == own[0].0.feature));
        let takes = |value: Value, &(split, wanted): &Step| match split.route(value) {
            Route::Spread => wanted != Route::Stop,
            route => route == wanted,
        };
        let passes = |value: Value| steps.clone().all(|step| takes(value, step));
        passes(Value::Missing) || steps.clone().any(|(split, _)| telling_values(split).into_iter().any(passes))
    })
}

/// A known value for each way in which the split treats one. If any value passes some splits, one of theirs does.
fn telling_values(split: &Split) -> Vec<Value> {
    match split.rule {
        Rule::Threshold(_) => neighbours(split).into_iter().flatten().collect(),
        _ => split.category_branches().into_keys().chain([Values::UNSEEN]).map(Value::Category).collect(),
    }
}
