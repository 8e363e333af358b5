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
    assert_is_fruit(FRUIT.replacen("id", "", 1).replace("\n5,", "\n1,").replace("\n6,", "\n2,"));
    assert_is_fruit(each_line(FRUIT, |line| format!("{line},{}", line.len())).replacen(",29", ",__index_level_0__", 1));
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

#[test]
fn aligned_columns_may_hold_spaces() {
    let clean = FRUIT.replace("pale", "pale green").replace("firmness", "to touch");
    let padded = each_line(&clean, |line| line.split(',').map(|cell| format!("{cell:12}")).collect());
    let tabbed = clean.replace("d,", "d\t\t").replace(',', "\t");
    for file in [padded, tabbed] {
        assert_eq!(open(file).dataset.schema().features, open(&clean).dataset.schema().features);
    }
    let trailing = open(clean.replace(',', "\t").replace("no\n", "no\t\n"));
    assert_eq!(trailing.report.separator, Some(xigua_ingest::Separator::TAB));
    let cars = "18.0   8   307.0\t\"big one\"\n15.0   6   350.0\t\"small one\"\n16.5   8   98.0\t\"big one\"\n";
    assert_eq!(cells(&open(cars).dataset)[1], ["8", "6", "8"]);
    assert_says(&refusal(FRUIT.replace("4,pale,", "4,").replace(',', "  ")), &["line 5"]);
}

#[test]
fn rows_that_stand_in_one_column_are_split() {
    let wraps: [fn(&str) -> String; 4] = [
        |line| format!("\"{line}\""),
        |line| format!("\"\"\"{}\"\"\"", line.replace(',', "\"\";\"\"")),
        |line| format!("{line};"),
        |line| format!("{line};;;"),
    ];
    for wrap in wraps {
        assert_says(&notices(&assert_is_fruit(each_line(FRUIT, wrap))), &["one cell"]);
        assert_eq!(cells(&open(each_line(headless(FRUIT), wrap)).dataset), cells(&open(FRUIT).dataset));
        assert_says(&refusal(each_line(&FRUIT.replace("4,pale,", "4,"), wrap)), &["line 5"]);
    }
    let long = format!("{FRUIT}{}", headless(FRUIT).repeat(500));
    assert_eq!(cells(&open(each_line(&long, wraps[0])).dataset), cells(&open(long).dataset));
    assert_says(&refusal("name\nAnn\nBo Wu\nCy\n"), &["one column"]);
}

#[test]
fn totals_are_known_by_their_sums_whatever_their_label() {
    for bottom in [",,,1.884,\n", ",All,,1.884,\n", "合 计,,,2,\n", "\nEntropy,1,,,\nGain,0.3,0.2,0.9,0.1\n"] {
        assert_says(&notices(&assert_is_fruit(format!("{FRUIT}{bottom}"))), &["skipped", "total"]);
    }
    let towns = "town,a,y\nX,1,2.5\nY,2,1.5\nX,4,1\nY,3,2\nX,1,3\n";
    let rows = |last: &str| open(format!("{towns}{last}")).dataset.len();
    assert_eq!([rows("All,11,10"), rows(",11,10"), rows("Z,11,9"), rows("X,11,10")], [5, 5, 6, 6]);
}

#[test]
fn rows_of_types_and_roles_belong_to_the_header() {
    assert_is_fruit(FRUIT.replacen('\n', "\nc,d,d,c,d\nmeta,,,,class\n", 1));
    let words = "green,hard,no\nyellow,soft,yes\ngreen,soft,yes\npale,hard,no\n";
    assert_eq!(open(format!("colour,touch,ripe\nd,d,d\n,,class\n{words}")).dataset.len(), 4);
    assert_eq!(open("cap,gill,y\nd,c,s\nd,t,c\nc,c,s\nt,t,c\nd,c,s\n").dataset.len(), 5);
}

#[test]
fn columns_that_a_program_numbered_are_a_header() {
    for header in ["1,2,3,4,kind", "0,1,2,3,0"] {
        let training = open(format!("{header}\n5.1,3.5,1.4,0.2,0\n7.0,3.2,4.7,1.4,1\n4.9,3.1,1.5,0.1,0\n"));
        assert_eq!((training.report.header, training.dataset.len()), (true, 3));
    }
}

#[test]
fn the_roles_that_orange_declares_are_believed() {
    let rows = "no,3,f,p\nyes,1,m,q\nno,2,f,p\nyes,1,f,q\nno,3,m,p\n".replace(',', "\t");
    for header in ["sick,grade,sex,who\nd,3 2 1,d,d\nclass,,,meta\n", "cD#sick,D#grade,sex,mS#who\n"] {
        let training = open(header.replace(',', "\t") + &rows);
        assert_eq!((features(&training), &*training.dataset.schema().target.name), (vec!["grade", "sex"], "sick"));
        assert_eq!(training.dataset.schema().features[0].categories()[0], "3");
    }
}

#[test]
fn a_header_may_be_several_rows() {
    let rows =
        |at: usize| format!("{},{},{},{}\n", 900 + at * 7, 20 + at % 9, ["tea", ""][at % 3 / 2], ["no", "yes"][at % 2]);
    let rows: String = (0..12).map(rows).collect();
    let headers = [
        "id,age,tea,y\nResponse ID,How old are you?,Do you drink tea?,Will you return?\n",
        "id,age,tea,y\nResponse ID,Your age,Tea?,Return?\n{_recordId},{QID1},{QID2},{QID3}\n",
        "id,age,tea,y\n,Open-Ended Response,Response,Response\n",
        "id,age,,y\n,1,tea,Response\n",
        "id,age,tea,y\n,Open-Ended Response,,Response\n",
        "Survey,,,\nrun by,the desk,in,\nplease,,,do not sort\nid,age,tea,y\n",
    ];
    for header in headers {
        let training = open(format!("{header}{rows}"));
        assert_eq!((training.dataset.len(), features(&training)), (12, vec!["age", "tea"]), "{header}");
    }
}

#[test]
fn a_header_may_leave_a_first_column_of_words_unnamed() {
    let training = open("width,y\nbrick,0.5,1\nsky,1.5,0\nbrick,2.5,0\n");
    assert_eq!(features(&training), ["c1", "width"]);
    assert_says(&notices(&training), &["one name fewer"]);
    assert_says(&refusal("kind,width\nbrick,0,5\nsky,1,5\nbrick,2,5\n"), &["line 2", "3 cells"]);
}

#[test]
fn a_repeated_name_is_told_apart_by_the_other_row_of_the_header() {
    let rows = "5,1.5,2,no\n3,2.5,8,yes\n4,1.5,6,no\n9,0.5,7,yes\n";
    assert_eq!(
        features(&open(format!("size,size,age,y\ntop,base,days,ripe\n{rows}"))),
        ["size top", "size base", "age"]
    );
    assert_eq!(features(&open(format!("May,,June,\nsize,age,size,y\n{rows}"))), ["May size", "age", "June size"]);
}
