//! The columns that `predict` adds, and what it makes of a broken feed.

use std::fs::File;
use std::ops::Range;

use calamine::{Data, Reader, open_workbook_auto};
use polars_io::SerReader;
use polars_io::parquet::read::ParquetReader;
use serde_json::{Value, json};

use crate::scratch::Scratch;

/// Loans that go bad when the debt is high, or blank, as a fifth are. `debt` writes that cell.
fn loans(rows: Range<usize>, debt: impl Fn(usize) -> String) -> String {
    let row = |row: usize| {
        let (amount, is_blank) = (row * 37 % 101, row.is_multiple_of(5));
        let (cell, region) = (if is_blank { String::new() } else { debt(amount) }, ["north", "south"][row / 3 % 2]);
        format!("{cell},{region},{}\n", u8::from(is_blank || amount > 80 || (amount > 50 && region == "south")))
    };
    "debt,region,bad\n".to_owned() + &rows.map(row).collect::<String>()
}

fn as_it_is(debt: usize) -> String {
    debt.to_string()
}

/// A folder with `model.json`, and `old.json`, which like a model of format 1 has no record of its columns.
fn trained() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("loans.csv", loans(0..400, as_it_is));
    scratch.ok("train loans.csv --algorithm cart --prune none -o model.json");
    let mut model: Value = serde_json::from_str(&scratch.read("model.json")).unwrap();
    model["record"].as_object_mut().unwrap().remove("columns").unwrap();
    scratch.write("old.json", model.to_string());
    scratch
}

#[test]
fn an_emptied_or_rescaled_column_is_named() {
    let scratch = trained();
    scratch.write("emptied.csv", loans(400..440, |_| String::new()));
    scratch.write("cents.csv", loans(400..440, |debt| (10_000 + 100 * debt).to_string()));
    for model in ["model.json", "old.json"] {
        for (file, words) in [("emptied.csv", "\"debt\" is blank in 100%"), ("cents.csv", "all values of \"debt\"")] {
            let run = scratch.run(&format!("predict {model} {file}"));
            let warnings: Vec<_> = run.stderr.lines().filter(|line| line.starts_with("warning")).collect();
            assert!(run.code == Some(0) && matches!(warnings[..], [only] if only.contains(words)), "{run:?}");
            for output in ["", "--json", "-o out.csv", "-o out.xlsx", "-o out.parquet"] {
                scratch.fails(&format!("predict {model} {file} --strict {output}"), 1, words);
            }
        }
    }
    assert!(!scratch.names().iter().any(|name| name.starts_with("out")));
    let drift = json!([{ "kind": "missing", "column": "debt", "share": 1.0, "share_in_training": 0.2 }]);
    assert_eq!(scratch.json("predict model.json emptied.csv")["drift"], drift);
}

#[test]
fn ordinary_rows_raise_no_alarm_however_few() {
    let scratch = trained();
    let outlier = "debt,region\n5000,north\n".to_owned();
    for rows in [400..401, 401..402, 400..403, 400..410, 400..5000]
        .map(|rows| loans(rows, as_it_is))
        .into_iter()
        .chain([outlier])
    {
        scratch.write("new.csv", rows);
        for model in ["model.json", "old.json"] {
            let (usual, strict) = (
                scratch.run(&format!("predict {model} new.csv")),
                scratch.ok(&format!("predict {model} new.csv --strict")),
            );
            assert!(!usual.stderr.contains("warning") && usual.stdout == strict, "{usual:?}");
        }
    }
}

#[test]
fn strict_names_the_row_and_column_of_an_unseen_value() {
    let scratch = trained();
    scratch.write("new.csv", "debt,region\n60,north\n60,west\n");
    scratch.fails("predict model.json new.csv --strict", 1, "row 2 has a value of \"region\"");
}

#[test]
fn classes_that_the_model_lacks_are_never_counted_in_silence() {
    let scratch = Scratch::with_model();
    let table = |first: &str| format!("纹理,密度,触感,好瓜\n清晰,0.7,硬滑,{first}\n模糊,0.2,硬滑,0\n");
    scratch.write("recoded.csv", table("1"));
    scratch.write("mixed.csv", table("是"));
    for verb in ["segments", "evaluate"] {
        scratch.fails(&format!("{verb} model.json recoded.csv"), 1, "no row has one of the model's classes");
        let warned = scratch.feed(&format!("{verb} model.json mixed.csv"), "").stderr;
        assert!(warned.contains("in 1 row, \"好瓜\" is none of the model's classes"), "{warned}");
    }
}

#[test]
fn the_node_is_the_leaf_or_the_one_with_most_of_a_spread_row() {
    let scratch = Scratch::with_model();
    scratch.write("new.csv", "纹理,密度,触感\n清晰,0.2,硬滑\n,0.7,硬滑\n花纹,0.7,硬滑\n");
    let scored = scratch.json("predict model.json new.csv --leaf");
    assert_eq!([0, 1, 2].map(|row| scored["predictions"][row]["node"].as_u64()), [2, 3, 0].map(Some));
    let header = scratch.ok("predict model.json new.csv --why --leaf --proba");
    assert!(header.starts_with("纹理,密度,触感,prediction,p_否,p_是,node,why\n"), "{header}");
    let sql = scratch.ok("show model.json --format sql --proba --leaf");
    assert!(sql.contains(r#"SELECT "prediction", "p_否", "p_是", "node""#), "{sql}");
    scratch.fails("show model.json --leaf", 2, "--format sql");
}

#[test]
fn the_order_of_probabilities_does_not_follow_that_of_the_rows() {
    let scratch = Scratch::new();
    for rows in ["1,b\n2,c\n3,a\n", "3,a\n2,c\n1,b\n"] {
        scratch.write("rows.csv", format!("x,y\n{rows}"));
        scratch.ok("train rows.csv --algorithm id3 --features x -o model.json");
        assert!(scratch.ok("predict model.json rows.csv --proba").starts_with("x,y,prediction,p_a,p_b,p_c\n"));
    }
}

#[test]
fn classes_that_are_numbers_come_back_as_numbers() {
    let scratch = trained();
    scratch.ok("predict model.json loans.csv -o scored.parquet");
    let frame = ParquetReader::new(File::open(scratch.path("scored.parquet")).unwrap()).finish().unwrap();
    assert_eq!(frame["prediction"].i64().unwrap().to_vec(), frame["bad"].i64().unwrap().to_vec());
    scratch.ok("predict model.json loans.csv -o scored.xlsx");
    let sheet = open_workbook_auto(scratch.path("scored.xlsx")).unwrap().worksheet_range_at(0).unwrap().unwrap();
    assert_eq!(sheet[1][2..], [Data::Float(1.0), Data::Float(1.0)]);
    assert_eq!(scratch.json("predict model.json loans.csv")["predictions"][0]["prediction"], "1");
}

#[cfg(unix)]
#[test]
fn a_workbook_blames_the_temporary_folder_when_that_fails() {
    let scratch = trained();
    let mut command = scratch.command("predict model.json loans.csv -o scored.xlsx");
    let stderr = String::from_utf8(command.env("TMPDIR", scratch.path("gone")).output().unwrap().stderr).unwrap();
    assert!(stderr.contains("temporary folder") && stderr.contains("gone") && !stderr.contains("scored"), "{stderr}");
}

#[test]
fn ask_offers_something_else_where_a_branch_takes_it() {
    let scratch = Scratch::new();
    scratch.write("rows.csv", "region,y\nnorth,a\nsouth,b\nnorth,a\nsouth,b\n");
    scratch.ok("train rows.csv --algorithm cart --prune none -o model.json");
    assert_eq!(scratch.feed("ask model.json", "*\n").code, Some(1));
    scratch.write("model.json", scratch.read("model.json").replace(r#"["south"]}"#, r#"["south"],"others":true}"#));
    let run = scratch.feed("ask model.json", "west\n*\n");
    assert!(run.stderr.matches("[*] something else").count() == 2 && run.stdout.starts_with("y: b"), "{run:?}");
    assert!(run.stdout.contains("region not in {north}"), "{run:?}");
}
