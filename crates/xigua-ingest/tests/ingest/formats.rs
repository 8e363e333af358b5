//! ARFF, Parquet and data frames.

use polars_io::parquet::write::ParquetWriter;
use xigua_ingest::polars::prelude::{Column, DataFrame, DataType, FrozenCategories};
use xigua_ingest::{Batches, Output, Writer};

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
fn a_column_of_raw_bytes_is_left_out_unless_it_is_asked_for() {
    let frame = frame().hstack(&[Column::new("blob".into(), [&b"\xff"[..]; 3])]).unwrap();
    for source in [source(parquet(frame.clone())), Source::frame(frame)] {
        let read = |roles| read(&source, &Options::default(), &roles);
        assert_says(&notices(&read(Roles::default()).unwrap()), &["left out \"blob\""]);
        let asked = read(Roles { features: Some(vec!["blob".into()]), ..Roles::default() });
        assert_says(&asked.unwrap_err().to_string(), &["\"blob\"", "cannot use"]);
    }
}

#[test]
fn the_index_and_the_order_that_pandas_declares_are_believed() {
    let training = open(include_bytes!("../fixtures/pandas.parquet"));
    assert_eq!(cells(&training.dataset), [["large", "small", "large", "medium"], ["no", "yes", "yes", "no"]]);
    assert_eq!(training.dataset.schema().features[0].categories(), ["small", "medium", "large", "huge"]);
    assert_eq!(training.report.ordered, ["size"]);
}

#[test]
fn an_enum_keeps_its_order() {
    let levels = DataType::from_frozen_categories(FrozenCategories::new(["low", "high"]).unwrap());
    let risk = Column::new("risk".into(), ["high", "low", "high"]).cast(&levels).unwrap();
    let frame = DataFrame::new(3, vec![risk, Column::new("y".into(), [1, 0, 0])]).unwrap();
    for source in [source(parquet(frame.clone())), Source::frame(frame)] {
        let training = read(&source, &Options::default(), &Roles::default()).unwrap();
        assert_eq!(training.dataset.schema().features[0].categories(), ["low", "high"]);
        assert_eq!(training.report.ordered, ["risk"]);
    }
}

#[test]
fn every_parquet_type_comes_back_as_it_was() {
    let file = include_bytes!("../fixtures/types.parquet");
    let training = open(file);
    assert_eq!(
        (features(&training), &*training.dataset.schema().target.name),
        (vec!["founded", "opens", "closes"], "sold")
    );
    let mut batches = Batches::open(&source(file), &Options::default(), training.dataset.schema(), None).unwrap();
    let mut csv = Vec::new();
    let mut writer = Writer::new(&mut csv, Output::Csv, &batches, &[]).unwrap();
    writer.write(&batches.next_batch().unwrap().unwrap(), &[]).unwrap();
    writer.finish().unwrap();
    let wanted = [
        "12345678901234567890,1500-03-01 12:00:00,09:05:00,17:30:00,\"[\"\"a\"\",\"\"b\"\"]\",\"{\"\"x\"\":1}\",no,90000ms",
        "12345678901234567891,2024-01-02 03:04:05.678901,,18:00:00,[],,yes,",
    ];
    assert_eq!(String::from_utf8(csv).unwrap().lines().skip(1).collect::<Vec<_>>(), wanted);
}

#[test]
fn arff_dates_follow_their_format_and_comments_start_anywhere() {
    let file = "@relation r\n@attribute a date 'yy-MM-dd'\n@attribute b date \"dd MMM yyyy 'at' hh:mm a\"\n\
        @attribute bag relational\n@attribute inner numeric\n@end bag\n@attribute y {p,q}\n@data\n\
        21-12-25,'03 Feb 2024 at 01:30 PM','1',p\t% one, two\n01-02-03,?,'2',q%x\n";
    let wanted = [["2021-12-25", "2001-02-03"], ["2024-02-03 13:30:00", "?"], ["p", "q"]];
    assert_eq!(cells(&open(file).dataset), wanted);
}

#[test]
fn arff_values_are_matched_to_those_listed_in_any_spelling() {
    let file = "@relation r\n@attribute sky {sunny, rain}\n@attribute y {1, 2}\n@inputs sky\n@outputs y\n@data\n\
        Sunny, 1.0\nrain, 2\nsunny, 2\n\u{1a}";
    let training = open(file);
    assert_eq!(cells(&training.dataset), [["sunny", "rain", "sunny"], ["1", "2", "2"]]);
    assert_says(&notices(&training), &["\"Sunny\" as \"sunny\""]);
}
