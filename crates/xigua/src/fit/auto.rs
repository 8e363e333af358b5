//! `auto`: choosing by cross-validation how to grow a tree and how hard to prune it.
//!
//! Each candidate is grown and pruned as usual. A second, global pass then drops the subtrees that save too few
//! training errors for their leaves, and leaves that give the same answer are merged.

use rayon::prelude::*;
use xigua_builder::{Criterion, Missing, Settings, Splits};
use xigua_core::{Dataset, Loss, Row, Summary, Value};
use xigua_prune::{Confidence, Pruner, WeakestLinks};

use super::pruning::Steps;
use super::table::Table;
use crate::Error;
use crate::sampling::{InnerFolds, units, weight_of};
use crate::settings::{Plan, Search, Step};

/// A tree twice as large must lower the error by this many standard errors.
const DOUBLING: f64 = 0.6;
/// On fewer rows, a choice by counting wrong classes is worse than none.
const FEWEST_ROWS: usize = 30;
/// Once this many rows have been held out, further folds tell nothing new.
const ENOUGH_HELD_OUT: usize = 100_000;

const BINARY: Settings = Settings { splits: Splits::Binary, missing: Missing::BestBranch, ..Settings::J48 };

/// Each with the most rows that it is tried on. Of equals the first wins.
const FOR_CLASSES: [(Settings, usize); 4] = [
    (Settings::J48, usize::MAX),
    (BINARY, usize::MAX),
    // Without the corrections, gain ratio peels a large noisy table a few rows at a time.
    (Settings { criterion: Criterion::GainRatio, ..BINARY }, 20_000),
    (Settings { criterion: Criterion::Gain, ..BINARY }, usize::MAX),
];

const FOR_NUMBERS: [(Settings, usize); 3] = [
    (Settings::CART_REGRESSION, usize::MAX),
    (Settings { min_leaf: Some(5.0), ..Settings::CART_REGRESSION }, usize::MAX),
    (Settings { min_leaf: Some(15.0), ..Settings::CART_REGRESSION }, usize::MAX),
];

/// How many trees the choice grows.
pub(super) fn trees(plan: &Plan, data: &Dataset, rows: usize) -> usize {
    match fold_count(plan, data, rows) {
        0 => 0,
        folds => candidates(plan, data, rows).len() * (folds + 1),
    }
}

pub(super) fn choose(table: &Table, plan: &Plan, rows: &[Row]) -> Result<Plan, Error> {
    let mut plans = candidates(plan, table.data, units(table.data, rows));
    let is_regression = plan.loss == Loss::SquaredError;
    let finished = |mut chosen: Plan, price: Option<f64>| {
        chosen
            .steps
            .extend(price.map(Step::LeafPrice).into_iter().chain([Step::MergeLeaves]).chain(plan.steps.clone()));
        chosen
    };
    if fold_count(plan, table.data, units(table.data, rows)) == 0 {
        return Ok(finished(plans.swap_remove(0), None));
    }
    let all = Summary::of(table.data, rows);
    let prices = prices(is_regression.then(|| all.errors() / all.weight), units(table.data, rows));
    let folds = InnerFolds::new(table.data, rows, plan.learner.seed);
    let try_out = |plan| errors_and_leaves(table, plan, rows, &folds, &prices);
    let outcomes = plans.par_iter().map(try_out).collect::<Result<Vec<_>, Error>>()?.concat();

    let (least, count) =
        (outcomes.iter().map(|&(error, _)| error).fold(f64::INFINITY, f64::min), units(table.data, rows) as f64);
    // Squared errors are taken to have somewhat heavier tails than normal ones.
    let spread = if is_regression { 2.0 * least } else { (least * (1.0 - least).max(0.0)).sqrt() };
    let cost =
        |&(error, leaves): &(f64, usize)| (error + DOUBLING * spread / count.sqrt() * (leaves as f64).log2(), leaves);
    let costs = outcomes.iter().map(cost).enumerate();
    let best = costs.reduce(|best, next| if next.1 < best.1 { next } else { best }).map_or(0, |(at, _)| at);
    Ok(finished(plans.swap_remove(best / prices.len()), Some(prices[best % prices.len()] / count)))
}

fn fold_count(plan: &Plan, data: &Dataset, rows: usize) -> usize {
    match InnerFolds::count(data, rows) {
        _ if plan.loss != Loss::SquaredError && rows < FEWEST_ROWS => 0,
        count => count.min((count * ENOUGH_HELD_OUT).div_ceil(rows.max(1))),
    }
}

/// The plans to try on this many rows. Settings that the user gave stand, and no two plans grow the same trees.
fn candidates(plan: &Plan, data: &Dataset, rows: usize) -> Vec<Plan> {
    let (presets, steps) = match plan.loss {
        Loss::SquaredError => (&FOR_NUMBERS[..], vec![]),
        _ => (&FOR_CLASSES[..], vec![Step::Collapse, Step::ErrorBased(Confidence::default())]),
    };
    let has_categories = data.schema().features.iter().any(|field| !field.is_numeric());
    let has_blanks =
        data.features().iter().any(|values| (0..values.len()).any(|row| values.get(row) == Value::Missing));
    let essence = |growth: &Settings| {
        let Settings { criterion, splits, missing, min_leaf, .. } = *growth;
        (criterion.measure(), has_categories.then_some(splits), has_blanks.then_some(missing), min_leaf)
    };
    let mut plans: Vec<Plan> = Vec::new();
    for (preset, _) in presets.iter().filter(|(_, most_rows)| rows <= *most_rows) {
        let growth = plan.learner.overriding(*preset);
        if plans.iter().all(|other| essence(&other.growth) != essence(&growth)) {
            plans.push(Plan { growth, search: Search::Greedy, steps: steps.clone(), ..plan.clone() });
        }
    }
    plans
}

/// What a leaf must save to stay, ascending: so many errors or, for numbers, so many times the `variance`.
fn prices(variance: Option<f64>, rows: usize) -> Vec<f64> {
    let (first, factor): (&[f64], f64) =
        if variance.is_some() { (&[1e-9, 1.0 / 1024.0], 1.5) } else { (&[0.5, 1.5, 2.0, 3.0], 1.75) };
    let highest = (rows as f64 / 50.0).max(10.0);
    let further = std::iter::successors(first.last().map(|last| last * factor), |price| Some(price * factor));
    let prices = first.iter().copied().chain(further.take_while(|&price| price <= highest));
    prices.map(|price| price * variance.unwrap_or(1.0)).collect()
}

/// For each price, the plan's cross-validated mean loss and the leaves of its tree of all rows.
fn errors_and_leaves(
    table: &Table,
    plan: &Plan,
    rows: &[Row],
    folds: &InnerFolds,
    prices: &[f64],
) -> Result<Vec<(f64, usize)>, Error> {
    let learn = |rows: &[Row]| {
        let steps = Steps { table, plan, rows, validation: None };
        let pruner = steps.prune(Pruner::new(table.grower.grow(rows, &plan.growth)?), &plan.steps)?.pruner;
        let links = WeakestLinks::new(&pruner.tree, |node| steps.mean_loss(node));
        Ok::<_, Error>((
            pruner,
            links,
            prices.iter().map(|price| price / units(table.data, rows) as f64).collect::<Vec<_>>(),
        ))
    };
    let run = |fold| {
        let parts = folds.parts(fold);
        let (pruner, links, alphas) = learn(&parts.training)?;
        Ok((links.losses(&pruner.tree, &plan.loss, table.data, &parts.held_out, &alphas)?, weight_of(&parts.held_out)))
    };
    let run_all = || {
        (0..fold_count(plan, table.data, units(table.data, rows)).min(folds.len()))
            .into_par_iter()
            .map(run)
            .collect::<Result<Vec<_>, Error>>()
    };
    let (results, whole) = rayon::join(run_all, || learn(rows));
    let (results, (pruner, links, alphas)) = (results?, whole?);
    let weight: f64 = results.iter().map(|(_, weight)| weight).sum();
    let outcome = |(at, alpha)| {
        let leaves = pruner.clone().cost_complexity(&links, alpha).merge_leaves().tree.leaves();
        (results.iter().map(|(losses, _)| losses[at]).sum::<f64>() / weight, leaves)
    };
    Ok(alphas.into_iter().enumerate().map(outcome).collect())
}
