//! Different cells never become one, and rows never vanish, unannounced.

use xigua_ingest::{Quoting, read_with};

use super::values::read_as;
use super::*;

#[test]
fn codes_that_would_be_one_number_are_categories() {
    let columns: [&[&str]; 5] = [
        &["0117", "117", "0331"],
        &["110105199001010011", "110105199001010012", "310101198502030044"],
        &["$100", "¥100", "£80"],
        &["1", "1,3", "2,3", "4"],
        &["1", "2", "3", "4", "5", "3,1,2"],
    ];
    for column in columns {
        let (text, training) = read_as(column, Options::default());
        assert!(text == column.join(" ") && !training.dataset.schema().features[0].is_numeric(), "{text}");
    }
    let (text, training) = read_as(&["1", "1,5", "2,5", "4"], Options::default());
    assert_eq!(text, "1 1.5 2.5 4");
    assert_says(&notices(&training), &["\"1,5\"", "`decimal = point`"]);
}

#[test]
fn versions_are_told_apart_as_categories_and_announced_as_numbers() {
    let file = "version,y\n3.1,a\n3.10,b\n3.9,a\n3.10,b\n";
    assert_says(&notices(&open(file)), &["\"3.1\" and \"3.10\"", "`categorical = version`"]);
    let roles = Roles { categorical: vec!["version".into()], ..Roles::default() };
    let schema = try_read(file, &Options::default(), &roles).unwrap().dataset.schema().clone();
    let later = read_with(&source("version,y\n3.10,a\n3.1,a\n3.100,a\n"), &Options::default(), &schema, None);
    assert_eq!(cells(&later.unwrap().dataset)[0], ["3.10", "3.1", "!"]);
}

#[test]
fn text_is_the_same_in_any_unicode_form() {
    let training = open("me\u{301}tier,y\ncafé,a\ncafe\u{301},b\nbar,a\n");
    assert_eq!((cells(&training.dataset)[0].join(" "), notices(&training)), ("café café bar".into(), String::new()));
    let mut schema = training.dataset.schema().clone();
    let later = |schema: &_| {
        cells(&read_with(&source("métier,y\ncafe\u{301},a\n"), &Options::default(), schema, None).unwrap().dataset)
    };
    assert_eq!(later(&schema)[0], ["café"]);
    // As a model of format 1 has it.
    std::sync::Arc::make_mut(&mut schema).spelling.normalises = false;
    assert_eq!(later(&schema)[0], ["!"]);
}

#[test]
fn stray_quotes_swallow_no_rows() {
    let file = FRUIT.replace("2,yellow", "2,\"yellow").replace("6,pale", "6,pale\"");
    assert_says(&refusal(&file), &["line 3", "line 7", "`quoting = none`"]);
    let rows =
        |quoting| try_read(&file, &Options { quoting, ..Options::default() }, &Roles::default()).unwrap().dataset.len();
    assert_eq!([rows(Some(Quoting::None)), rows(Some(Quoting::Double))], [8, 4]);
    for file in [file, FRUIT.replace("4,pale", "4,\"pale"), FRUIT.replace("8,yellow,soft", "8,yellow,\"soft")] {
        assert_eq!(open(file.replace(',', "\t")).dataset.len(), 8);
    }
    assert_eq!(open("address,y\n\"Smith, J\n12 High St\",a\nHull,b\nHull,a\n").dataset.len(), 3);
}

#[test]
fn any_quoting_gives_the_same_cells() {
    let words = ["it's \"big\", no?", "9\"", "plain", "plain"];
    let styles: [fn(&str) -> String; 4] = [
        |word| format!("'{}'", word.replace('\'', "''")),
        |word| format!("'{}'", word.replace('\'', "\\'")),
        |word| format!("\"{}\"", word.replace('"', "\\\"")),
        |word| word.replace('"', "\\\"").replace(',', "\\,"),
    ];
    for style in styles {
        let rows: String = words
            .iter()
            .zip(1..)
            .map(|(word, at)| format!("{},{}\n", style(word), style(&(at % 2).to_string())))
            .collect();
        assert_eq!(cells(&open(format!("{},{}\n{rows}", style("word"), style("y"))).dataset)[0], words, "{rows}");
    }
    assert_eq!(cells(&open("path,y\n\"C:\\dir\\\",a\n'tis,b\n'tis,a\n").dataset)[0], ["C:\\dir\\", "'tis", "'tis"]);
}
