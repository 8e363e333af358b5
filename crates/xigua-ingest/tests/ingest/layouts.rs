//! Encodings, separators, titles, headers and notes.

use super::*;

#[test]
fn a_clean_file_is_read_as_it_stands() {
    let training = open(FRUIT);
    assert_eq!(features(&training), ["colour", "firmness", "sugar"]);
    assert_eq!(cells(&training.dataset)[2], ["0.125", "0.46", "0.376", "0.09", "0.318", "0.042", "0.103", "0.37"]);
    assert_eq!(training.dataset.schema().classes(), ["no", "yes"]);
    assert_eq!(training.row_names().unwrap()[7], "8");
    assert_eq!(training.report.notices.len(), 1);
}

#[test]
fn encodings_are_detected() {
    let text = "天气,温度,出门\n晴朗,炎热,不去\n下雨,凉爽,不去\n晴朗,凉爽,出去\n多云,炎热,出去\n下雨,炎热,不去\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [encoding_rs::GBK.encode(text).0.into_owned(), format!("\u{feff}{text}").into_bytes(), utf16] {
        assert_eq!(open(bytes).dataset.schema(), open(text).dataset.schema());
    }
    let options = Options { encoding: "koi8-r".parse().ok(), ..Options::default() };
    let russian = encoding_rs::KOI8_R.encode("x,y\n1.5,да\n2.5,нет\n").0;
    assert_eq!(try_read(russian, &options, &Roles::default()).unwrap().dataset.schema().classes(), ["да", "нет"]);
}

#[test]
fn any_line_end_will_do() {
    for end in ["\r\n", "\r", "\r\r\n", "\n\n", " \n"] {
        assert_is_fruit(FRUIT.replace('\n', end));
    }
    assert_is_fruit(FRUIT.trim_end());
}

#[test]
fn any_separator_will_do() {
    for separator in ["\t", ";", "|", "，", " ", "   ", ", ", " , ", ",\t", " | ", "\u{3000}"] {
        assert_is_fruit(FRUIT.replace(',', separator));
    }
    for separator in [";", "\t", " "] {
        let text = FRUIT.replace(',', separator).replace('.', ",");
        assert_is_fruit(&text);
        assert_eq!(cells(&open(headless(&text)).dataset), cells(&open(FRUIT).dataset));
    }
    assert_is_fruit(FRUIT.replace(",hard", "，hard"));
    assert_is_fruit(format!("sep=^\n{}", FRUIT.replace(',', "^")));
    assert_is_fruit(each_line(FRUIT, |line| format!("\"{}\"", line.replace(',', "\", \""))));
}

#[test]
fn titles_gaps_and_notes_are_passed_over() {
    let tops =
        ["Fruit survey\n\n", "Fruit,,,,\n,,,,\n", "# by: me\n# on: Monday\n", "Report, May\n", ",Look,,Taste,\n"];
    for top in tops.into_iter().chain(["Farm,North,2024\nCrop,melon\n\n"]) {
        assert_says(&notices(&assert_is_fruit(format!("{top}{FRUIT}"))), &["skipped", "line 1"]);
    }
    for bottom in ["\nSource: our farm, 2024\n", "Measured at noon\n", "Total,,,1.884,\n", ",,,,\n注：自测,,,,\n"] {
        assert_says(&notices(&assert_is_fruit(format!("{FRUIT}{bottom}"))), &["skipped", "note"]);
    }
    assert_is_fruit(FRUIT.replace("\n5,", "\n\n,,,,\n5,") + ",,,,\n,,,,\n");
    assert_is_fruit(FRUIT.replacen('\n', "\n,,,g/ml,\n", 1));
    assert_is_fruit(FRUIT.replace("\n5,", "\nid,colour,firmness,sugar,ripe\n5,"));
}

#[test]
fn a_last_row_that_only_sounds_like_a_total_is_data() {
    assert_eq!(open("grade,size,y\naverage,3,0\ngood,5,1\ngood,4,1\naverage,2,0\n").dataset.len(), 4);
}

#[test]
fn empty_columns_are_passed_over() {
    assert_is_fruit(each_line(FRUIT, |line| format!(",,{line},")));
    assert_is_fruit(each_line(FRUIT, |line| line.replacen(',', ",,", 2)));
    assert_is_fruit(FRUIT.replace("no\n", "no,\n").replace("yes\n", "yes,\n"));
    assert_is_fruit(FRUIT.replacen('\n', ",\n", 1));
    assert_is_fruit(each_line(FRUIT, |line| format!("| {} |", line.replace(',', " | "))).replacen(
        '\n',
        "\n|---|---|---|---|---|\n",
        1,
    ));
}

#[test]
fn index_columns_of_pandas_and_r_are_ids() {
    assert_is_fruit(FRUIT.replacen("id", "", 1));
    assert_is_fruit(FRUIT.replacen("id", "Unnamed: 0", 1).replace("\n3,", "\n30,"));
    assert_is_fruit(FRUIT.replacen("id,", "", 1));
    assert_is_fruit(FRUIT.replacen("id,", "", 1).replace(',', " "));
}

#[test]
fn a_missing_header_is_recognised() {
    let numbered = open(headless(FRUIT));
    assert_eq!((numbered.report.header, features(&numbered)), (false, vec!["c2", "c3", "c4"]));
    let words = "green,hard,no\nyellow,soft,yes\ngreen,soft,yes\npale,hard,no\nyellow,hard,yes\n";
    assert_eq!(open(words).dataset.len(), 5);
    assert_eq!(open(format!("purple,hard,no\n{words}")).dataset.len(), 6);
    assert_eq!(features(&open(format!("colour,hard,ripe\n{words}"))), ["colour", "hard"]);
    assert_eq!(open(format!(",,,0.2,no\n{}", headless(FRUIT))).dataset.len(), 9);
}

#[test]
fn numbers_can_be_names() {
    assert_eq!(features(&open("2022,2023,grew\n5.5,7,yes\n6,4,no\n3,8,yes\n")), ["2022", "2023"]);
    assert_eq!(features(&open("0,1,2\n5.5,7,1\n6,4,0\n3,8,1\n")), ["0", "1"]);
    assert!(!open("0,1,2\n0,4,2\n3,1,1\n").report.header);
    assert_eq!(features(&open("size,10,kind\n5.5,7,a\n6,4,b\n3,8,a\n")), ["size", "10"]);
}

#[test]
fn names_are_made_unique() {
    let training = open("a,a,,\"b\n c\",a_2,y\n5,7,1,2,3,no\n4,8,2,1,1,yes\n9,1,2,1,1,yes\n");
    assert_eq!(features(&training), ["a", "a_3", "c3", "b c", "a_2"]);
}

#[test]
fn quotes_hold_anything_and_stray_ones_are_text() {
    let file = "x,y\n\"a,\n\"\"b\"\"\",no\n5\" disk,yes\n\"Big\" Joe,no\n5\" disk,no\n";
    assert_eq!(cells(&open(file).dataset)[0], ["a,\n\"b\"", "5\" disk", "\"Big\" Joe", "5\" disk"]);
}

#[test]
fn a_range_applies_to_text_too() {
    let options = Options { range: "B1:E5".parse().ok(), ..Options::default() };
    let training = try_read(FRUIT, &options, &Roles::default()).unwrap();
    assert_eq!(cells(&training.dataset)[3], ["no", "yes", "yes", "no"]);
}
