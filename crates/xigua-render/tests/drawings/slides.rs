//! What a picture needs for a slide: rates, a title, honest figures, and a size that can be read.

use std::sync::Arc;

use fastrand::Rng;
use xigua_core::{Blanks, Column, Dataset, Loss, Measured, Model, Node, Rule, Split, Summary, Tree};
use xigua_render::picture::{Options, Picture};
use xigua_render::text::View;

use crate::models;
use crate::pictures::{draw, texts};

fn joined(model: &Model, class: &str) -> Vec<String> {
    texts(&draw(model, View::default()), class).iter().map(|lines| lines.join(" ")).collect()
}

/// The red, green and blue of each leaf's cap.
fn caps(model: &Model) -> Vec<[i32; 3]> {
    let svg = draw(model, View::default()).svg();
    let colour = |hex: &str| [0, 2, 4].map(|at| i32::from_str_radix(&hex[at..at + 2], 16).unwrap());
    svg.split(r##"Z" fill="#"##).skip(1).map(colour).collect()
}

#[test]
fn with_a_positive_class_a_card_shows_its_rate_and_is_shaded_by_it() {
    let cards = [
        "x #0 3,000 rows, 36.7% Yes",
        "7.0% Yes #1 1,000 rows answers No",
        "43.0% Yes #2 1,000 rows answers No",
        "60.0% Yes #3 1,000 rows answers Yes",
    ];
    assert_eq!(joined(&models::churn(), "card"), cards);
    assert_eq!(joined(&models::churn(), "key")[1..], ["share of Yes in training", "0% 60.0%", "the tree answers Yes"]);
    let lightness: Vec<i32> = caps(&models::churn()).iter().map(|cap| cap.iter().sum()).collect();
    assert!(lightness.len() == 3 && lightness.is_sorted_by(|a, b| *a > b + 50), "{lightness:?}");

    let costly = models::churn().with_loss(Loss::of_costs(&[1.0, 5.0], Default::default()).unwrap()).unwrap();
    assert_eq!(joined(&costly, "card")[2], "43.0% Yes #2 1,000 rows answers Yes");
}

#[test]
fn the_line_on_quality_says_which_rows_its_figures_are_from() {
    let line = |measured, score| joined(&models::scored(models::churn(), measured, score), "quality").concat();
    let figures = "AUC 0.850, recall 50.0%, precision 60.0%, accuracy 80.0%";
    let expected = format!("On new rows: {figures} by 5-fold cross-validation; always guessing No gets 70.0%.");
    assert_eq!(line(Measured::CrossValidation, 0.8), expected);
    assert!(line(Measured::Validation, 0.6).ends_with("the tree does no better than guessing."));
    for flattering in [Measured::Training, Measured::Pruning] {
        assert!(line(flattering, 0.8).starts_with("Not measured on new rows;"));
    }
}

#[test]
fn a_title_that_is_given_heads_the_picture_as_text() {
    let picture = Picture::new(&models::churn(), &Options { title: Some("Who <b>leaves"), ..Options::default() });
    assert_eq!(texts(&picture.unwrap(), "key")[0], ["Who <b>leaves"]);
}

#[test]
fn an_outlying_leaf_does_not_take_over_the_scale() {
    let model = models::prices(&[100_000.0, 150_000.0, 200_000.0, 250_000.0, 90_000_000.0]);
    let caps = caps(&model);
    let distance = |pair: &[[i32; 3]]| (0..3).map(|channel| (pair[0][channel] - pair[1][channel]).abs()).sum::<i32>();
    assert!(caps.len() == 5 && caps.windows(2).all(|pair| distance(pair) > 50), "{caps:?}");
    assert_eq!(joined(&model, "key")[2], "100,000 ≥ 300,000");
    assert_eq!(joined(&models::prices(&[1.0, 2.0, 3.0, 4.0]), "key")[2], "1 4");
}

/// A tree of binary splits, whose rules `rule` makes, with this many leaves and no deeper than 8.
fn grown(rng: &mut Rng, feature: Column, leaves: usize, rule: impl Fn(&mut Rng) -> Rule) -> Model {
    let target = Column::categories("churn", (0..feature.values.len()).map(|row| ["No", "Yes"][row % 2]));
    let data = Dataset::new(vec![feature], target).unwrap();
    let (mut nodes, mut pending) = (Vec::new(), vec![(leaves, 8)]);
    while let Some((leaves, levels)) = pending.pop() {
        let split = (leaves > 1).then(|| Split { feature: 0, rule: rule(rng), blanks: Blanks::Spread });
        if leaves > 1 {
            let most = (leaves - 1).min(1 << (levels - 1));
            let first = rng.usize(leaves - most..=most);
            pending.extend([(leaves - first, levels - 1), (first, levels - 1)]);
        }
        nodes.push(Node {
            summary: Summary::of_classes([(0, 310.0 * leaves as f64), (1, 90.0 * leaves as f64)]),
            split,
        });
    }
    Model::new(Arc::clone(data.schema()), Tree::from_preorder(nodes).unwrap()).unwrap()
}

#[test]
fn up_to_twenty_leaves_can_be_read_on_a_slide() {
    let rng = &mut Rng::with_seed(1);
    for leaves in (8..=20).chain([20; 7]) {
        let model = grown(rng, Column::numbers("monthly_bill", [0.0, 1.0]), leaves, |rng| {
            Rule::Threshold(f64::from(rng.u8(..)) + 0.5)
        });
        let svg = draw(&models::scored(model, Measured::CrossValidation, 0.8), View::default()).svg();
        let numbers = |name: &str| {
            svg.split(name).skip(1).map(|rest| rest[..rest.find('"').unwrap()].parse().unwrap()).collect::<Vec<f64>>()
        };
        // A 16:9 slide is 960 by 540 points.
        let scale = (960.0 / numbers(" width=\"")[0]).min(540.0 / numbers(" height=\"")[0]);
        let smallest = numbers("font-size=\"").into_iter().fold(f64::INFINITY, f64::min);
        assert!(scale * smallest >= 7.0, "{leaves} leaves have text of {} points", scale * smallest);
    }
}

#[test]
fn large_numbers_have_separators_but_years_and_codes_have_none() {
    let labels = |feature, rule: Rule| joined(&grown(&mut Rng::with_seed(0), feature, 2, |_| rule.clone()), "label");
    assert_eq!(labels(Column::numbers("x", [0.0, 1.0]), Rule::Threshold(-1_234_567.891_23))[0], "≤ -1,234,567.89123");
    assert_eq!(labels(Column::numbers("x", [0.0, 1.0]), Rule::Threshold(1977.5))[0], "≤ 1977.5");
    assert_eq!(labels(Column::categories("zip", ["95608", "95823"]), Rule::Values([0, 1].into())), ["95608", "95823"]);
}

#[test]
fn a_long_list_of_categories_is_counted_and_never_cut_in_a_name() {
    let feature = Column::categories("district", (0..300).map(|code| format!("Lower Town {code}")));
    let model = grown(&mut Rng::with_seed(0), feature, 2, |_| Rule::Subset([(0..40).collect(), (40..300).collect()]));
    let list = "Lower Town 0, Lower Town 1, … 38 more";
    assert_eq!(joined(&model, "label"), [list.to_owned(), format!("not in {{{list}}}")]);
}
