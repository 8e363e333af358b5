//! Error-based pruning, against a version that sends every row everywhere.

use fastrand::Rng;
use xigua_core::working::Verdict;
use xigua_core::{Dataset, Division, Prediction, Row, Summary, Value};
use xigua_prune::{Confidence, Error, Pruner};

use crate::plain::{Plain, assert_same_tree, table};

fn estimate(plain: &Plain, data: &Dataset, rows: &[Row]) -> f64 {
    let (confidence, summary) = (Confidence::default(), Summary::of(data, rows));
    let Some(split) = &plain.split else { return confidence.estimate(summary.weight, summary.errors()) };
    let Division { branches, stopped } = Division::of_training(split, data, rows);
    let Prediction::Class(class) = summary.prediction() else { unreachable!() };
    let wrong = stopped.iter().filter(|row| data.target().get(row.index as usize) != Value::Category(class));
    let own = confidence.estimate(stopped.iter().map(|row| row.weight).sum(), wrong.map(|row| row.weight).sum());
    own + plain.children.iter().zip(&branches).map(|(child, rows)| estimate(child, data, rows)).sum::<f64>()
}

fn prune(plain: &Plain, data: &Dataset, rows: &[Row]) -> Plain {
    let leaf = Plain::leaf(Summary::of(data, rows));
    let Some(split) = &plain.split else { return leaf };
    let branches = Division::of_training(split, data, rows).branches;
    let children = plain.children.iter().zip(&branches).map(|(child, rows)| prune(child, data, rows)).collect();
    let kept = Plain { children, split: Some(split.clone()), ..leaf.clone() };
    let later_if_as_large =
        |a, b| std::cmp::max_by(a, b, |a: &&Plain, b| a.summary.weight.total_cmp(&(b.summary.weight + 1e-6)));
    let largest = kept.children.iter().reduce(later_if_as_large).unwrap();
    let [as_leaf, as_subtree, as_raised] = [&leaf, &kept, largest].map(|plain| estimate(plain, data, rows));
    if as_leaf < as_subtree.min(as_raised) + 0.100_001 {
        leaf
    } else if as_raised < as_subtree + 0.100_001 {
        prune(largest, data, rows)
    } else {
        kept
    }
}

#[test]
fn it_gives_the_tree_of_the_plain_rule_with_or_without_notes() {
    let mut raised = 0;
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        // The large tables are pruned in parallel.
        let data = table(&mut random, if seed % 30 == 0 { 6_000 } else { 120 }, false);
        let rows = data.labelled_rows();
        let grown = Plain::grow(&mut random, &data, &rows, 6);
        let run = |pruner: Pruner| pruner.error_based(&data, &rows, Confidence::default()).unwrap();
        let (quiet, noted) = (run(Pruner::new(grown.tree())), run(Pruner::new(grown.tree()).noting()));
        assert_same_tree(&quiet.tree, &prune(&grown, &data, &rows).tree(), seed);
        assert_eq!((&quiet.tree, &quiet.origins), (&noted.tree, &noted.origins));
        let grown = grown.tree();
        for (node, &origin) in quiet.tree.nodes().iter().zip(&quiet.origins) {
            assert!(node.split.is_none() || node.split == grown.nodes()[origin].split);
        }
        raised += noted.decisions.unwrap().iter().filter(|one| matches!(one.verdict, Verdict::Raised(_))).count();
    }
    assert!(raised > 100, "only {raised} subtrees were raised");
}

#[test]
fn a_flawless_leaf_gets_the_exact_binomial_limit() {
    // The error rates at which 6, 9 and 1 rows are all right one time in four.
    for (weight, rate) in [(6.0, 0.206), (9.0, 0.143), (1.0, 0.750)] {
        assert!((Confidence::default().estimate(weight, 0.0) / weight - rate).abs() < 5e-4);
    }
}

#[test]
fn it_refuses_what_it_cannot_prune() {
    assert_eq!(Confidence::new(0.6), Err(Error::BadConfidence(0.6)));
    let mut random = Rng::with_seed(0);
    let (classes, numbers) = (table(&mut random, 20, false), table(&mut random, 20, true));
    let mut attempt = |grown_on: &Dataset, data: &Dataset| {
        let tree = Plain::grow(&mut random, grown_on, &grown_on.labelled_rows(), 2).tree();
        Pruner::new(tree).error_based(data, &data.labelled_rows(), Confidence::default())
    };
    assert_eq!(attempt(&numbers, &numbers), Err(Error::NeedsClasses));
    assert_eq!(attempt(&classes, &numbers), Err(Error::WrongTable));
}
