//! Kinds of table on which well-known learners go wrong.

use fastrand::Rng;
use xigua_builder::{Error, Grower, Settings};
use xigua_core::{Blanks, Column, Dataset, Model, Prediction, Row, Rule, Task, Tree};

const CLASSIFIERS: [Settings; 4] = [Settings::ID3, Settings::C45, Settings::J48, Settings::CART];

fn grow(data: &Dataset, settings: Settings) -> Tree {
    Grower::new(data).grow(&data.labelled_rows(), &settings).unwrap()
}

fn classes(codes: impl Iterator<Item = usize>) -> Column {
    Column::categories("y", codes.map(|code| format!("c{code}")))
}

fn errors(tree: &Tree) -> f64 {
    tree.nodes().iter().filter(|node| node.split.is_none()).map(|leaf| leaf.summary.errors()).sum()
}

#[test]
fn any_two_different_numbers_are_split() {
    let pairs = [
        [1.0, 1f64.next_up()],
        [1e-300, 2e-300],
        [0.0, 5e-324],
        [1.6e308, 1.7e308],
        [-1.7e308, 1.7e308],
        [1_700_000_000_000.0, 1_700_000_000_001.0],
        [f64::NEG_INFINITY, f64::MIN],
        [f64::MAX, f64::INFINITY],
        [f64::NEG_INFINITY, f64::INFINITY],
    ];
    for (pair, rows) in pairs.iter().flat_map(|pair| [(pair, 8), (pair, 2000)]) {
        let column = Column::numbers("x", (0..rows).map(|row| pair[row % 2]));
        let data = Dataset::new(vec![column], classes((0..rows).map(|row| row % 2))).unwrap();
        for settings in CLASSIFIERS {
            let predicted = Model::new(data.schema().clone(), grow(&data, settings)).unwrap().predict(&data).unwrap();
            assert_eq!(predicted.rows[..2], [Prediction::Class(0), Prediction::Class(1)], "{pair:?}");
        }
    }
}

#[test]
fn units_do_not_change_the_tree() {
    let mut rng = Rng::with_seed(1);
    let values: Vec<f64> = (0..4000).map(|_| f64::from(rng.i32(-3000..3000))).collect();
    let target = classes(values.iter().map(|value| usize::from((value / 300.0).sin() + rng.f64() > 0.5)));
    for settings in CLASSIFIERS {
        let summaries = |convert: fn(&f64) -> f64| -> Vec<_> {
            let data = Dataset::new(vec![Column::numbers("x", values.iter().map(convert))], target.clone()).unwrap();
            grow(&data, settings).into_nodes().into_iter().map(|node| node.summary).collect()
        };
        let plain = summaries(|x| *x);
        for convert in [|x: &f64| x * 1e-300, |x: &f64| x * 5e304, |x: &f64| x + 1.7e12, |x: &f64| x * 1.8 + 32.0] {
            assert!(summaries(convert) == plain);
        }
    }
}

#[test]
fn a_small_step_in_a_large_target_is_found() {
    for (rows, base, step) in [(10, 1e9, 1.0), (5000, 1e9, 1.0), (5000, 0.0, 1e-200), (5000, 0.0, 1e200)] {
        let target = Column::numbers("y", (0..rows).map(|row| base + step * f64::from(row >= 7)));
        let data = Dataset::new(vec![Column::numbers("x", (0..rows).map(f64::from))], target).unwrap();
        let tree = grow(&data, Settings::CART_REGRESSION);
        assert_eq!(tree.nodes()[0].split.as_ref().unwrap().rule, Rule::Threshold(6.5));
        assert_eq!([1, 2].map(|leaf| tree.prediction(leaf)), [base, base + step].map(Prediction::Number));
    }
}

#[test]
fn a_tree_can_be_as_deep_as_the_table_is_long() {
    let column = Column::numbers("x", (0..=10_000).map(f64::from));
    let tree = grow(&Dataset::new(vec![column], classes((0..=10_000).map(|row| row % 2))).unwrap(), Settings::CART);
    assert_eq!((tree.depth(), errors(&tree)), (10_000, 0.0));
}

#[test]
fn many_categories_and_many_classes_are_learned() {
    for (rows, categories, count) in [(100_000, 50_000, 2), (100_000, 50_000, 3), (5000, 100, 5), (4000, 2000, 1000)] {
        let column = Column::categories("x", (0..rows).map(|row| (row % categories).to_string()));
        let data = Dataset::new(vec![column], classes((0..rows).map(|row| row % categories * 7 % count))).unwrap();
        let [multiway, binary] = [Settings::ID3, Settings::CART].map(|settings| grow(&data, settings));
        assert_eq!((multiway.leaves(), errors(&multiway)), (categories, 0.0));
        assert_eq!((binary.leaves(), errors(&binary)), (count, 0.0));
    }
}

#[test]
fn the_bounded_search_comes_close_to_the_best_subset() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..10 {
        let counts: Vec<[f64; 5]> = (0..17).map(|_| [(); 5].map(|()| f64::from(rng.u8(1..30)))).collect();
        let column = Column::categories("x", (0..85).map(|cell| (cell / 5).to_string()));
        let data = Dataset::new(vec![column], classes((0..85).map(|cell| cell % 5))).unwrap();
        let tree =
            grow(&data.with_weights(counts.concat()).unwrap(), Settings { max_depth: Some(1), ..Settings::CART });
        let index = |mask: u32| {
            let mut sides = [[0.0; 5]; 2];
            (0..85).for_each(|cell| sides[mask as usize >> (cell / 5) & 1][cell % 5] += counts[cell / 5][cell % 5]);
            xigua_metrics::gini_index(&sides)
        };
        let Rule::Groups(groups) = &tree.nodes()[0].split.as_ref().unwrap().rule else { panic!("not a subset") };
        let found = index(0) - index(groups[0].iter().map(|code| 1 << code).sum());
        assert!(found >= 0.98 * (index(0) - (1..1 << 16).map(index).fold(1.0, f64::min)));
    }
}

#[test]
fn a_blank_that_tells_the_class_is_learned() {
    let target = classes((0..40).map(|row| row % 2));
    let numbers = Column::numbers("x", (0..40).map(|row| if row % 2 == 0 { f64::from(row) } else { f64::NAN }));
    let categories = Column::categories("x", (0..40).map(|row| ["a", "", "b", ""][row % 4]));
    for column in [numbers, categories] {
        let tree = grow(&Dataset::new(vec![column], target.clone()).unwrap(), Settings::CART);
        let split = tree.nodes()[0].split.as_ref().unwrap();
        assert_eq!((&split.rule, split.blanks, tree.leaves()), (&Rule::Presence, Blanks::Learned(1), 2));
    }
}

#[test]
fn slivers_do_not_make_a_tree_explode() {
    let (mut rng, rows) = (Rng::with_seed(3), 5000);
    let mut column =
        |at| Column::numbers(format!("x{at}"), (0..rows).map(|_| if rng.bool() { rng.f64() } else { f64::NAN }));
    let features = (0..8).map(&mut column).collect();
    let data = Dataset::new(features, classes((0..rows).map(|_| rng.usize(..2)))).unwrap();
    assert!(grow(&data, Settings::ID3).leaves() < 2 * rows);
}

#[test]
fn what_cannot_be_grown_is_an_error() {
    let data = Dataset::new(vec![Column::numbers("x", [1.0, 2.0])], Column::categories("y", ["a", ""])).unwrap();
    let attempt = |rows: &[Row], settings| Grower::new(&data).grow(rows, &settings).unwrap_err();
    assert_eq!(attempt(&[], Settings::CART), Error::NoRows);
    assert_eq!(attempt(&data.labelled_rows(), Settings::CART_REGRESSION), Error::WrongCriterion(Task::Classification));
    assert_eq!(attempt(&[], Settings { min_leaf: Some(-1.0), ..Settings::J48 }), Error::BadMinLeaf(-1.0));
    for (index, weight) in [(0, f64::NAN), (1, 1.0), (2, 1.0)] {
        assert_eq!(attempt(&[Row { index, weight }], Settings::CART), Error::BadRow(index));
    }
}
