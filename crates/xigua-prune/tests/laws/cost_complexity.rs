//! Cost-complexity pruning and the limit on leaves, against a search of every pruned tree.

use std::collections::BTreeMap;

use fastrand::Rng;
use xigua_core::{Dataset, Loss, Row, Summary, Tree};
use xigua_prune::{Pruner, WeakestLinks};

use crate::plain::{Plain, assert_close, table};
use crate::validation::loss_of;

fn impurity(summary: &Summary) -> f64 {
    match summary.classes() {
        [] if summary.is_empty() => 0.0,
        [] => summary.errors() / summary.weight,
        classes => 1.0 - classes.iter().map(|(_, weight)| (weight / summary.weight).powi(2)).sum::<f64>(),
    }
}

fn mean_impurity(tree: &Tree) -> f64 {
    let leaves = tree.nodes().iter().filter(|node| node.split.is_none());
    leaves.map(|leaf| leaf.summary.weight * impurity(&leaf.summary)).sum::<f64>() / tree.nodes()[0].summary.weight
}

/// For each number of leaves that pruning can leave, the least sum of weight times impurity.
fn least_by_size(plain: &Plain) -> BTreeMap<usize, f64> {
    let mut least = BTreeMap::from([(0, 0.0)]);
    for child in plain.children.iter().map(least_by_size) {
        let mut joined = BTreeMap::new();
        for ((a, x), (b, y)) in least.iter().flat_map(|first| child.iter().map(move |second| (first, second))) {
            let best = joined.entry(a + b).or_insert(f64::INFINITY);
            *best = best.min(x + y);
        }
        least = joined;
    }
    least.remove(&0);
    least.insert(1, plain.summary.weight * impurity(&plain.summary));
    least
}

/// A table, a tree grown on some of it, and the other rows.
fn cases() -> impl Iterator<Item = (Dataset, Plain, Vec<Row>)> {
    (0..60).map(|seed| {
        let mut random = Rng::with_seed(seed);
        let data = table(&mut random, 120, seed % 3 == 0);
        let mut rows = data.labelled_rows();
        let others = rows.split_off(80);
        let grown = Plain::grow(&mut random, &data, &rows, 5);
        (data, grown, others)
    })
}

#[test]
fn each_step_of_the_path_is_the_cheapest_tree_and_lies_inside_the_last() {
    for (_, grown, _) in cases() {
        let (tree, least) = (grown.tree(), least_by_size(&grown));
        let links = WeakestLinks::new(&tree, impurity);
        let path = links.path(&tree);
        assert_eq!((path[0].leaves, path[path.len() - 1].leaves), (tree.leaves(), 1));
        let mut larger: Vec<_> = (0..tree.nodes().len()).collect();
        for step in path {
            let pruned = Pruner::new(tree.clone()).cost_complexity(&links, step.alpha);
            assert_eq!(pruned.tree.leaves(), step.leaves);
            assert_eq!(Pruner::new(tree.clone()).cost_complexity(&links, step.round_alpha), pruned);
            assert_close(mean_impurity(&pruned.tree), step.impurity);
            let costs = least.iter().map(|(&leaves, sum)| sum / grown.summary.weight + step.alpha * leaves as f64);
            assert_close(step.impurity + step.alpha * step.leaves as f64, costs.fold(f64::INFINITY, f64::min));
            assert!(pruned.origins.iter().all(|origin| larger.contains(origin)));
            larger = pruned.origins;
        }
    }
}

#[test]
fn the_losses_along_the_path_are_those_of_its_trees() {
    for (data, grown, others) in cases() {
        let tree = grown.tree();
        let links = WeakestLinks::new(&tree, impurity);
        let alphas: Vec<_> = links.path(&tree).iter().map(|step| step.alpha).collect();
        for (&alpha, loss) in alphas
            .iter()
            .zip(links.losses(&tree, &Loss::of_task(data.schema().task()), &data, &others, &alphas).unwrap())
        {
            assert_close(loss, loss_of(&Pruner::new(tree.clone()).cost_complexity(&links, alpha).tree, &data, &others));
        }
    }
}

#[test]
fn a_limit_on_leaves_gives_the_best_tree_within_it() {
    for (_, grown, _) in cases() {
        let least = least_by_size(&grown);
        for limit in [1, 2, 3, 4, 6, 9, 14, 25] {
            let tree = Pruner::new(grown.tree()).max_leaves(limit, impurity).tree;
            let best = least.range(..=limit).map(|(_, sum)| *sum).fold(f64::INFINITY, f64::min);
            assert!(tree.leaves() <= limit);
            assert_close(mean_impurity(&tree) * grown.summary.weight, best);
        }
    }
}
