//! What the web page says, on the screen and on paper.

use serde_json::json;
use xigua_core::messages::Catalogue;
use xigua_core::working::PathStep;
use xigua_core::{Cell, Confusion, Measured, Model, Record, RunnerUp, SizeScore, Task};
use xigua_render::report::{Options, html};
use xigua_render::segments;
use xigua_render::summary::Summary;

use crate::browser;
use crate::models::{self, HOSTILE};

pub fn page(model: &Model) -> String {
    html(model, &Options::default())
}

pub fn recorded(model: Model) -> Model {
    let cells =
        [(0, 0, 5.0), (0, 1, 1.0), (1, 1, 2.0)].map(|(actual, predicted, weight)| Cell { actual, predicted, weight });
    let step = |(leaves, error)| PathStep {
        round_alpha: 0.5,
        alpha: 0.5,
        leaves,
        impurity: 0.1,
        error: Some(error),
        chosen: leaves == 2,
    };
    let rival = |(split, score): (&str, f64)| RunnerUp { node: 0, split: split.into(), score, chosen: score > 0.3 };
    model.with_record(Record {
        description: Some(HOSTILE[3].into()),
        importances: vec![1.0],
        confusion: Some(Confusion { measured: Measured::CrossValidation, cells: cells.into() }),
        path: [(8, 0.3), (2, 0.125), (1, 0.5)].map(step).into(),
        runners_up: [("x", 0.381), (HOSTILE[3], 0.289)].map(rival).into(),
        ..Record::default()
    })
}

#[test]
fn charts_appear_only_if_the_record_has_them() {
    let (bare, full) = (page(&models::balanced(2)), page(&recorded(models::balanced(2))));
    for fact in ["<h2>Importance</h2>", "All rows, by cross-validation", "2 leaves, 12.5%, alpha 0.5"] {
        assert!(full.contains(fact) && !bare.contains(fact), "{fact}");
    }
    assert!(!full.contains("http:") && !full.contains("https:") && !full.contains("src="));
}

#[test]
fn the_curve_of_sizes_has_the_figure_that_the_summary_leads_with() {
    let says = |auc, cost, measure: &str, value: &str| {
        let size = |leaves| SizeScore { leaves, skill: 0.1, score: 0.75, auc, cost, chosen: leaves == 3 };
        let page =
            page(&models::churn().with_record(Record { sizes: [1, 3, 8].map(size).into(), ..Record::default() }));
        page.contains(&format!("cross-validated {measure},")) && page.contains(&format!("chosen: 3 leaves, {value}."))
    };
    assert!(says(Some(0.8), Some(0.4), "cost a row", "0.4"));
    assert!(says(Some(0.8), None, "AUC", "0.800"));
    assert!(says(None, None, "accuracy", "75.0%"));
}

#[test]
fn a_record_that_does_not_fit_its_model_is_passed_over() {
    let confusion =
        Confusion { measured: Measured::Training, cells: vec![Cell { actual: 9, predicted: 0, weight: 1.0 }] };
    let record = Record { importances: vec![0.0, 1.0], confusion: Some(confusion), ..Record::default() };
    assert_eq!(page(&models::balanced(1).with_record(record)), page(&models::balanced(1)));
}

#[test]
#[ignore = "needs chromium"]
fn the_first_screen_has_the_summarys_figures_for_each_kind_of_validation() {
    const READ: &str = "const all = (path) => [...document.querySelectorAll(path)];
        const lines = (id) => all(`#${id} dt`).map((label) => [label.innerText, label.nextSibling.innerText]);
        const cells = all('#segments tr').flatMap((row) => [...row.cells].map((cell) => cell.innerText));
        return {
            first: lines('quality'),
            summary: lines('summary'),
            tiles: all('.tiles p').map((tile) => tile.innerText.replaceAll('\\n', ' ')),
            isOnScreen: byId('overview').getBoundingClientRect().bottom <= innerHeight,
            segments: cells.join(' '),
        };";
    let of_classes = ["AUC on new rows 0.650 guessing: 0.500", "accuracy on new rows 60.0% guessing: 70.0%"];
    let of_numbers = ["R² on new rows 0.600 guessing: 0.000", "RMSE on new rows 0.4 guessing: 0.7"];
    let cases: [(_, _, &[&str]); 5] = [
        (models::churn(), Measured::Training, &[]),
        (models::churn(), Measured::Pruning, &[]),
        (models::churn(), Measured::Validation, &of_classes),
        (models::churn(), Measured::CrossValidation, &of_classes),
        (models::prices(&[1.0, 2.0, 3.0]), Measured::CrossValidation, &of_numbers),
    ];
    for (model, measured, tiles) in cases {
        let (model, catalogue) = (models::scored(model, measured, 0.6), Catalogue::for_rust());
        let Summary(lines) = Summary::of(&model, catalogue);
        let mut first: Vec<_> = lines.iter().skip_while(|(label, _)| label != "Training").collect();
        first.rotate_left(1);
        let is_worse = first.iter().any(|(_, text)| text == "the tree does no better than guessing");
        assert_eq!(is_worse, !tiles.is_empty() && model.schema().task() == Task::Classification);
        let table = segments::table(&model, &model.segments(None).unwrap(), catalogue).to_string();
        let segments = Vec::from_iter(table.split_whitespace()).join(" ");
        let expected =
            json!({ "first": first, "summary": lines, "tiles": tiles, "isOnScreen": true, "segments": segments });
        assert_eq!(browser::run(&page(&model), &json!(0), READ), expected, "{measured:?}");
    }
}

#[test]
fn the_segments_that_matter_are_far_from_the_average_for_their_size() {
    let leaves = [[0.0, 2.0], [500.0, 500.0], [700.0, 300.0], [60.0, 40.0], [9000.0, 100.0], [100.0, 0.0]];
    let leaves = leaves.map(|[no, yes]| xigua_core::Summary::of_classes([(0, no), (1, yes)]));
    let page = page(&models::stump(xigua_core::Column::categories("churn", ["No", "Yes"]), leaves.into()));
    let section = page.split(r#"id="key-segments""#).nth(1).unwrap().split("</section>").next().unwrap();
    let rates: Vec<_> = section.split("<th>").skip(1).map(|rest| &rest[..rest.find('<').unwrap()]).collect();
    assert_eq!(rates, ["50.0%", "40.0%", "30.0%", "1.1%"]);
    assert!(section.contains("1,000 rows · 8.8% of all rows, with 53.1% of all Yes"), "{section}");
}

#[test]
#[ignore = "needs chromium and pdftotext"]
fn every_leaf_lies_on_one_printed_sheet_whatever_the_window() {
    let cases =
        [(models::churn(), [2560, 1000]), (models::balanced(5), browser::DESKTOP), (models::chain(25), [500, 800])];
    for (model, window) in cases {
        let numbers: Vec<_> = (0..model.tree().nodes().len()).map(|id| format!("#{id}")).collect();
        let sheets = browser::printed(&page(&model), window);
        assert!(
            sheets.iter().any(|words| numbers.iter().all(|number| words.contains(number))),
            "{window:?}: {sheets:?}"
        );
    }
}
