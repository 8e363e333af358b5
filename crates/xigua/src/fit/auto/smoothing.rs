//! Smoothing the target with a small gradient-boosted model, for the tree to be distilled from.
//!
//! One row's outcome is mostly luck; the boosted model's prediction for it pools many similar rows. Splits that are
//! chosen on those predictions carry over better to new rows. The model itself is not kept.

use fastrand::Rng;
use xigua_builder::{Grower, Settings};
use xigua_core::{Dataset, Labels, Route, Row, Summary, Tree, Values};

use crate::Error;

const ROUNDS: usize = 50;
const LEARNING_RATE: f64 = 0.15;
const DEPTH: usize = 4;
/// The least rows in a leaf, and the L2 penalty on its value; on a small table, a fiftieth of the rows.
const RESTRAINT: f64 = 10.0;

/// By row of `data`, the number, or the chance of the second of two classes, that a model of the `real` rows predicts.
/// Only those rows and the `mixed` ones are filled.
pub(super) fn smoothed(
    data: &Dataset,
    grower: &Grower,
    real: &[Row],
    mixed: &[Row],
    seed: u64,
) -> Result<Vec<f64>, Error> {
    let (mut targets, is_chance): (Vec<f64>, _) = match data.target() {
        Values::Numbers(numbers) => (numbers.clone(), false),
        Values::Categories(codes) => (codes.iter().map(|&code| f64::from(code == 1)).collect(), true),
    };
    let all = Summary::of_numbers(real.iter().map(|row| (targets[row.index as usize], row.weight)));
    let Labels::Numbers { mean, variance: 1e-300..1e300 } = all.labels else { return Ok(targets) };
    let predict = |score: f64| if is_chance { 1.0 / (1.0 + (-score).exp()) } else { score };
    let restraint = (real.len() as f64 / 50.0).min(RESTRAINT);
    let settings = Settings { max_depth: Some(DEPTH), min_leaf: Some(restraint), ..Settings::CART_REGRESSION };

    let mut scores = vec![if is_chance { (mean / (1.0 - mean)).ln() } else { mean }; real.len() + mixed.len()];
    let (mut residuals, mut curvatures) = (vec![0.0; data.len()], vec![1.0; real.len()]);
    let mut random = Rng::with_seed(seed);
    for _ in 0..ROUNDS {
        for ((row, &score), curvature) in real.iter().zip(&scores).zip(&mut curvatures) {
            let predicted = predict(score);
            residuals[row.index as usize] = targets[row.index as usize] - predicted;
            *curvature = if is_chance { predicted * (1.0 - predicted) } else { 1.0 };
        }
        // Each tree takes its splits from a random half of the rows, and one Newton step from all.
        let half: Vec<Row> = real.iter().copied().filter(|_| random.bool()).collect();
        let target = Values::Numbers(residuals.clone());
        let (tree, _) = grower.grow_for(&target, if half.is_empty() { real } else { &half }, &settings, None)?;
        let leaves: Vec<usize> = real.iter().chain(mixed).map(|row| leaf_of(&tree, data, row.index as usize)).collect();
        let mut steps = vec![(0.0, restraint); tree.nodes().len()];
        for ((row, &leaf), curvature) in real.iter().zip(&leaves).zip(&curvatures) {
            steps[leaf].0 += row.weight * residuals[row.index as usize];
            steps[leaf].1 += row.weight * curvature;
        }
        scores.iter_mut().zip(leaves).for_each(|(score, leaf)| *score += LEARNING_RATE * steps[leaf].0 / steps[leaf].1);
    }
    real.iter().chain(mixed).zip(scores).for_each(|(row, score)| targets[row.index as usize] = predict(score));
    Ok(targets)
}

fn leaf_of(tree: &Tree, data: &Dataset, row: usize) -> usize {
    let mut id = Tree::ROOT;
    while let Some(split) = &tree.nodes()[id].split
        && let Route::Branch(branch) = split.route_row(|feature| data.features()[feature].get(row))
    {
        id = tree.child(id, branch);
    }
    id
}
