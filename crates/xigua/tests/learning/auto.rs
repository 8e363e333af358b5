//! What `auto` makes of tables whose best tree is known.

use fastrand::Rng;
use xigua::Algorithm::Auto;
use xigua::{Column, Dataset, Extras, Learner, SingleLeafReason, Splits};

use crate::fixtures::outline;

/// Eight kinds and a useless number. The class is whether the kind is odd, but for a share that is flipped.
fn kinds(flipped: f64) -> Dataset {
    let mut random = Rng::with_seed(5);
    let kinds = || (0..800).map(|row| row % 8);
    let noise = Column::numbers("noise", kinds().map(|_| random.f64()));
    let odd = Column::categories("odd", kinds().map(|kind| ((kind % 2 == 1) != (random.f64() < flipped)).to_string()));
    Dataset::new(vec![Column::categories("kind", kinds().map(|kind| kind.to_string())), noise], odd).unwrap()
}

#[test]
fn it_finds_the_one_split_behind_noise_and_groups_the_categories() {
    for splits in [None, Some(Splits::Multiway)] {
        let lines = outline(&Learner { splits, ..Learner::new(Auto) }.fit(&kinds(0.15)).unwrap());
        assert_eq!(lines[1..], [". kind in 0 2 4 6 : 400 -> false", ". kind in 1 3 5 7 : 400 -> true"]);
    }
}

#[test]
fn it_grows_nothing_from_noise() {
    let fit = Learner::new(Auto).fit_with(&kinds(0.5), &Extras::default()).unwrap();
    assert_eq!(fit.model.tree().leaves(), 1);
    assert!(matches!(
        fit.stump,
        Some(SingleLeafReason::NoBetterTree | SingleLeafReason::NotGrown(_) | SingleLeafReason::Collapsed)
    ));
}

#[test]
fn it_finds_the_steps_of_a_noisy_staircase_and_keeps_to_a_limit() {
    let mut random = Rng::with_seed(0);
    let height = Column::numbers("height", (0..400).map(|row| f64::from(row / 100) + random.f64() / 2.0));
    let data = Dataset::new(vec![Column::numbers("x", (0..400).map(f64::from))], height).unwrap();
    let leaves = |max_leaves| Learner { max_leaves, ..Learner::new(Auto) }.fit(&data).unwrap().tree().leaves();
    assert_eq!([leaves(None), leaves(Some(3))], [4, 3]);
}

#[test]
fn leaves_are_merged_before_they_are_limited() {
    let learner = Learner { splits: Some(Splits::Multiway), max_leaves: Some(4), ..Learner::new(Auto) };
    let model = learner.fit(&kinds(0.0)).unwrap();
    assert_eq!((model.tree().leaves(), xigua::evaluate(&model, &kinds(0.0)).unwrap().score()), (2, 1.0));
}
