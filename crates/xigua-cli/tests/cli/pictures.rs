//! The flags that say what a picture shows.

use crate::scratch::Scratch;

#[test]
fn a_boundary_has_the_rows_when_a_table_is_read_and_only_the_regions_of_a_saved_model() {
    let scratch = Scratch::new();
    scratch.write("t.csv", "a,b,c,y\n1,5,p,no\n2,1,q,no\n3,6,p,yes\n4,1,p,no\n4,5,q,yes\n");
    let count = |file: &str, class: &str| scratch.read(file).matches(&format!("class=\"{class}\"")).count();
    scratch.ok("train t.csv -a id3 --boundary --title Plums -o train.svg -o model.json");
    scratch.ok("explain t.csv -a id3 --boundary b,a -o explain.svg");
    scratch.ok("show model.json --boundary a,b -o show.svg");
    let counts = ["train.svg", "explain.svg", "show.svg"].map(|file| [count(file, "row"), count(file, "region")]);
    assert_eq!(counts, [[5, 3], [5, 3], [0, 3]]);
    assert!(scratch.read("train.svg").contains("<title>Plums</title>"));

    scratch.fails("show model.json --boundary a,c -o bad.svg", 1, r#""c" is not one; choose from "a", "b""#);
    scratch.fails("show model.json --boundary", 2, "--boundary is for pictures");
}
