//! Without a proof the search says why and its bound is true, and what it cannot search it refuses.

use std::time::Duration;

use fastrand::Rng;
use xigua_core::messages::Worded;
use xigua_core::{Column, Loss, Row};
use xigua_optimal::{Error, MAX_CATEGORIES, MAX_CLASSES, MAX_DEPTH, Unproven, search};

use crate::cases::Case;

/// The limits only vary where the search is stopped: each assertion holds wherever that is.
#[test]
fn a_stopped_search_keeps_its_start_and_has_a_true_bound() {
    for seed in 0..40 {
        let mut case = Case::random(seed, 100, 1);
        let start = case.solve(None);
        case.limits.max_depth = 3;
        case.limits.max_leaves = case.limits.max_leaves.map(|leaves| leaves + 4);
        let best = case.solve(None);
        for microseconds in [0, 30, 100, 300, 1000, 3000] {
            case.limits.time_limit = Some(Duration::from_micros(microseconds));
            let stopped = case.solve(Some(&start.tree));
            assert!(stopped.loss <= start.loss + case.tolerance(), "seed {seed}");
            assert!(stopped.lower_bound <= best.loss + case.tolerance(), "seed {seed}");
            match stopped.unproven {
                None => assert_eq!(stopped.tree.leaves(), best.tree.leaves(), "seed {seed}"),
                Some(reason) => assert_eq!(reason, Unproven::TimeLimit),
            }
        }
    }
}

#[test]
fn a_search_that_cannot_finish_stops() {
    let rng = &mut Rng::with_seed(0);
    let features = (0..5).map(|index| Column::numbers(format!("x{index}"), (0..5000).map(|_| rng.f64()))).collect();
    let mut case = Case::of(features, Column::categories("y", (0..5000).map(|_| rng.bool().to_string())), 6);
    case.limits.time_limit = Some(Duration::from_millis(50));
    assert_eq!(case.solve(None).unproven, Some(Unproven::TimeLimit));
}

#[test]
fn many_categories_are_proven_only_for_one_split() {
    let (rng, categories) = (&mut Rng::with_seed(0), 3 * MAX_CATEGORIES);
    let rows: Vec<(usize, bool)> = (0..2000).map(|_| (rng.usize(..categories), rng.bool())).collect();
    let features = vec![
        Column::categories("postcode", rows.iter().map(|row| row.0.to_string())),
        Column::categories("flag", rows.iter().map(|row| row.1.to_string())),
    ];
    let class = |&(code, flag): &(usize, bool)| if flag && code % 2 == 0 { 3 } else { code % 3 };
    let mut case = Case::of(features, Column::categories("y", rows.iter().map(|row| class(row).to_string())), 1);

    // With the two answers fixed, each postcode takes the one that more of its rows have.
    let count = |code, answer| rows.iter().filter(|row| row.0 == code && class(row) == answer).count();
    let right = |a, b| (0..categories).map(|code| count(code, a).max(count(code, b))).sum::<usize>();
    let most = (0..16).map(|pair| right(pair / 4, pair % 4)).max().unwrap();
    let stump = case.solve(None);
    assert_eq!((stump.loss, stump.proven()), ((rows.len() - most) as f64, true));

    case.limits.max_depth = 2;
    let deeper = case.solve(None);
    assert!(deeper.loss < stump.loss && deeper.lower_bound == 0.0);
    let reason = deeper.unproven.unwrap();
    assert_eq!(reason, Unproven::ManyCategories { column: "postcode".into(), categories });
    assert!(reason.message().to_string().contains("\"postcode\" has 48 categories"));
}

#[test]
fn what_cannot_be_searched_is_refused_in_words() {
    let table = |target: Vec<String>| {
        let feature = Column::numbers("x", (0..target.len()).map(|row| row as f64));
        Case::of(vec![feature], Column::categories("y", target), 3)
    };
    let sound = table(["a", "b", ""].map(String::from).into());
    let refusal = |change: &dyn Fn(&mut Case)| {
        let mut case = sound.clone();
        change(&mut case);
        let error = search(&case.data, &case.rows, &case.loss, &case.limits, None, |_| {}).unwrap_err();
        assert!(error.to_string().contains(' '), "{error}");
        error
    };
    assert_eq!(refusal(&|case| case.rows.clear()), Error::NoRows);
    for (index, weight) in [(2, 1.0), (3, 1.0), (0, 0.0), (0, f64::NAN)] {
        assert_eq!(refusal(&|case| case.rows.push(Row { index, weight })), Error::BadRow(index));
    }
    assert_eq!(refusal(&|case| case.loss = Loss::SquaredError), Error::WrongLoss);
    assert_eq!(refusal(&|case| case.limits.max_leaves = Some(0)), Error::BadLimit("max_leaves"));
    assert_eq!(refusal(&|case| case.limits.min_leaf = Some(f64::NAN)), Error::BadLimit("min_leaf"));
    assert_eq!(refusal(&|case| case.limits.max_depth = MAX_DEPTH + 1), Error::TooDeep);
    let many = table((0..=MAX_CLASSES).map(|class| class.to_string()).collect());
    assert_eq!(refusal(&|case| *case = many.clone()), Error::TooManyClasses(MAX_CLASSES + 1));

    let other = Case::of(vec![Column::categories("x", ["p", "q"])], Column::categories("y", ["a", "b"]), 1).solve(None);
    let refused = search(&sound.data, &sound.rows, &sound.loss, &sound.limits, Some(&other.tree), |_| {});
    assert_eq!(refused, Err(Error::WrongStart));
}
