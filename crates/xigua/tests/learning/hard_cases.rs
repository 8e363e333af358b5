//! Tables that are very deep, very small or far from zero.

use xigua::Algorithm::{Auto, C45, Cart, Id3, J48};
use xigua::messages::Worded;
use xigua::{Algorithm, Column, Dataset, Extras, Learner, Model, Pruning, SingleLeafReason, Stop, evaluate};

use crate::fixtures::{learner, table};

fn along_x(classes: impl IntoIterator<Item = u32>) -> Dataset {
    let target = Column::categories("class", classes.into_iter().map(|class| class.to_string()));
    Dataset::new(vec![Column::numbers("x", (0..target.values.len()).map(|x| x as f64))], target).unwrap()
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without --release")]
fn a_tree_ten_thousand_deep_grows_prunes_saves_loads_predicts_and_drops() {
    deep_tree(10_001);
}

#[test]
fn a_deep_tree_needs_no_deep_stack() {
    std::thread::Builder::new().stack_size(256 << 10).spawn(|| deep_tree(1_501)).unwrap().join().unwrap();
}

fn deep_tree(rows: u32) {
    let data = along_x((0..rows).map(|row| row % 2));
    let extras = Extras { validation: Some(&data), ..Extras::default() };
    let model = learner(Cart, Pruning::ReducedError).fit_with(&data, &extras).unwrap().model;
    assert_eq!(model.tree().depth(), rows as usize - 1);
    let loaded = Model::from_json(model.to_json()).unwrap();
    assert!(loaded == model);
    assert_eq!(evaluate(&loaded, &data).unwrap().score(), 1.0);
    for learner in [Learner::new(C45), Learner { alpha: Some(0.01), ..Learner::new(Cart) }] {
        assert!(learner.fit(&data).unwrap().tree().leaves() < 10);
    }
}

#[test]
fn a_step_far_from_zero_survives_cross_validation() {
    let (x, target) = ((0..60).map(f64::from), (0..60).map(|row| 1e9 + f64::from(row >= 25)));
    let data = Dataset::new(vec![Column::numbers("x", x)], Column::numbers("y", target)).unwrap();
    for learner in [Learner::new(Cart), Learner::new(Auto)] {
        let model = learner.fit(&data).unwrap();
        assert_eq!((model.tree().leaves(), evaluate(&model, &data).unwrap().score()), (2, 1.0));
    }
}

#[test]
fn every_algorithm_takes_tables_of_a_few_rows() {
    for rows in 1..14 {
        let data = along_x((0..rows).map(|row| u32::from(2 * row >= rows)));
        for &algorithm in Algorithm::ALL {
            let leaves = Learner::new(algorithm).fit(&data).unwrap().tree().leaves();
            assert!(leaves == 2 || (leaves == 1 && rows < 4), "{algorithm} on {rows} rows has {leaves} leaves");
        }
    }
}

#[test]
fn cross_validation_leaves_the_watermelons_a_tree() {
    for name in ["watermelon-2.0", "watermelon-3.0", "loan"] {
        for algorithm in [Cart, Auto] {
            assert!(Learner::new(algorithm).fit(&table(name)).unwrap().tree().leaves() > 1, "{algorithm} on {name}");
        }
    }
}

#[test]
fn a_single_leaf_says_why_and_what_would_change_it() {
    let (melons, noise) = (table("watermelon-2.0"), along_x([0, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    let constant =
        Dataset::new(vec![Column::numbers("x", [1.0, 1.0])], Column::categories("class", ["a", "b"])).unwrap();
    let cases = [
        (Learner::new(Id3), &along_x([0, 0, 0]), SingleLeafReason::NotGrown(Stop::Pure), "`target`"),
        (Learner::new(Id3), &constant, SingleLeafReason::NotGrown(Stop::NoSplit), "`features`"),
        (
            Learner { max_depth: Some(0), ..Learner::new(Id3) },
            &melons,
            SingleLeafReason::NotGrown(Stop::MaxDepth),
            "`max_depth`",
        ),
        (
            Learner { min_leaf: Some(9.0), ..Learner::new(J48) },
            &melons,
            SingleLeafReason::NotGrown(Stop::MinLeaf),
            "`min_leaf`",
        ),
        (Learner::new(J48), &table("xor"), SingleLeafReason::NotGrown(Stop::NoGain), "id3"),
        (Learner::new(C45), &noise, SingleLeafReason::Pruned(Pruning::ErrorBased), "`confidence`"),
        (
            Learner { alpha: Some(0.9), ..Learner::new(Cart) },
            &melons,
            SingleLeafReason::Pruned(Pruning::CostComplexity),
            "`alpha`",
        ),
        (Learner { max_leaves: Some(2), ..Learner::new(Id3) }, &melons, SingleLeafReason::MaxLeaves, "`max_leaves`"),
    ];
    for (learner, data, expected, remedy) in cases {
        let stump = learner.fit_with(data, &Extras::default()).unwrap().stump;
        assert_eq!(stump, Some(expected), "{:?}", learner.settings());
        assert!(expected.message().to_string().contains(remedy));
    }
    assert_eq!(Learner::new(Id3).fit_with(&table("xor"), &Extras::default()).unwrap().stump, None);
}
