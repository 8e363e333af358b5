//! The web page: its charts, and its script at work in a real browser.

use fastrand::Rng;
use serde_json::json;
use xigua_core::working::PathStep;
use xigua_core::{Cell, Confusion, Field, Kind, Measured, Model, Prediction, Record, RunnerUp, Value, Values};
use xigua_render::picture::{self, Direction, Picture};
use xigua_render::report::{Options, html};
use xigua_render::text::View;
use xigua_render::wording;

use crate::browser;
use crate::models::{self, HOSTILE};

fn page(model: &Model) -> String {
    html(model, &Options::default())
}

fn recorded(model: Model) -> Model {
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
    for fact in ["<h2>Importance</h2>", "<b>87.5%</b> right in cross-validation", "2 leaves, 12.5%, alpha 0.5"] {
        assert!(full.contains(fact) && !bare.contains(fact), "{fact}");
    }
    assert!(!full.contains("http:") && !full.contains("https:") && !full.contains("src="));
}

#[test]
fn a_record_that_does_not_fit_its_model_is_passed_over() {
    let confusion =
        Confusion { measured: Measured::Training, cells: vec![Cell { actual: 9, predicted: 0, weight: 1.0 }] };
    let record = Record { importances: vec![0.0, 1.0], confusion: Some(confusion), ..Record::default() };
    assert_eq!(page(&models::balanced(1).with_record(record)), page(&models::balanced(1)));
}

/// A value, and what a person would put in the form for it.
fn typed(rng: &mut Rng, field: &Field) -> (Value, String) {
    match &field.kind {
        _ if rng.usize(..4) == 0 => (Value::Missing, String::new()),
        Kind::Numeric(notation) => {
            let number = f64::from(rng.u8(..20)) / 2.0 * models::unit(*notation);
            (Value::Number(number), notation.write(number))
        }
        Kind::Categorical(_) if rng.usize(..8) == 0 => (Value::Category(Values::UNSEEN), "(something else)".into()),
        Kind::Categorical(names) => {
            let code = rng.usize(..names.len());
            (Value::Category(code as u32), wording::safe(&names[code]).into_owned())
        }
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_case_typed_into_the_form_gets_the_models_answer() {
    const FILL_IN: &str = "return input.map((cells) => {
        cells.forEach((text, feature) => {
            const field = document.getElementById(`feature-${feature}`);
            if (!field) return;
            const option = [...(field.options ?? [])].find((each) => each.textContent === text);
            field.value = option?.value ?? text;
        });
        document.getElementById('case').dispatchEvent(new Event('input'));
        const { ends, probabilities, number } = trace(valueIn);
        const shown = document.querySelector('#answer strong').textContent;
        const parts = ends.map(({ node, part }) => [node.id, part]);
        return { shown, probabilities, number, ends: parts, rule: rule(ends[0].node) };
    });";
    let (mut spread, mut stopped) = (0, 0);
    for (seed, model) in (0..).zip(models::assorted(8)) {
        let mut rng = Rng::with_seed(seed);
        let model = if seed < 4 { models::with_costs_and_estimates(model, &mut rng) } else { model };
        let case = |_| model.schema().features.iter().map(|field| typed(&mut rng, field)).unzip();
        let (cases, cells): (Vec<Vec<_>>, Vec<Vec<_>>) = (0..100).map(case).unzip();
        let replies = browser::run(&page(&model), &json!(cells), FILL_IN);
        for (at, case) in cases.iter().enumerate() {
            let (answer, reply) = (model.answer(|feature| case[feature]), &replies[at]);
            let ends: Vec<(usize, f64)> = serde_json::from_value(reply["ends"].clone()).unwrap();
            let probabilities: Vec<f64> = serde_json::from_value(reply["probabilities"].clone()).unwrap();
            assert_eq!((&ends, &probabilities), (&answer.ends, &answer.probabilities), "seed {seed}: {:?}", cells[at]);
            assert_eq!(reply["rule"], json!(wording::rule(&model, ends[0].0)));
            let shown = reply["shown"].as_str().unwrap();
            match answer.prediction {
                Prediction::Number(number) if ends.len() > 1 => {
                    assert_eq!(reply["number"].as_f64(), Some(number));
                    assert!((shown.parse::<f64>().unwrap() - number).abs() <= 1e-5 * number);
                }
                prediction => assert_eq!(shown, wording::prediction(&model, prediction)),
            }
            spread += usize::from(ends.len() > 1);
            stopped += usize::from(ends.iter().any(|&(id, _)| model.tree().nodes()[id].split.is_some()));
        }
    }
    assert!(spread > 50 && stopped > 20, "{spread} cases were spread and {stopped} stopped");
}

#[test]
#[ignore = "needs chromium"]
fn a_blend_settles_near_ties_and_writes_moments_as_the_model_does() {
    const BLEND: &str = "const tie = blend(input.shares);
        page.notation = 'date-time';
        return [tie, ...input.moments.map((moment) => blend([], moment))];";
    let (shares, moments) = ([0.3333326, 0.3333333, 0.3333341], [1.7e12, 1.7e12 + 250.5]);
    let model = models::fan("x", &["a", "b", "c"]);
    let winner = Prediction::Class(xigua_core::heaviest_class((0..).zip(shares), 1.0).0);
    let [whole, fractional] = moments.map(|moment| xigua_core::Notation::DateTime.write(moment));
    let reply = browser::run(&page(&model), &json!({ "shares": shares, "moments": moments }), BLEND);
    assert_eq!(reply, json!([model.label(winner), whole, fractional]));
}

#[test]
#[ignore = "needs chromium"]
fn the_script_lays_a_tree_out_as_the_picture_does() {
    const CORNERS: &str = "document.getElementById('unfold').click();
        return [0, 1].map((across) => {
            if (view.across !== across) document.getElementById('turn').click();
            return view.shown.map((drawing) => orient(drawing.centre - drawing.card[across] / 2, drawing.start));
        });";
    let from_root =
        |corners: &[[f64; 2]]| corners.iter().map(|[x, y]| [x - corners[0][0], y - corners[0][1]]).collect::<Vec<_>>();
    for model in models::assorted(3) {
        let scripted: [Vec<[f64; 2]>; 2] =
            serde_json::from_value(browser::run(&page(&model), &json!(0), CORNERS)).unwrap();
        for (direction, scripted) in [Direction::Down, Direction::Right].into_iter().zip(scripted) {
            let view = View { max_depth: Some(usize::MAX), ..View::default() };
            let options = picture::Options { view, direction: Some(direction), ..picture::Options::default() };
            let svg = Picture::new(&model, &options).unwrap().svg();
            let places = svg.split(r#"class="card" transform="translate("#).skip(1);
            let places = places.map(|rest| rest[..rest.find(')').unwrap()].split_once(' ').unwrap());
            let drawn: Vec<_> = places.map(|(x, y)| [x, y].map(|at| at.parse().unwrap())).collect();
            assert_eq!(from_root(&scripted), from_root(&drawn));
        }
    }
}

#[test]
#[ignore = "needs chromium"]
fn clicks_show_rules_and_fold_and_hostile_text_stays_text() {
    const CLICK: &str = "const event = () => new MouseEvent('click', { bubbles: true });
        const click = (path) => document.querySelector(path).dispatchEvent(event());
        const texts = (path) => [...document.querySelectorAll(path)].map((each) => each.textContent);
        const [runnersUp, cards] = [texts('#runners-up th, #runners-up td'), texts('#cards > g').length];
        click('#node-4 rect');
        const rule = texts('#rule li');
        click('#node-0 .toggle');
        const { title, scripts } = document;
        return { runnersUp, rule, cards: [cards, texts('#cards > g').length], title, scripts: scripts.length };";
    let reply = browser::run(&page(&recorded(models::fan("x", &HOSTILE))), &json!(0), CLICK);
    let expected = json!({
        "runnersUp": ["x", "0.381", HOSTILE[3], "0.289"],
        "rule": [format!("if x = {}", HOSTILE[3]), format!("then {}", HOSTILE[3])],
        "cards": [9, 1],
        "title": "Decision tree for y",
        // The page's data and script, and the test's two.
        "scripts": 4,
    });
    assert_eq!(reply, expected);
}

#[test]
#[ignore = "needs chromium"]
fn a_huge_tree_puts_only_what_is_on_screen_in_the_document() {
    const EXPLORE: &str = "const elements = () => document.querySelectorAll('#tree *').length;
        document.getElementById('unfold').click();
        const [unfolded, far] = [view.shown.length, elements()];
        document.getElementById('feature-0').value = 1e9;
        document.getElementById('case').dispatchEvent(new Event('input'));
        return [unfolded, Math.max(far, elements()) < 3000, document.getElementById(`node-${input}`) !== null];";
    for model in [models::balanced(14), models::chain(10_000)] {
        let nodes = model.tree().nodes().len();
        assert_eq!(browser::run(&page(&model), &json!(nodes - 1), EXPLORE), json!([nodes, true, true]));
    }
}
