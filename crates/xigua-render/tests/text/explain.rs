//! What a worked solution says beyond its figures, which the command line's tests check against the books.

use xigua_builder::{Grower, Settings};
use xigua_core::working::{Decision, Detail, Grounds, Measure, Verdict, Working};
use xigua_core::{Blanks, Column, Dataset, Model, Rule};
use xigua_render::explain::{Explanation, Options};

use crate::models::{model, node};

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

#[test]
fn a_merged_leaf_is_told_as_the_finished_tree_has_it() {
    let features = vec![Column::categories("x", ["a", "b", "c", "a"])];
    let data = Dataset::new(features, Column::categories("y", ["no", "yes", "no", "no"])).unwrap();
    let (grown, nodes) =
        Grower::new(&data).grow_with_working(&data.labelled_rows(), &Settings::ID3, Detail::default()).unwrap();
    let groups = Rule::Groups([[0, 2].into(), [1].into()].into());
    let merged =
        vec![node(&[3.0, 1.0], Some((0, groups, Blanks::Spread))), node(&[3.0], None), node(&[0.0, 1.0], None)];
    let model = model(data.schema().clone(), merged);
    let decisions = vec![Decision { node: 3, verdict: Verdict::Merged(1), grounds: Grounds::SameAnswer }];
    let working = Working { measure: Measure::Gain, grown, nodes, decisions, path: Vec::new(), origins: vec![0, 1, 2] };
    let explanation = Explanation::new(&model, &working, &Options::default()).unwrap();
    let text = explanation.text();
    assert!(text.contains("so node 1 of the finished tree is x in {a, c}, with 3 rows: no 3."), "{text}");
    assert!(text.contains("== Node 3 (merged into node 1): x = c ==") && !text.contains("(pruned away)"), "{text}");
    let last = &explanation.json()["nodes"][3];
    assert!(last["merged_into"] == 1 && last["pruned_away"] == false, "{last}");
}
