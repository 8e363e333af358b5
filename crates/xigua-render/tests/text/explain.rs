//! What a worked solution says beyond its figures, which the command line's tests check against the books.

use xigua_builder::{Grower, Settings};
use xigua_core::working::{Detail, Measure, Working};
use xigua_core::{Column, Dataset, Model};
use xigua_render::explain::{Explanation, Options};

/// Two features that each tell half of the target, and one that never varies.
fn explained(detail: Detail) -> String {
    let features = vec![
        Column::categories("a", ["p", "p", "q", "q"]),
        Column::categories("fixed", ["p"; 4]),
        Column::categories("b", ["p", "q", "p", "q"]),
    ];
    let data = Dataset::new(features, Column::categories("y", ["no", "yes", "yes", "no"])).unwrap();
    let (grown, nodes) = Grower::new(&data).grow_with_working(&data.labelled_rows(), &Settings::ID3, detail).unwrap();
    let model = Model::new(data.schema().clone(), grown.clone()).unwrap();
    let origins = (0..nodes.len()).collect();
    let working = Working { measure: Measure::Gain, grown, nodes, decisions: Vec::new(), path: Vec::new(), origins };
    Explanation::new(&model, &working, &Options::default()).unwrap().text()
}

#[test]
fn features_missing_from_a_table_of_scores_are_accounted_for() {
    let all = Detail { max_depth: None, max_candidates: None, cuts: false };
    let text = explained(all);
    let left_out: Vec<_> =
        text.lines().filter_map(|line| line.strip_prefix("Left out for having no split here: ")).collect();
    assert_eq!(left_out, ["fixed.", "a and fixed.", "a and fixed."]);
    assert!(!explained(Detail { max_candidates: Some(1), ..all }).contains("Left out"));
}
