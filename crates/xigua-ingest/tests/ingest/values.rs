//! Blanks, numbers, dates and spellings.

use xigua_ingest::{DayOrder, DecimalMark};

use super::*;

/// A table whose only feature has these cells.
fn table(column: &[&str]) -> String {
    let rows = column.iter().zip(["no", "yes"].iter().cycle()).map(|(cell, class)| format!("\"{cell}\",{class}\n"));
    format!("x,y\n{}", rows.collect::<String>())
}

#[track_caller]
pub fn read_as(column: &[&str], options: Options) -> (String, Training) {
    let roles = Roles { features: Some(vec!["x".into()]), ..Roles::default() };
    let training = try_read(table(column), &Options { header: Some(true), ..options }, &roles).unwrap();
    (cells(&training.dataset)[0].join(" "), training)
}

#[track_caller]
fn ordered(column: &[&str]) -> String {
    let (text, training) = read_as(column, Options::default());
    assert!(training.dataset.schema().features[0].is_numeric(), "{column:?} became categories");
    text
}

#[test]
fn blank_words_are_blank_and_none_is_not() {
    assert_eq!(ordered(&["1.5", "", "?", " NA ", "N/A", "NaN", "NULL", "#DIV/0!", "-"]), "1.5 ? ? ? ? ? ? ? ?");
    assert_eq!(read_as(&["none", "Na", "-", "n/a"], Options::default()).0, "none Na ? ?");
    assert_eq!(read_as(&["+", "-", "?"], Options::default()).0, "+ - ?");
    let options = Options { blank_words: vec!["-999".into(), "unknown".into()], ..Options::default() };
    assert_eq!(read_as(&["2", "-999.0", "unknown"], options).0, "2 ? ?");
}

#[test]
fn numbers_are_read_as_typed() {
    assert_eq!(
        ordered(&["+1", "1e3", "45%", "0.7 %", "1,234.50", ".5", "007", "inf"]),
        "1 1000 0.45 0.007 1234.5 0.5 7 inf"
    );
    assert_eq!(
        ordered(&["$5", "-$1,200.00", "(3.5)", "$ 7", "12 USD", "−2", "4-", "１２．５"]),
        "5 -1200 -3.5 7 12 -2 -4 12.5"
    );
    assert_eq!(ordered(&["1.234,5", "1\u{a0}234,5", "2,5 €", "1.234"]), "1234.5 1234.5 2.5 1234");
    assert_eq!(ordered(&["12,34,567", "1'234.5", "123456789012345678901234"]), "1234567 1234.5 1.2345678901234569e23");
}

#[test]
fn a_doubtful_decimal_mark_is_told() {
    let (text, training) = read_as(&["1,234", "5,678"], Options::default());
    assert_eq!(text, "1234 5678");
    assert_says(&notices(&training), &["1,234", "`decimal = comma`"]);
    let (text, training) =
        read_as(&["1,234", "5,678"], Options { decimal: Some(DecimalMark::Comma), ..Options::default() });
    assert_eq!((&*text, &*notices(&training)), ("1.234 5.678", ""));
    assert_eq!(cells(&open("a;b;y\n1.234;0,5;no\n2.500;1,5;yes\n").dataset)[0], ["1234", "2500"]);
}

#[test]
fn digits_among_words_are_categories() {
    let (text, training) = read_as(&["2", "4", "5more", "2", "5more", "4"], Options::default());
    assert_eq!((&*text, &*notices(&training)), ("2 4 5more 2 5more 4", ""));
    assert!(!training.dataset.schema().features[0].is_numeric());
}

#[test]
fn one_typo_among_numbers_is_named() {
    assert_says(&refusal(FRUIT.replace("0.09", "O.09")), &["line 5", "\"sugar\"", "\"O.09\"", "`categorical`"]);
    assert_says(&refusal(FRUIT.replace("0.125", "0.12.5")), &["line 2", "0.12.5"]);
    let roles = Roles { ignore: vec!["sugar".into()], ..Roles::default() };
    assert!(try_read(FRUIT.replace("0.09", "O.09"), &Options::default(), &roles).is_ok());
}

#[test]
fn dates_and_times_are_ordered() {
    let days = ["2024-03-05", "2024/3/5", "5.3.2024", "5 Mar 2024", "March 5th, 2024", "05-Mar-24", "2024年3月5日"];
    assert_eq!(ordered(&days), ["2024-03-05"; 7].join(" "));
    let moments =
        ["2024-03-05T14:30:00Z", "2024-03-05 20:00+05:30", "3/5/2024 2:30 PM", "2024-03-05 09:30:00.000 -0500"];
    assert_eq!(ordered(&moments), ["2024-03-05 14:30:00"; 4].join(" "));
    assert_eq!(ordered(&["9:05", "12:00 am", "23:59:59.5"]), "09:05:00 00:00:00 23:59:59.500");
    assert_eq!(
        read_as(&["1970-01-02", "1969-12-31"], Options::default()).1.dataset.features(),
        [Values::Numbers(vec![864e5, -864e5])]
    );
}

#[test]
fn the_whole_column_settles_day_and_month() {
    assert_eq!(ordered(&["01/02/2024", "25/02/2024"]), "2024-02-01 2024-02-25");
    assert_eq!(ordered(&["01/02/2024", "02/25/2024"]), "2024-01-02 2024-02-25");
    assert_says(
        &notices(&read_as(&["01/02/2024", "03/04/2024"], Options::default()).1),
        &["01/02/2024", "`day_order = day-first`"],
    );
    let options = Options { day_order: Some(DayOrder::DayFirst), ..Options::default() };
    assert_eq!(read_as(&["01/02/2024", "03/04/2024"], options).0, "2024-02-01 2024-04-03");
    assert_says(&refusal(table(&["25/02/2024", "02/25/2024", "02/26/2024"])), &["line 2", "`day_order`"]);
}

#[test]
fn case_and_spacing_are_one_value_unless_nothing_else_differs() {
    let (text, training) = read_as(&["New  york", "new york", "Oslo", "new york"], Options::default());
    assert_eq!(text, "new york new york Oslo new york");
    assert_says(&notices(&training), &["New  york", "`case_sensitive`"]);
    assert_eq!(read_as(&["AA", "Aa", "aa", " AA"], Options::default()).0, "AA Aa aa AA");
    assert_eq!(read_as(&["a", "A", "b"], Options { case_sensitive: true, ..Options::default() }).0, "a A b");
}

#[test]
fn values_that_only_look_alike_are_told() {
    for pair in [["north", "north."], ["north", "ｎｏｒｔｈ"]] {
        assert_says(&notices(&read_as(&pair, Options::default()).1), &[pair[0], "two values"]);
    }
}

#[test]
fn a_blank_is_judged_in_its_column() {
    for mark in [".", "..", "None", "(空)", "[c]", "*", "n.a."] {
        assert_eq!(ordered(&["1", mark, "2", mark, "3"]), "1 ? 2 ? 3");
    }
    assert_eq!(ordered(&["20", "refused", "35", "41", "refused", "18", "60"]), "20 ? 35 41 ? 18 60");
    assert_eq!(ordered(&["2024-01-02", ".", "2024-01-05"]), "2024-01-02 ? 2024-01-05");
    let read = |column: &[&str]| read_as(column, Options::default()).0;
    assert_eq!(read(&["EU", "NA", "APAC", "N/A"]), "EU NA APAC ?");
    assert_eq!(read(&["YES", "NA", "NO", "None"]), "YES ? NO ?");
    assert_eq!(read(&["mild", "NA", "None", "(空)"]), "mild ? None ?");
    assert_eq!(read(&["1", "X", "2", "X"]), "1 X 2 X");
}

#[test]
fn the_user_says_which_words_are_blanks() {
    let words = |words: &[&str]| words.iter().map(|word| word.to_string()).collect();
    let kept = Options { value_words: words(&["NA", "-", "None"]), ..Options::default() };
    assert_eq!(read_as(&["x", "NA", "-", "?"], kept.clone()).0, "x NA - ?");
    assert_eq!(read_as(&["1", "None", "2", "None"], kept).0, "1 None 2 None");
    assert_eq!(
        read_as(&["EU", "NA", "APAC"], Options { blank_words: words(&["NA"]), ..Options::default() }).0,
        "EU ? APAC"
    );
}

#[test]
fn dates_may_have_a_short_year_first_or_no_separators() {
    let (text, training) = read_as(&["23/01/03", "23/05/15", "24/09/27"], Options::default());
    assert_eq!(text, "2023-01-03 2023-05-15 2024-09-27");
    assert_says(&notices(&training), &["year first", "`day_order = day-first`"]);
    assert_eq!(ordered(&["23/01/24", "05/02/24"]), "2024-01-23 2024-02-05");
    assert_eq!(ordered(&["99/01/03", "98/12/31"]), "1999-01-03 1998-12-31");
    assert_eq!(ordered(&["20140101T000000", "20140202T093000Z"]), "2014-01-01 00:00:00 2014-02-02 09:30:00");
    assert_eq!(ordered(&["01:34:00.00000000000154875", "10:59:59.99999999"]), "01:34:00 11:00:00");
}
