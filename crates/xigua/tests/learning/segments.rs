//! Segments against a plain tally of the rows.

use xigua::Algorithm::{Cart, Id3, J48};
use xigua::{Column, Dataset, Learner, Pruning, Value};

use crate::costs::loans;
use crate::fixtures::{Sample, assert_close, learner};

#[test]
fn each_segment_is_a_tally_of_the_rows_that_its_leaf_answers() {
    let model = Learner { max_leaves: Some(5), ..learner(Cart, Pruning::None) }.fit(&loans(0, 600)).unwrap();
    let new = loans(1, 300).aligned(model.schema()).unwrap().into_owned();
    let (nodes, segments) = (model.nodes(&new).unwrap(), model.segments(Some(&new)).unwrap());
    let is_bad = |row: &usize| new.target().get(*row) == Value::Category(model.positive().unwrap());
    let (all, mut captured) = ((0..300).filter(is_bad).count() as f64, 0.0);
    assert!(segments.len() == 5 && segments.is_sorted_by(|a, b| a.training.rate >= b.training.rate));
    for segment in segments {
        let rows = || (0..300).filter(|&row| nodes[row] == segment.node);
        let (count, bad, found) = (rows().count() as f64, rows().filter(is_bad).count() as f64, segment.new.unwrap());
        captured += bad;
        assert_close([found.rows, found.total, found.captured.unwrap()], &[count, bad, captured / all]);
        assert_eq!(found.rate, (count > 0.0).then(|| bad / count));
        assert_close(found.lift, &Vec::from_iter(found.rate.map(|rate| rate / (all / 300.0))));
    }
}

#[test]
fn the_training_table_gives_the_training_figures() {
    for (learner, regression) in [(Learner::new(J48), false), (Learner::new(Id3), false), (Learner::new(Cart), true)] {
        let data = Sample::new(5, 200).table(0..200, regression);
        for segment in learner.fit(&data).unwrap().segments(Some(&data)).unwrap() {
            let (training, new) = (segment.training, segment.new.unwrap());
            assert!(
                (training.rows - new.rows).abs() < 1e-3 && (training.total - new.total).abs() < 1e-3,
                "{segment:?}"
            );
        }
    }
}

#[test]
fn intervals_are_wilsons_and_students() {
    let interval = |target| {
        let model = Learner::default().fit(&Dataset::new(vec![], target).unwrap()).unwrap();
        model.segments(None).unwrap()[0].training.interval.unwrap()
    };
    // Wilson's interval for 3 of 10, and 3 ± 2.7764 × √(2.5 / 5).
    let found = [
        interval(Column::categories("y", (0..10).map(|row| (row < 3).to_string()))),
        interval(Column::numbers("y", [1.0, 2.0, 3.0, 4.0, 5.0])),
    ];
    for ((low, high), (wanted_low, wanted_high)) in found.into_iter().zip([(0.10779, 0.60322), (1.03676, 4.96324)]) {
        assert!((low - wanted_low).abs() < 1e-3 && (high - wanted_high).abs() < 1e-3, "{low} to {high}");
    }
}
