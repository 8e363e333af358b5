//! Pre-pruning and reduced-error pruning, against scoring whole trees row by row.

use fastrand::Rng;
use xigua_core::working::{Grounds, Verdict};
use xigua_core::{Dataset, NodeId, Prediction, Row, Task, Tree, Value};
use xigua_prune::{Pruner, Ties};

use crate::plain::{Plain, assert_close, table};

/// The weight that is wrong, or the sum of squared errors; each part of a row is judged where it ends.
pub fn loss_of(tree: &Tree, data: &Dataset, rows: &[Row]) -> f64 {
    let mut sum = 0.0;
    for row in rows {
        for (id, part) in tree.ends(|feature| data.features()[feature].get(row.index as usize)) {
            let loss = match (tree.prediction(id), data.target().get(row.index as usize)) {
                (Prediction::Number(mean), Value::Number(target)) => (mean - target).powi(2),
                (Prediction::Class(class), target) => f64::from(target != Value::Category(class)),
                _ => unreachable!(),
            };
            sum += row.weight * part * loss;
        }
    }
    sum
}

/// Replays a pruner's decisions, and checks each one's figures and verdict against the two trees that it compared.
fn replay(prune: impl Fn(Pruner, &Dataset, &[Row]) -> Pruner, starts_cut: bool, cuts_ties: bool) {
    for seed in 0..30 {
        let mut random = Rng::with_seed(seed);
        let data = table(&mut random, 100, seed % 3 == 0);
        let rows = data.labelled_rows();
        let (training, others) = rows.split_at(60);
        let grown = Plain::grow(&mut random, &data, training, 4).tree();
        let pruned = prune(Pruner::new(grown.clone()).noting(), &data, others);
        let mut cuts = vec![starts_cut; grown.nodes().len()];
        let tree_of = |cuts: &[bool]| Pruner::new(grown.clone()).cut(|id: NodeId| cuts[id]).tree;
        for decision in pruned.decisions.unwrap() {
            let (Grounds::Pre { as_leaf, as_split: as_subtree, total }
            | Grounds::ReducedError { as_leaf, as_subtree, total }) = decision.grounds
            else {
                panic!("{decision:?}")
            };
            let [leaf, subtree] = [(true, as_leaf), (false, as_subtree)].map(|(cut, result)| {
                cuts[decision.node] = cut;
                let loss = loss_of(&tree_of(&cuts), &data, others);
                assert_close(result, if data.schema().task() == Task::Regression { loss } else { total - loss });
                loss
            });
            cuts[decision.node] = if (leaf - subtree).abs() < 1e-9 { cuts_ties } else { leaf < subtree };
            assert_eq!(decision.verdict == Verdict::Cut, cuts[decision.node], "seed {seed}");
        }
        assert_eq!(pruned.tree, tree_of(&cuts));
    }
}

#[test]
fn pre_pruning_keeps_the_splits_that_help_at_once() {
    replay(|pruner, data, rows| pruner.pre(data, rows).unwrap(), true, true);
}

#[test]
fn reduced_error_pruning_cuts_where_a_leaf_does_better() {
    replay(|pruner, data, rows| pruner.reduced_error(data, rows, Ties::Keep).unwrap(), false, false);
    replay(|pruner, data, rows| pruner.reduced_error(data, rows, Ties::Cut).unwrap(), false, true);
}
