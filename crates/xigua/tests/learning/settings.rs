//! Settings that mean nothing are refused, by name.

use xigua::Algorithm::{Auto, Cart, Id3, J48};
use xigua::{ClassWeights, Criterion, Error, Extras, Learner, Pruning, Splits};

use crate::fixtures::{learner, table};

#[test]
fn meaningless_settings_are_usage_errors_that_name_a_field() {
    let (classes, numbers, base) = (table("loan"), table("diabetes_progress"), Learner::default);
    let cases = [
        (Learner { min_leaf: Some(0.0), ..base() }, &classes, "`min_leaf`"),
        (Learner { max_leaves: Some(0), ..base() }, &classes, "`max_leaves`"),
        (Learner { confidence: Some(0.7), ..base() }, &classes, "`confidence`"),
        (Learner { alpha: Some(f64::NAN), ..Learner::new(Cart) }, &classes, "`alpha`"),
        (Learner { holdout: Some(1.0), ..base() }, &classes, "`holdout`"),
        (Learner { alpha: Some(0.1), ..base() }, &classes, "`pruning = cost-complexity`"),
        (Learner { confidence: Some(0.1), ..learner(J48, Pruning::None) }, &classes, "`pruning = error-based`"),
        (Learner { prune_ties: true, ..Learner::new(Id3) }, &classes, "`pruning = reduced-error`"),
        (Learner { time_limit: Some(1.0), ..base() }, &classes, "`algorithm = optimal`"),
        (learner(Auto, Pruning::None), &classes, "`pruning`"),
        (Learner { criterion: Some(Criterion::Variance), ..base() }, &classes, "`task = regression`"),
        (Learner::new(Id3), &numbers, "`algorithm = cart`"),
        (Learner { criterion: Some(Criterion::Gini), ..base() }, &numbers, "`criterion`"),
        (learner(Cart, Pruning::ErrorBased), &numbers, "`pruning = error-based`"),
        (Learner { class_weights: Some(ClassWeights::Balanced), ..base() }, &numbers, "`class_weights`"),
    ];
    for (learner, data, field) in cases {
        let error = learner.fit(data).unwrap_err();
        assert!(error.is_usage() && error.to_string().contains(field), "{:?}: {error}", learner.settings());
    }
    let extras = Extras { validation: Some(&classes), ..Extras::default() };
    assert!(Learner { holdout: Some(0.5), ..base() }.fit_with(&classes, &extras).unwrap_err().is_usage());
}

#[test]
fn a_weight_for_a_class_that_is_not_there_is_refused() {
    let class_weights = Some(ClassWeights::Given(vec![("maybe".into(), 2.0)]));
    let error = Learner { class_weights, ..Learner::default() }.fit(&table("loan")).unwrap_err();
    assert!(matches!(error, Error::UnknownClass { name, .. } if name == "maybe"));
}

#[test]
fn a_model_remembers_its_learner() {
    let model = Learner { splits: Some(Splits::Binary), ..Learner::new(J48) }.fit(&table("loan")).unwrap();
    assert_eq!(model.record().learner().to_string(), "j48, binary splits, error-based pruning");
    let settings = serde_json::json!({ "algorithm": "j48", "splits": "binary", "pruning": "error-based" });
    assert_eq!(serde_json::json!(model.record().settings), settings);
}
