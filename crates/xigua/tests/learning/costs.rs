//! Counts and probabilities are real; costs only decide.

use fastrand::Rng;
use xigua::Algorithm::{Auto, C45, Cart, Id3, J48};
use xigua::core::Summary;
use xigua::{
    ClassWeights, Column, Cost, Dataset, Extras, Learner, Model, Prediction, Pruning, Scores, compare, evaluate,
};

use crate::fixtures::{assert_close, learner};

/// Loans of which about a tenth go bad: 2% of those with little debt, and 30% of the rest.
pub fn loans(seed: u64, rows: usize) -> Dataset {
    let mut random = Rng::with_seed(seed);
    let debts: Vec<f64> = (0..rows).map(|_| f64::from(random.u32(..100))).collect();
    let bad = debts.iter().map(|&debt| if random.f64() < if debt < 70.0 { 0.02 } else { 0.3 } { "yes" } else { "no" });
    let bad = Column::categories("bad", bad);
    let noise = Column::numbers("noise", (0..rows).map(|_| f64::from(random.u32(..20))));
    Dataset::new(vec![Column::numbers("debt", debts), noise], bad).unwrap()
}

fn weighing(weights: &[(&str, f64)], learner: &Learner) -> Learner {
    let given = weights.iter().map(|&(class, weight)| (class.to_owned(), weight)).collect();
    Learner { class_weights: Some(ClassWeights::Given(given)), ..learner.clone() }
}

fn learners() -> [Learner; 6] {
    let limited = Learner { max_leaves: Some(4), ..learner(Cart, Pruning::None) };
    [
        Learner::new(J48),
        Learner::new(C45),
        Learner::new(Cart),
        Learner::new(Auto),
        learner(Id3, Pruning::ReducedError),
        limited,
    ]
}

fn answers(model: &Model) -> Vec<Prediction> {
    (0..model.tree().nodes().len()).map(|id| model.prediction(id)).collect()
}

#[test]
fn rows_stay_rows_and_probabilities_the_real_rate_while_the_dear_class_is_found() {
    let data = loans(0, 900);
    let yes = data.schema().classes().iter().position(|class| class == "yes").unwrap();
    let rate = Summary::of(&data, &data.labelled_rows()).weight_of(yes as u32) / 900.0;
    for plain in learners() {
        let fit = weighing(&[("yes", 5.0)], &plain).fit_with(&data, &Extras::default()).unwrap();
        let (model, case) = (&fit.model, plain.settings());
        assert_eq!(model.tree().nodes()[0].summary.weight, fit.rows as f64);
        let risk = model.probabilities(&data).unwrap().iter().map(|row| row[yes]).sum::<f64>() / 900.0;
        assert!((risk - rate).abs() < 0.02, "{case:?}: {risk} for {rate}");
        for id in 0..model.tree().nodes().len() {
            let risk = model.estimate(id).weight_of(yes as u32) / model.estimate(id).weight;
            assert!(
                (risk - 1.0 / 6.0).abs() < 1e-6 || (model.label(model.prediction(id)) == "yes") == (risk > 1.0 / 6.0)
            );
        }
        let Scores::Classes(scores) = evaluate(model, &data).unwrap().scores else { panic!() };
        assert!(scores.of_positive().unwrap().recall > Some(0.5), "{case:?}");
        assert_eq!(answers(&Model::from_json(model.to_json()).unwrap()), answers(model));
    }
}

#[test]
fn only_the_ratios_of_costs_matter() {
    let data = loans(1, 500);
    for plain in learners() {
        let cell = Cost { actual: "Yes".into(), predicted: "no".into(), cost: 3.0 };
        let first = Learner { costs: vec![cell], ..plain.clone() }.fit(&data).unwrap();
        for weights in [&[("yes", 3.0)][..], &[("yes", 0.3), ("no", 0.1)], &[("yes", 3e6), ("no", 1e6)]] {
            let model = weighing(weights, &plain).fit(&data).unwrap();
            assert_eq!((model.tree(), answers(&model)), (first.tree(), answers(&first)), "{:?}", plain.settings());
        }
        assert_eq!(
            weighing(&[("yes", 7.0), ("no", 7.0)], &plain).fit(&data).unwrap().tree(),
            plain.fit(&data).unwrap().tree()
        );
    }
}

#[test]
fn the_cost_of_a_model_is_that_of_its_confusion_matrix() {
    let data = loans(2, 600);
    let model = weighing(&[("yes", 10.0), ("no", 2.0)], &Learner::new(Cart)).fit(&data).unwrap();
    let Scores::Classes(scores) = evaluate(&model, &data).unwrap().scores else { panic!() };
    let price = |class: u32| if data.schema().classes()[class as usize] == "yes" { 10.0 } else { 2.0 };
    let wrong = scores.confusion.iter().filter(|cell| cell.actual != cell.predicted);
    let expected =
        [wrong.map(|cell| cell.weight * price(cell.actual)).sum(), scores.of_positive().unwrap().rows * 10.0];
    let costs = scores.costs.unwrap();
    assert_close([costs.mean, costs.baseline].map(|cost| cost * 600.0), &expected);
}

#[test]
fn a_third_class_is_answered_where_it_is_cheapest() {
    let data = Dataset::new(vec![], Column::categories("act", ["pass", "pass", "stop", "stop", "check"])).unwrap();
    let cheap = |actual: &str| Cost { actual: actual.into(), predicted: "check".into(), cost: 0.2 };
    let model = Learner { costs: vec![cheap("pass"), cheap("stop")], ..Learner::new(Id3) }.fit(&data).unwrap();
    assert_eq!(model.label(model.prediction(0)), "check");
}

#[test]
fn the_least_leaf_counts_real_rows_or_a_share_of_them() {
    let (data, cart) = (loans(3, 400), weighing(&[("yes", 5.0)], &learner(Cart, Pruning::None)));
    let model = Learner { min_leaf: Some(20.0), ..cart.clone() }.fit(&data).unwrap();
    assert!(model.tree().leaves() > 3 && model.tree().nodes().iter().all(|node| node.summary.weight >= 20.0));
    assert_eq!(Learner { min_leaf_share: Some(0.05), ..cart }.fit(&data).unwrap().tree(), model.tree());
}

#[test]
fn a_comparison_goes_by_cost_and_picks_a_small_tree_that_finds_somebody() {
    let (data, learner) = (loans(4, 800), weighing(&[("yes", 5.0)], &Learner::default()));
    let comparison = compare(&data, &learner.rivals(data.schema().task()), 4, &Extras::default()).unwrap();
    assert!(comparison.entries.is_sorted_by(|a, b| a.result.cost <= b.result.cost));
    let winner = &comparison.entries[comparison.winner].result;
    assert!(winner.leaves < 10.0 && winner.summary().recall > Some(0.5) && winner.summary().beats_guessing());
}
