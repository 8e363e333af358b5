//! XLSX, XLS and ODS.

use rust_xlsxwriter::{Format, Workbook, Worksheet};

use super::*;

fn put(sheet: &mut Worksheet, top: u32, left: u16, text: &str) {
    for (line, row) in text.lines().zip(top..) {
        for (cell, column) in line.split(',').zip(left..) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write_number(row, column, number).unwrap(),
                Err(_) => sheet.write_string(row, column, cell).unwrap(),
            };
        }
    }
}

pub fn xlsx(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    fill(book.add_worksheet());
    book.save_to_buffer().unwrap()
}

fn ods(rows: &str) -> Vec<u8> {
    containers::zip(&[(
        "content.xml",
        format!("<doc><table:table table:name=\"S\">{rows}</table:table></doc>").as_bytes(),
    )])
}

#[test]
fn a_table_is_found_among_titles_and_notes() {
    let training = assert_is_fruit(xlsx(|sheet| {
        sheet.merge_range(10, 3, 11, 7, "Fruit", &Format::new()).unwrap();
        put(sheet, 13, 3, FRUIT);
        put(sheet, 23, 3, "Weighed at noon");
        put(sheet, 15, 10, "check this");
    }));
    assert_eq!(training.report.range.unwrap().to_string(), "D14:H22");
    assert_says(&notices(&training), &["Fruit", "noon", "cell K16"]);
}

#[test]
fn the_first_sheet_with_a_table_is_used() {
    let mut book = Workbook::new();
    book.add_worksheet();
    put(book.add_worksheet().set_name("About").unwrap(), 0, 0, "Our survey\nby,us\non,Monday");
    put(book.add_worksheet().set_name("Data").unwrap(), 0, 0, FRUIT);
    put(book.add_worksheet().set_name("More").unwrap(), 0, 0, "a,b\n1.5,no\n2.5,yes");
    let bytes = book.save_to_buffer().unwrap();
    assert_says(&notices(&assert_is_fruit(&bytes)), &["\"Data\"", "\"About\", \"More\""]);
    let sheet =
        |name: &str| try_read(&bytes, &Options { sheet: Some(name.into()), ..Options::default() }, &Roles::default());
    assert_eq!((features(&sheet("more").unwrap()), sheet("4").unwrap().dataset.len()), (vec!["a"], 2));
    assert_says(&sheet("Less").unwrap_err(), &["\"Less\"", "\"Data\""]);
}

#[test]
fn two_tables_need_a_range() {
    for (top, left) in [(0, 7), (3, 6), (12, 0)] {
        let bytes = xlsx(|sheet| {
            put(sheet, 0, 0, FRUIT);
            put(sheet, top, left, FRUIT);
        });
        assert_says(&refusal(&bytes), &["two tables", "`range = A1:E9`"]);
        let options = Options { range: "A1:E9".parse().ok(), ..Options::default() };
        assert_eq!(try_read(&bytes, &options, &Roles::default()).unwrap().dataset.len(), 8);
    }
}

#[test]
fn typed_and_merged_cells_mean_what_they_show() {
    let training = open(xlsx(|sheet| {
        put(sheet, 0, 0, "farm,day,at,size,y\n,,,1.234,1\n,,,7,0\nsouth,,,3,1");
        sheet.merge_range(1, 0, 2, 0, "north", &Format::new()).unwrap();
        sheet.write_string(3, 3, "2,5").unwrap();
        for row in 1..4 {
            sheet.write_number_with_format(row, 1, 45_355 + row, &Format::new().set_num_format("d/m/yy")).unwrap();
            sheet
                .write_number_with_format(row, 2, f64::from(row) / 4.0, &Format::new().set_num_format("h:mm"))
                .unwrap();
        }
    }));
    let wanted = [
        ["north", "north", "south"],
        ["2024-03-05", "2024-03-06", "2024-03-07"],
        ["06:00:00", "12:00:00", "18:00:00"],
        ["1.234", "7", "2.5"],
        ["1", "0", "1"],
    ];
    assert_eq!(cells(&training.dataset), wanted);
    assert_says(&refusal(xlsx(|sheet| put(sheet, 1, 1, &FRUIT.replace("0.09", "O.09")))), &["cell E6", "O.09"]);
}

#[test]
fn files_of_other_programs_are_read() {
    assert_is_fruit(include_bytes!("../fixtures/fruit.xls"));
    assert_is_fruit(include_bytes!("../fixtures/fruit.ods"));
    assert_says(&refusal(include_bytes!("../fixtures/encrypted.xlsx")), &["encrypted"]);
}

#[test]
fn small_files_cannot_ask_for_much() {
    assert_is_fruit(xlsx(|sheet| {
        put(sheet, 0, 0, FRUIT);
        put(sheet, 1_048_575, 16_383, "far");
    }));
    let far_rows = xlsx(|sheet| (0..1000).for_each(|row| put(sheet, row, 16_383, "far")));
    assert_says(&refusal(far_rows), &["cells", "limit"]);
    let repeated = "<table:table-row table:number-rows-repeated=\"1000000\"><table:table-cell \
        table:number-columns-repeated=\"16000\" office:value-type=\"float\" office:value=\"1\"/></table:table-row>";
    assert_says(&refusal(ods(repeated)), &["cells", "limit"]);
    assert_says(&refusal(include_bytes!("../fixtures/inflating.xlsx")), &["unpacked", "limit"]);
}

#[test]
fn a_cut_workbook_is_damaged() {
    let bytes = xlsx(|sheet| put(sheet, 0, 0, FRUIT));
    assert_says(&refusal(&bytes[..bytes.len() / 2]), &["damaged"]);
    assert_says(&refusal(&include_bytes!("../fixtures/fruit.xls")[..1500]), &["damaged"]);
}

#[test]
fn a_description_of_the_columns_is_not_the_data_and_an_error_names_the_other_sheets() {
    let book = |data: &str| {
        let mut book = Workbook::new();
        let about = "name,type,meaning\nid,int,a\ncolour,text,b\nfirmness,text,c\nsugar,real,d\nripe,text,e";
        put(book.add_worksheet().set_name("Columns").unwrap(), 0, 0, about);
        put(book.add_worksheet().set_name("Data").unwrap(), 0, 0, data);
        put(book.add_worksheet().set_name("Old").unwrap().set_hidden(true), 0, 0, &FRUIT.repeat(9));
        book.save_to_buffer().unwrap()
    };
    assert_is_fruit(book(FRUIT));
    assert_says(&refusal(book(&FRUIT.replace("0.09", "O.09"))), &["cell D5", "\"Data\"", "`sheet`", "\"Columns\""]);
}

#[test]
fn a_hidden_column_is_left_out() {
    let training = assert_is_fruit(xlsx(|sheet| {
        put(sheet, 0, 1, &each_line(FRUIT, |line| format!("{line},{}", &line[..2].replace(',', ""))));
        sheet.set_column_hidden(6).unwrap();
    }));
    assert_says(&notices(&training), &["hidden"]);
    assert_says(&notices(&assert_is_fruit(include_bytes!("../fixtures/hidden.xls"))), &["\"helper\": hidden"]);
}

/// A workbook of the columns `x` and `y`, with these `c` elements under `x`.
fn xlsx_with(cells: [&str; 2]) -> Vec<u8> {
    let text = |text| format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>");
    let rows = [[text("x"), text("y")], [cells[0].into(), text("a")], [cells[1].into(), text("b")]];
    let sheet = format!(
        "<worksheet><sheetData>{}</sheetData></worksheet>",
        rows.map(|row| format!("<row>{}</row>", row.concat())).concat()
    );
    let mut whole = zip::ZipArchive::new(std::io::Cursor::new(xlsx(|_| {}))).unwrap();
    let parts = ["_rels/.rels", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"];
    let parts = parts.map(|name| (name, std::io::read_to_string(whole.by_name(name).unwrap()).unwrap()));
    let parts = parts.iter().map(|(name, xml)| (*name, xml.as_bytes()));
    containers::zip(&parts.chain([("xl/worksheets/sheet1.xml", sheet.as_bytes())]).collect::<Vec<_>>())
}

#[test]
fn times_of_strict_workbooks_are_rounded() {
    let book =
        xlsx_with(["<c t=\"d\"><v>01:34:00.00000000000154875</v></c>", "<c t=\"d\"><v>10:59:59.99999999</v></c>"]);
    assert_eq!(cells(&open(book).dataset)[0], ["01:34:00", "11:00:00"]);
}

#[test]
fn a_formula_without_a_saved_value_is_no_blank() {
    assert_says(&refusal(xlsx_with(["<c><v>4</v></c>", "<c><f>A2*2</f><v/></c>"])), &["cell A3", "formula"]);
}

#[test]
fn ods_errors_drawings_and_hidden_parts_are_not_values() {
    let cell = |attributes: &str, text: &str| {
        format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
    };
    let row = |first: String, rest: [&str; 2]| {
        format!("<table:table-row>{first}{}</table:table-row>", rest.map(|text| cell("", text)).concat())
    };
    let failed = cell("table:formula=\"of:=1/0\" office:value-type=\"float\" office:value=\"0\"", "#DIV/0!");
    let drawn =
        cell("", "7</text:p><draw:frame><draw:text-box><text:p>look</text:p></draw:text-box></draw:frame><text:p>");
    let rows = [row(cell("", "x"), ["y", "helper"]), row(failed, ["a", "1"]), row(drawn, ["b", "2"])].concat();
    let content = format!(
        "<doc><style:style style:name=\"off\"><style:table-properties table:display=\"false\"/></style:style>\
         <table:table table:name=\"Old\" table:style-name=\"off\">{}</table:table><table:table table:name=\"New\">\
         <table:table-column table:number-columns-repeated=\"2\"/><table:table-column table:visibility=\"collapse\"/>\
         {rows}</table:table></doc>",
        rows.repeat(3)
    );
    assert_eq!(cells(&open(containers::zip(&[("content.xml", content.as_bytes())])).dataset), [["?", "7"], ["a", "b"]]);
}
