//! Files of format 1, one for each kind of tree. They are never made anew: every version must read them as they are.

use xigua_core::{Model, Value, Values};

pub const MULTIWAY: &str = include_str!("fixtures/multiway.json");
pub const GROUPS: &str = include_str!("fixtures/groups.json");
pub const REGRESSION: &str = include_str!("fixtures/regression.json");
pub const THRESHOLDS: &str = include_str!("fixtures/thresholds.json");
const SPREAD: &str = include_str!("fixtures/spread.json");
const BLANKS: &str = include_str!("fixtures/blanks.json");
const DATES: &str = include_str!("fixtures/dates.json");
const LEAF: &str = include_str!("fixtures/leaf.json");

pub const ALL: [&str; 8] = [MULTIWAY, GROUPS, REGRESSION, THRESHOLDS, SPREAD, BLANKS, DATES, LEAF];

/// The answer for a row written as `feature=value feature=value`; the other features are blank.
fn answer(fixture: &str, row: &str) -> String {
    let model = Model::from_json(fixture).unwrap();
    let value_of = |feature: usize| {
        let field = &model.schema().features[feature];
        match row.split(' ').find_map(|cell| cell.strip_prefix(&field.name)?.strip_prefix('=')) {
            None => Value::Missing,
            Some(text) if field.is_numeric() => Value::Number(text.parse().unwrap()),
            Some(text) => {
                let code = field.categories().iter().position(|category| category == text);
                Value::Category(code.map_or(Values::UNSEEN, |code| code as u32))
            }
        }
    };
    model.label(model.answer(value_of).prediction)
}

#[test]
fn each_fixture_gives_the_answers_that_it_was_saved_with() {
    for (fixture, row, wanted) in [
        // Zhou's figure 4.4, with its empty branch; an unseen value gets the root's class.
        (MULTIWAY, "纹理=清晰 根蒂=稍蜷 色泽=浅白", "是"),
        (MULTIWAY, "纹理=清晰 根蒂=稍蜷 色泽=乌黑 触感=软粘", "否"),
        (MULTIWAY, "纹理=花纹", "否"),
        // Figure 4.10.
        (THRESHOLDS, "含糖率=0.126 密度=0.5", "否"),
        (THRESHOLDS, "含糖率=0.127 密度=0.5", "是"),
        // Figure 4.9. Without 纹理, 7/15 of the row goes to a leaf that says 是, and 8/15 to leaves that say 否.
        (SPREAD, "纹理=模糊 色泽=乌黑", "是"),
        (SPREAD, "根蒂=蜷缩 敲声=沉闷 色泽=浅白", "否"),
        (GROUPS, "纹理=稍糊 色泽=乌黑 敲声=浊响", "是"),
        (GROUPS, "纹理=模糊 色泽=浅白", "否"),
        (REGRESSION, "area=40", "100.25"),
        (REGRESSION, "area=90", "300.5"),
        (BLANKS, "age=30", "review"),
        (BLANKS, "income=1 age=30", "refuse"),
        (BLANKS, "income=1", "accept"),
        (DATES, "picked=1717200000000", "no"),
        (DATES, "picked=1722470400000", "yes"),
        (LEAF, "", "yes"),
    ] {
        assert_eq!(answer(fixture, row), wanted, "{row}");
    }
}

#[test]
fn the_nodes_of_each_fixture_are_written_back_as_they_were_and_its_classes_keep_their_order() {
    let is_node = |line: &&str| line.starts_with("{\"id\"");
    for fixture in ALL {
        let written = Model::from_json(fixture).unwrap().to_json();
        assert!(written.lines().filter(is_node).eq(fixture.lines().filter(is_node)), "{written}");
        assert!(Model::from_json(written).unwrap().class_order().is_sorted());
    }
}

#[test]
fn fields_of_a_later_version_are_skipped() {
    let extended = MULTIWAY.replace("\"leaf\":", "\"colour\":[1,{}],\"leaf\":").replacen('{', "{\"signed\":true,", 1);
    assert_eq!(Model::from_json(extended).unwrap(), Model::from_json(MULTIWAY).unwrap());
}

#[test]
fn the_words_of_a_command_line_become_settings() {
    let words = r#""settings":["--max-depth","3","--prune","reduced-error","--prune-ties"],"was":["#;
    let model = Model::from_json(MULTIWAY.replace(r#""settings":["#, words)).unwrap();
    let settings = serde_json::json!({ "max_depth": 3, "pruning": "reduced-error", "prune_ties": true });
    assert_eq!(serde_json::json!(model.record().settings), settings);
}
