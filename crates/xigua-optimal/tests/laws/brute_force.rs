//! The best tree, by trying every tree. It shares nothing with the search but the loss.

use std::collections::HashMap;

use xigua_core::{Row, Summary, Value};

use crate::cases::Case;

/// A set of the case's rows.
type Set = u128;

/// The least loss, and the fewest leaves that reach it.
pub fn best(case: &Case) -> (f64, usize) {
    let all = Set::MAX >> (128 - case.rows.len());
    let losses = losses(case, all, case.limits.max_depth, &mut HashMap::new());
    let allowed = &losses[..losses.len().min(case.limits.max_leaves.unwrap_or(usize::MAX))];
    let least = allowed.iter().copied().fold(f64::INFINITY, f64::min);
    (least, 1 + allowed.iter().position(|loss| loss - least <= case.tolerance()).unwrap())
}

/// The least loss with one leaf, with two, and so on.
fn losses(case: &Case, set: Set, depth: usize, known: &mut HashMap<(Set, usize), Vec<f64>>) -> Vec<f64> {
    if let Some(losses) = known.get(&(set, depth)) {
        return losses.clone();
    }
    let mut best = vec![f64::INFINITY; 1 << depth];
    best[0] = case.loss.of_leaf(&Summary::of(&case.data, &rows(case, set)));
    let weight = |set| rows(case, set).iter().map(|row| row.weight).sum::<f64>();
    let is_allowed = |set| set != 0 && case.limits.min_leaf.is_none_or(|least| weight(set) >= least - 1e-9);
    for feature in (0..case.data.features().len()).filter(|_| depth > 0) {
        for left in splits(case, set, feature).into_iter().filter(|&left| is_allowed(left) && is_allowed(set ^ left)) {
            let [left, right] = [left, set ^ left].map(|side| losses(case, side, depth - 1, known));
            for (i, left) in left.iter().enumerate() {
                for (j, right) in right.iter().enumerate() {
                    best[i + j + 1] = best[i + j + 1].min(left + right);
                }
            }
        }
    }
    known.insert((set, depth), best.clone());
    best
}

fn rows(case: &Case, set: Set) -> Vec<Row> {
    (0..case.rows.len()).filter(|row| set >> row & 1 == 1).map(|row| case.rows[row]).collect()
}

/// The left rows of each threshold or group of categories, with and without the missing values.
fn splits(case: &Case, set: Set, feature: usize) -> Vec<Set> {
    let value = |row: usize| case.data.features()[feature].get(case.rows[row].index as usize);
    let members = || (0..case.rows.len()).filter(|row| set >> row & 1 == 1);
    let such_that = |test: &dyn Fn(Value) -> bool| -> Set {
        members().filter(|&row| test(value(row))).fold(0, |set, row| set | 1 << row)
    };
    let mut lefts: Vec<Set> = vec![0];
    for row in members() {
        match value(row) {
            Value::Missing => {}
            Value::Number(most) => lefts.push(such_that(&|other| matches!(other, Value::Number(x) if x <= most))),
            category => {
                let rows = such_that(&|other| other == category);
                if !lefts.contains(&rows) {
                    lefts.extend(lefts.clone().iter().map(|left| left | rows));
                }
            }
        }
    }
    let missing = such_that(&|value| value == Value::Missing);
    let mut lefts: Vec<Set> = lefts.iter().flat_map(|&left| [left, left | missing]).collect();
    lefts.sort_unstable();
    lefts.dedup();
    lefts
}
