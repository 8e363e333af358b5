//! A proven tree is the best, the smallest of the best, and the same however it is computed.

use std::ops::Range;

use fastrand::Rng;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use xigua_core::{Blanks, Column, Loss, Node, Row, Rule, Split, Summary, Tree};
use xigua_optimal::{Limits, MAX_CATEGORIES};

use crate::brute_force;
use crate::cases::Case;

fn assert_optimal(case: &Case, start: Option<&Tree>, seed: u64) {
    let (solution, (loss, leaves)) = (case.solve(start), brute_force::best(case));
    assert!(solution.proven(), "seed {seed}");
    assert!((solution.loss - loss).abs() <= case.tolerance(), "seed {seed}: {} for {loss}", solution.loss);
    assert_eq!(solution.tree.leaves(), leaves, "seed {seed}");
}

fn assert_all_optimal(seeds: Range<u64>, rows: Range<usize>, depth: usize) {
    seeds.into_par_iter().for_each(|seed| {
        let rows = rows.start + seed as usize % rows.len();
        assert_optimal(&Case::random(seed, rows, depth), None, seed);
    });
}

#[test]
fn depths_0_and_1_equal_brute_force() {
    assert_all_optimal(0..50, 1..20, 0);
    assert_all_optimal(50..1000, 1..100, 1);
}

#[test]
fn depth_2_equals_brute_force() {
    assert_all_optimal(1000..1250, 2..110, 2);
}

#[test]
fn depth_3_equals_brute_force() {
    assert_all_optimal(2000..2200, 4..40, 3);
}

#[test]
fn depths_4_and_5_equal_brute_force() {
    assert_all_optimal(3000..3100, 8..20, 4);
    assert_all_optimal(4000..4050, 6..14, 5);
}

#[test]
fn a_start_that_breaks_the_limits_does_no_harm() {
    for seed in 0..200 {
        let case = Case::random(seed, 20, 2);
        let free = Case { limits: Limits { time_limit: None, ..Limits::default() }, ..case.clone() };
        assert_optimal(&case, Some(&free.solve(None).tree), seed);
    }
}

#[test]
fn a_start_may_have_many_branches_and_spread_missing_values() {
    let colour = Column::categories("colour", ["red", "green", "blue", "", "red", "blue"]);
    let case = Case::of(vec![colour], Column::categories("y", ["a", "b", "c", "a", "a", "c"]), 2);
    let node = |split| Node { summary: Summary::of(&case.data, &case.rows), split };
    let split = Split { feature: 0, rule: Rule::Values([0, 1, 2].into()), blanks: Blanks::Spread };
    let start = Tree::from_preorder([Some(split), None, None, None].map(node).into()).unwrap();
    assert_optimal(&case, Some(&start), 0);
}

#[test]
fn min_leaf_is_exact_for_the_most_categories() {
    for seed in 0..4 {
        let (rng, rows) = (&mut Rng::with_seed(seed), 0..3 * MAX_CATEGORIES);
        let code = Column::categories("code", rows.clone().map(|row| (row.pow(2) / 139 % MAX_CATEGORIES).to_string()));
        let mut case = Case::of(vec![code], Column::numbers("y", rows.map(|_| rng.f64().powi(4))), 1);
        case.limits.min_leaf = Some(23.0);
        assert_optimal(&case, None, seed);
    }
}

#[test]
fn a_group_of_categories_is_found_that_alone_tells_nothing() {
    let rng = &mut Rng::with_seed(0);
    let follows_a: Vec<bool> = (0..MAX_CATEGORIES).map(|_| rng.bool()).collect();
    let rows = || (0..4 * MAX_CATEGORIES).map(|row| (row / 4, row / 2 % 2, row % 2));
    let features = vec![
        Column::categories("code", rows().map(|row| row.0.to_string())),
        Column::categories("a", rows().map(|row| row.1.to_string())),
        Column::categories("b", rows().map(|row| row.2.to_string())),
    ];
    let target = Column::categories("y", rows().map(|(code, a, b)| if follows_a[code] { a } else { b }.to_string()));
    let solution = Case::of(features, target, 2).solve(None);
    assert_eq!((solution.loss, solution.tree.leaves(), solution.proven()), (0.0, 4, true));
}

#[test]
fn a_weight_counts_as_that_many_rows() {
    for seed in 0..30 {
        let mut case = Case::random(seed, 100, 3);
        case.limits.min_leaf = None;
        case.rows.iter_mut().for_each(|row| row.weight = f64::from(1 + row.index % 3));
        let copies = |row: &Row| vec![Row { weight: 1.0, ..*row }; row.weight as usize];
        let copied = Case { rows: case.rows.iter().flat_map(copies).collect(), ..case.clone() }.solve(None);
        let weighted = case.solve(None);
        assert!((weighted.loss - copied.loss).abs() <= case.tolerance(), "seed {seed}");
        assert_eq!(weighted.tree.leaves(), copied.tree.leaves(), "seed {seed}");
    }
}

#[test]
fn threads_change_nothing() {
    let pools = [1, 2, 5].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for (seed, rows, depth) in (0..12).map(|seed| (seed, 120, 3)).chain((12..16).map(|seed| (seed, 80_000, 2))) {
        let mut case = Case::random(seed, rows, depth);
        case.limits.min_leaf = case.limits.min_leaf.filter(|_| depth == 3);
        let [one, two, five] = pools.each_ref().map(|pool| pool.install(|| case.solve(None)));
        assert!(one == two && one == five, "seed {seed}");
    }
}

#[test]
fn extreme_numbers_are_parted() {
    let values = [f64::NEG_INFINITY, f64::MIN / 2.0, -0.0, 0.0, 5e-324, 1.0, 1.0_f64.next_up(), f64::INFINITY];
    for pair in values.windows(2) {
        for scale in [1e-150, 1.0, 1e150] {
            let case = Case::of(vec![Column::numbers("x", pair.to_vec())], Column::numbers("y", [-scale, scale]), 2);
            assert_eq!(case.solve(None).tree.leaves(), if pair[0] == pair[1] { 1 } else { 2 }, "{pair:?}");
        }
    }
}

#[test]
fn the_scale_of_the_weights_changes_nothing() {
    for seed in 0..60 {
        let mut case = Case::random(seed, 60, 3);
        case.limits.min_leaf = None;
        let plain = case.solve(None);
        for scale in [1e-200, 1e200] {
            let rows = case.rows.iter().map(|row| Row { weight: row.weight * scale, ..*row }).collect();
            let scaled = Case { rows, ..case.clone() }.solve(None);
            assert!((scaled.loss / scale - plain.loss).abs() <= case.tolerance(), "seed {seed}");
            assert_eq!(scaled.tree.leaves(), plain.tree.leaves(), "seed {seed}");
        }
    }
}

#[test]
fn the_rounding_of_costs_earns_no_split() {
    // Either answer costs 9.9 for the first four rows: 3 × 3.3, or 3 × 2.3 + 3.
    let features = vec![Column::numbers("x", [0.0, 0.0, 0.0, 0.0, 1.0])];
    let mut case = Case::of(features, Column::categories("y", ["a", "a", "a", "b", "b"]), 1);
    case.loss = Loss::of_costs(&[3.3, 3.0], [((0, 0), 2.3)].into()).unwrap();
    assert_eq!(case.solve(None).tree.leaves(), 1);
}
