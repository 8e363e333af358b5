//! What `auto` chooses among: ways to grow a tree, and prices for a leaf.

use xigua_builder::{Criterion, Missing, Settings, Splits};
use xigua_core::{Dataset, Task, Value};

use crate::Pruning;
use crate::learner::Plan;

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

/// The plans to try on this many rows. Settings that the user gave stand, and no two plans grow the same trees.
pub(super) fn plans<'a>(plan: &Plan<'a>, data: &Dataset, rows: usize) -> Vec<Plan<'a>> {
    let (presets, pruning) = match plan.task {
        Task::Classification => (&FOR_CLASSES[..], Pruning::ErrorBased),
        Task::Regression => (&FOR_NUMBERS[..], Pruning::None),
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
            plans.push(Plan { growth, pruning: Some(pruning), ..plan.clone() });
        }
    }
    plans
}

/// What a leaf must save to stay, ascending: the errors of so many average rows or, for numbers, so many times the
/// variance of the target.
pub(super) fn prices(task: Task, rows: usize) -> Vec<f64> {
    let (first, factor): (&[f64], f64) = match task {
        Task::Classification => (&[0.5, 1.5, 2.0, 3.0], 1.75),
        Task::Regression => (&[1e-9, 1.0 / 1024.0], 1.5),
    };
    let highest = (rows as f64 / 50.0).max(10.0);
    let further = std::iter::successors(first.last().map(|last| last * factor), |price| Some(price * factor));
    first.iter().copied().chain(further.take_while(|&price| price <= highest)).collect()
}
