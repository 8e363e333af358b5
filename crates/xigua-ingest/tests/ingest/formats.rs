//! ARFF, Parquet and data frames.

use polars_io::parquet::write::ParquetWriter;
use xigua_ingest::polars::prelude::{Column, DataFrame, DataType};

use super::*;

#[test]
fn arff_keeps_its_declared_types_and_order() {
    let file = "% about\n@RELATION r\n@attribute 'the doors' {4, 2, NA,'5, or more'}\n@attribute size REAL\n\
        @attribute day date \"yyyy-MM-dd\"\n@attribute y{yes,no,maybe}\n\n@DATA\n\
        2, 1.5, 2024-01-02, no % first\n'5, or more',?,\"2024-01-03\",yes\n{0 NA, 2 ?}\n2,3,?,no\n";
    let training = open(file);
    assert_eq!(training.dataset.schema().features[0].categories(), ["4", "2", "NA", "5, or more"]);
    assert_eq!(training.dataset.schema().classes(), ["yes", "no", "maybe"]);
    let wanted = [["2", "5, or more", "NA", "2"], ["1.5", "?", "0", "3"], ["2024-01-02", "2024-01-03", "?", "?"]];
    assert_eq!(cells(&training.dataset)[..3], wanted);
    assert_says(&refusal(file.replace("2,3,?,no", "2,3,no")), &["line 12", "3 cells"]);
    assert_says(&refusal(file.replace("2,3,", "2,x,")), &["line 12", "\"x\""]);
}

pub fn frame() -> DataFrame {
    let columns = vec![
        Column::new("size".into(), [Some(0.697_f32), None, Some(2.0)]),
        Column::new("count".into(), [7_u8, 7, 3]),
        Column::new("day".into(), [1, 2, 0]).cast(&DataType::Date).unwrap(),
        Column::new("sold".into(), [true, false, true]),
        Column::new("y".into(), [1_i64, 0, 1]),
    ];
    DataFrame::new(3, columns).unwrap()
}

pub fn parquet(mut frame: DataFrame) -> Vec<u8> {
    let mut bytes = Vec::new();
    ParquetWriter::new(&mut bytes).finish(&mut frame).unwrap();
    bytes
}

#[test]
fn frames_and_parquet_equal_their_text() {
    let text = open("size,count,day,sold,y\n0.697,7,1970-01-02,TRUE,1\n,7,1970-01-03,FALSE,0\n2,3,1970-01-01,TRUE,1\n");
    let direct = read(&Source::frame(frame()), &Options::default(), &Roles::default()).unwrap();
    for training in [direct, open(parquet(frame()))] {
        assert_eq!(training.dataset.schema(), text.dataset.schema());
        assert_eq!(cells(&training.dataset), cells(&text.dataset));
    }
}

#[test]
fn a_column_of_raw_bytes_is_refused_by_name() {
    let frame = frame().hstack(&[Column::new("blob".into(), [&b"\xff"[..]; 3])]).unwrap();
    assert_says(&refusal(parquet(frame)), &["\"blob\"", "Binary"]);
}

#[test]
fn arff_values_are_matched_to_those_listed_in_any_spelling() {
    let file = "@relation r\n@attribute sky {sunny, rain}\n@attribute y {1, 2}\n@inputs sky\n@outputs y\n@data\n\
        Sunny, 1.0\nrain, 2\nsunny, 2\n\u{1a}";
    let training = open(file);
    assert_eq!(cells(&training.dataset), [["sunny", "rain", "sunny"], ["1", "2", "2"]]);
    assert_says(&notices(&training), &["\"Sunny\" as \"sunny\""]);
}
