//! Files that must be refused, with the place and the cause.

use super::*;

#[test]
fn ragged_rows_are_named() {
    assert_says(&refusal(FRUIT.replace("4,pale,", "4,")), &["line 5", "4 cells", "5 columns"]);
    assert_says(&refusal(FRUIT.replace("0.09", "0,09")), &["line 5", "6 cells"]);
    assert_says(&refusal(FRUIT.replace('.', ",")), &["line 2", "6 cells"]);
    assert_says(&refusal(FRUIT.replace("1,green,", "1,")), &["line 2"]);
    assert_says(&refusal(FRUIT.replace(",soft,0.37,yes", "")), &["line 9", "2 cells"]);
    assert_says(&refusal(FRUIT.replace("2,yellow", "2,\"yel\nlow\"").replace("4,pale,", "4,")), &["line 6"]);
}

#[test]
fn an_unclosed_quote_is_named() {
    assert_says(&refusal(FRUIT.replace("3,green", "3,\"green")), &["line 4", "quote"]);
    assert_says(&refusal(FRUIT.replace("green", "\"green")), &["line 2", "quote"]);
    assert_says(&refusal(format!("\"{FRUIT}")), &["line 1", "quote"]);
}

#[test]
fn two_tables_are_not_one() {
    assert_says(&refusal(each_line(FRUIT, |line| format!("{line},,{line}"))), &["two tables", "`range = A1:E9`"]);
    assert_says(
        &refusal(format!("{FRUIT}\nfarm,acres,hands,year,crop\na,1,2,2020,x\nb,2,3,2021,x\n")),
        &["two tables"],
    );
}

#[test]
fn what_is_no_table_is_called_by_its_name() {
    assert_says(&refusal(""), &["no rows"]);
    assert_says(&refusal("\n ,,\n"), &["no rows"]);
    assert_says(&refusal("a,b,c\n"), &["header", "no rows"]);
    assert_says(&refusal("a\n1\n2\n"), &["one column", "`separator`"]);
    assert_says(&refusal("a,b\n1,\n2,?\n"), &["\"b\"", "`target`"]);
    assert_says(&refusal(b"\x28\xb5\x2f\xfd"), &["unpacked"]);
    assert_says(&refusal("{\"nodes\": []}"), &["JSON"]);
    assert_says(&refusal("+1 1:0.5 2:3 4:1\n-1 1:0.2 2:1 3:7\n"), &["LIBSVM"]);
    assert_says(&refusal(b"PK\x03\x04 and no more"), &["damaged"]);
    assert_says(&refusal(b"PAR1\x15\x04 and no more"), &["damaged"]);
    let mut random = fastrand::Rng::with_seed(1);
    assert_says(&refusal((0..5000).map(|_| random.u8(..)).collect::<Vec<_>>()), &["binary"]);
}

#[test]
fn a_missing_file_is_named() {
    let error = read(&Source::path("no-such.csv"), &Options::default(), &Roles::default()).unwrap_err();
    assert_says(&error.to_string(), &["no-such.csv", "no such file"]);
}
