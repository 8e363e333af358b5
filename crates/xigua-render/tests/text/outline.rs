//! The terminal tree and the dictionary.

use fastrand::Rng;
use xigua_core::{Blanks, Model, Rule};
use xigua_render::code::{self, Dialect, SqlOptions};
use xigua_render::text::{self, View};
use xigua_render::{NoSuchNode, wording};

use crate::models::{AWKWARD, chain, model, node, random, schema};

pub fn melons() -> Model {
    let nodes = vec![
        node(&[3.0, 4.0], Some((3, Rule::Values([0, 1, 2].into()), Blanks::Spread))),
        node(&[3.0, 1.0], Some((0, Rule::Threshold(0.3815), Blanks::Heaviest(1)))),
        node(&[0.0, 1.0], None),
        node(&[3.0], None),
        node(&[0.0, 3.0], None),
        node(&[], None),
    ];
    model(schema(["是", "否", "c", "纹理", "好瓜", "f"], false), nodes)
}

#[test]
fn the_outline_lines_up_with_chinese_text() {
    let expected = "\
node  好瓜                    rows  是  否  c  纹理
   0  all rows                   7   3   4  0     0
   1  ├─ 纹理 = 是               4   3   1  0     0
   2  │  ├─ 是 ≤ 0.3815 → 否     1   0   1  0     0
   3  │  └─ 是 > 0.3815 → 是     3   3   0  0     0
   4  ├─ 纹理 = 否 → 否          3   0   3  0     0
   5  └─ 纹理 = c → 否           0
";
    assert_eq!(text::tree(&melons(), &View::default()).unwrap(), expected);
}

#[test]
fn a_view_marks_its_folds_and_counts_what_it_hides() {
    for view in [View { max_depth: Some(1), ..View::default() }, View { max_nodes: Some(5), ..View::default() }] {
        let outline = text::tree(&melons(), &view).unwrap();
        assert!(
            outline.contains("纹理 = 是 … 2 leaves") && outline.contains("2 more nodes are not shown"),
            "{outline}"
        );
    }
    let part = text::tree(&melons(), &View { root: 1, ..View::default() }).unwrap();
    assert_eq!(part.lines().skip(1).map(|line| &line[3..4]).collect::<String>(), "123");
    assert_eq!(text::tree(&melons(), &View { root: 6, ..View::default() }), Err(NoSuchNode { node: 6, nodes: 6 }));
}

#[test]
fn the_dictionary_is_what_python_prints() {
    let expected = "{'纹理': {'是': {'是': {'≤ 0.3815': '否', '> 0.3815': '是'}}, '否': '否', 'c': '否'}}\n";
    assert_eq!(text::dict(&melons()), expected);
}

fn outputs(model: &Model) -> Vec<String> {
    let whole = View::default();
    vec![
        text::tree(model, &whole).unwrap(),
        text::rules(model, &whole).unwrap(),
        text::dict(model),
        code::python(model),
    ]
}

#[test]
fn every_output_of_a_deep_tree_grows_in_step_with_it() {
    let sizes = |depth| {
        let model = chain(depth);
        let sql = [Dialect::Sqlite, Dialect::Spark]
            .map(|dialect| code::sql(&model, &SqlOptions { dialect, ..SqlOptions::default() }).unwrap());
        outputs(&model).iter().chain(&sql).map(String::len).collect::<Vec<_>>()
    };
    for (small, large) in sizes(1_000).into_iter().zip(sizes(10_000)) {
        assert!(large < 12 * small, "{small} bytes became {large}");
    }
}

#[test]
fn awkward_names_cannot_break_a_line_or_steer_a_terminal() {
    let mut rng = Rng::with_seed(1);
    for model in (0..30).map(|_| random(&mut rng, AWKWARD)) {
        let outputs = outputs(&model);
        assert_eq!(outputs[0].lines().count(), 1 + model.tree().nodes().len());
        assert_eq!(outputs[1].lines().count(), model.tree().leaves());
        for line in outputs.iter().flat_map(|output| output.split('\n')) {
            assert_eq!(wording::safe(line), line);
        }
    }
}

#[test]
fn markdown_tables_keep_text_as_text() {
    let mut table = text::Table::new([("a|b", text::Align::Left), ("n", text::Align::Right)]);
    table.push(["<b>*x*&\n", "1"]);
    assert_eq!(table.markdown(), "| a\\|b | n |\n| --- | --: |\n| \\<b\\>\\*x\\*\\&\\\\n | 1 |\n");
}
