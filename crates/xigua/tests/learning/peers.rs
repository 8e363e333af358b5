//! Trees and figures from Weka 3.9.7 and scikit-learn 1.9.1.

use xigua::Algorithm::{Cart, J48};
use xigua::{Criterion, Dataset, Learner, Model, Pruning, Scores, evaluate};

use crate::fixtures::{assert_close, assert_tree, learner, table};

fn cart(min_leaf: f64, max_depth: Option<usize>) -> Learner {
    Learner { min_leaf: Some(min_leaf), max_depth, ..learner(Cart, Pruning::None) }
}

fn cart_with_alpha() -> Learner {
    Learner { min_leaf: Some(5.0), alpha: Some(27.3), ..Learner::new(Cart) }
}

/// A model of the whole table, and the table with the weights 1, 2, 3, 1, ….
fn fitted(learner: Learner, name: &str) -> (Model, Dataset) {
    let data = table(name);
    let weights = [1.0, 2.0, 3.0].into_iter().cycle().take(data.len()).collect();
    (learner.fit(&data).unwrap(), data.with_weights(weights).unwrap())
}

#[test]
fn trees_are_the_peers_node_for_node() {
    let cases = [
        ("wine.j48", Learner::new(J48)),
        ("wine.j48", Learner { criterion: Some(Criterion::GainRatio), ..Learner::new(J48) }),
        ("wine.j48-unpruned", learner(J48, Pruning::None)),
        ("wdbc.j48-c10-m5", Learner { confidence: Some(0.1), min_leaf: Some(5.0), ..Learner::new(J48) }),
        ("wine.cart-gini", cart(1.0, Some(2))),
        ("wdbc.cart-gini", cart(40.0, Some(3))),
        ("wdbc.cart-entropy", Learner { criterion: Some(Criterion::Gain), ..cart(1.0, Some(2)) }),
        ("diabetes_progress.cart-regression", cart(5.0, None)),
        ("diabetes_progress.cart-regression-alpha", cart_with_alpha()),
    ];
    for (expected, learner) in cases {
        assert_tree(&learner.fit(&table(expected.split('.').next().unwrap())).unwrap(), expected);
    }
}

#[test]
fn the_alpha_path_is_scikit_learns() {
    let model = Learner { alpha: Some(0.1), max_depth: Some(2), ..Learner::new(Cart) }.fit(&table("wine")).unwrap();
    let path = &model.record().path;
    assert_close(path.iter().map(|step| step.alpha), &[0.0, 0.061050205078, 0.205421790962, 0.251785400936]);
    assert_close(
        path.iter().map(|step| step.impurity),
        &[0.140055947298, 0.201106152377, 0.406527943338, 0.658313344275],
    );
    assert_eq!(path.iter().filter(|step| step.chosen).map(|step| step.leaves).collect::<Vec<_>>(), [3]);
}

#[test]
fn the_figures_for_two_classes_are_scikit_learns() {
    let (model, weighted) = fitted(cart(40.0, Some(3)), "wdbc");
    let Scores::Classes(scores) = evaluate(&model, &weighted).unwrap().scores else { panic!() };
    assert_close(
        [scores.accuracy, scores.auc.unwrap(), scores.baseline],
        &[0.9349164468, 0.9837135572, 727.0 / 1137.0],
    );
    assert_close(scores.confusion.iter().map(|cell| cell.weight), &[663.0, 64.0, 10.0, 400.0]);
    assert_close(
        [1, 20, 27].map(|feature| model.record().importances[feature]),
        &[0.0017855749, 0.8461047641, 0.152109661],
    );
}

#[test]
fn the_figures_for_each_class_are_scikit_learns() {
    let (model, _) = fitted(cart(1.0, Some(2)), "wine");
    let Scores::Classes(scores) = evaluate(&model, &table("wine")).unwrap().scores else { panic!() };
    let each = || scores.classes.iter();
    assert_close(each().flat_map(|class| class.precision), &[0.851851851852, 0.966101694915, 0.938461538462]);
    assert_close(each().flat_map(|class| class.recall), &[0.958333333333, 0.966101694915, 0.859154929577]);
    assert_close(each().flat_map(|class| class.f1), &[0.901960784314, 0.966101694915, 0.897058823529]);
    assert_eq!(scores.auc, None);
}

#[test]
fn the_figures_for_regression_are_scikit_learns() {
    let (model, weighted) = fitted(cart_with_alpha(), "diabetes_progress");
    let Scores::Numbers(scores) = evaluate(&model, &weighted).unwrap().scores else { panic!() };
    let expected = [44.245180286108, 34.942817481185, 0.663130471261, 76.23576791809];
    assert_close([scores.rmse, scores.mae, scores.r2, scores.baseline_rmse], &expected);
    assert_close([2, 7, 8].map(|feature| model.record().importances[feature]), &[0.28688610633, 0.0, 0.475714043128]);
}
