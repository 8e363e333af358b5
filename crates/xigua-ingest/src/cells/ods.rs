//! The cells of an OpenDocument spreadsheet.
//!
//! calamine lays all sheets of these out in full as it opens them, so that one far or repeated cell in a tiny file
//! takes gigabytes. Here they go one at a time into a [`Sheet`], which keeps to the limits.

use std::collections::HashSet;

use quick_xml::events::{BytesStart, Event};
use xigua_core::spelling::BLANK_WORDS;

use super::Cell;
use super::grid::Sheet;
use super::xml::{attribute, collect, damaged, walk};
use crate::Problem;
use crate::bytes::Input;
use crate::literal::datetime;

const CONTENT: &str = "content.xml";

/// The names of the sheets, and whether each is hidden, which its style says.
pub fn sheets(input: &Input) -> Result<Vec<(String, bool)>, Problem> {
    if !collect(input, "META-INF/manifest.xml", ["encryption-data"; 2], |_| Some(()))?.is_empty() {
        return Err(Problem::Encrypted);
    }
    let (mut sheets, mut style, mut hidden) = (Vec::new(), None, HashSet::new());
    walk(input, CONTENT, |event| {
        let Event::Start(tag) = event else { return Ok(true) };
        match tag.name().as_ref() {
            "style:style" => style = attribute(tag, "style:name"),
            "style:table-properties" if attribute(tag, "table:display").as_deref() == Some("false") => {
                hidden.extend(style.take())
            }
            "table:table" => {
                let is_hidden = attribute(tag, "table:style-name").is_some_and(|style| hidden.contains(&style));
                sheets.push((attribute(tag, "table:name").unwrap_or_default(), is_hidden));
            }
            _ => {}
        }
        Ok(true)
    })?;
    Ok(sheets)
}

/// Puts the cells of the sheet at `index` into `sheet`.
pub fn read(input: &Input, index: usize, sheet: &mut Sheet) -> Result<(), Problem> {
    let (mut sheets_begun, mut cursor) = (0, Cursor::default());
    walk(input, CONTENT, |event| {
        match event {
            Event::Start(tag) if tag.name().as_ref() == "table:table" => sheets_begun += 1,
            _ if sheets_begun <= index => {}
            Event::End(tag) if tag.name().as_ref() == "table:table" => return Ok(false),
            _ => cursor.step(event, sheet)?,
        }
        Ok(true)
    })
}

fn count(tag: &BytesStart, name: &str) -> u32 {
    attribute(tag, name).and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
}

/// The state of the XML parser: the cell that is being read.
#[derive(Default)]
struct Cursor {
    row: u32,
    column: u32,
    /// How many rows and columns repeat it.
    rows: u32,
    columns: u32,
    /// How many rows it is merged over.
    span: u32,
    value: Option<Cell<'static>>,
    text: String,
    is_in_paragraph: bool,
    is_formula: bool,
    has_paragraph: bool,
    /// How deep the parser is in a comment or a drawing, whose text is not the cell's.
    aside_depth: usize,
}

impl Cursor {
    fn step(&mut self, event: &Event, sheet: &mut Sheet) -> Result<(), Problem> {
        match event {
            Event::Start(tag) if self.aside_depth > 0 || is_aside(tag) => self.aside_depth += 1,
            Event::End(_) if self.aside_depth > 0 => self.aside_depth -= 1,
            _ if self.aside_depth > 0 => {}
            Event::Start(tag) => self.start(tag, sheet),
            Event::End(tag) => match tag.name().as_ref() {
                "text:p" => self.is_in_paragraph = false,
                "table:table-row" => self.row = self.row.saturating_add(self.rows),
                "table:table-cell" | "table:covered-table-cell" => self.put(sheet)?,
                _ => {}
            },
            Event::Text(text) if self.is_in_paragraph => self.text.push_str(&text.xml10_content()),
            Event::GeneralRef(name) if self.is_in_paragraph => {
                let reference = format!("&{};", name.xml10_content());
                self.text.push_str(&quick_xml::escape::unescape(&reference).map_err(damaged)?);
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, tag: &BytesStart, sheet: &mut Sheet) {
        match tag.name().as_ref() {
            "table:table-column" => {
                let columns = self.column..self.column.saturating_add(count(tag, "table:number-columns-repeated"));
                self.column = columns.end;
                let is_hidden = attribute(tag, "table:visibility").is_some_and(|visibility| visibility != "visible");
                sheet.marks.hidden_columns.extend(is_hidden.then_some(columns));
            }
            "table:table-row" => (self.column, self.rows) = (0, count(tag, "table:number-rows-repeated")),
            "table:table-cell" | "table:covered-table-cell" => {
                self.columns = count(tag, "table:number-columns-repeated");
                self.span = count(tag, "table:number-rows-spanned");
                (self.value, self.is_formula) = (value(tag), attribute(tag, "table:formula").is_some());
                self.has_paragraph = false;
                self.text.clear();
            }
            "text:p" => {
                (self.is_in_paragraph, self.has_paragraph) = (true, true);
                self.text.extend((!self.text.is_empty()).then_some('\n'));
            }
            "text:s" => self.text.extend((0..count(tag, "text:c").min(32)).map(|_| ' ')),
            "text:tab" => self.text.push('\t'),
            "text:line-break" => self.text.push('\n'),
            _ => {}
        }
    }

    fn put(&mut self, sheet: &mut Sheet) -> Result<(), Problem> {
        let columns = self.column..self.column.saturating_add(self.columns);
        self.column = columns.end;
        // A formula that failed is saved with the value 0, and its error only as the text that is shown.
        let is_error =
            self.text.starts_with("Err:") || (self.text.starts_with('#') && BLANK_WORDS.contains(&&*self.text));
        let cell =
            if self.is_formula && is_error { Cell::Text("#N/A") } else { self.value.unwrap_or(Cell::Text(&self.text)) };
        if self.is_formula && self.value.is_none() && !self.has_paragraph {
            sheet.marks.uncomputed.push((self.row, columns.start));
        }
        if cell != Cell::EMPTY && !columns.is_empty() {
            for row in self.row..self.row.saturating_add(self.rows.max(self.span)) {
                columns.clone().try_for_each(|column| sheet.put(row, column, cell))?;
            }
        }
        Ok(())
    }
}

fn is_aside(tag: &BytesStart) -> bool {
    tag.name().as_ref() == "office:annotation" || tag.name().as_ref().starts_with("draw:")
}

/// The value of a cell that is not text.
fn value(tag: &BytesStart) -> Option<Cell<'static>> {
    let moment = |text: &str| datetime::parse_iso(text).map(|(at, notation)| Cell::Moment(at, notation));
    if attribute(tag, "calcext:value-type").is_some_and(|kind| kind == "error") {
        return Some(Cell::Text("#N/A"));
    }
    match attribute(tag, "office:value-type")?.as_str() {
        "float" | "percentage" | "currency" => attribute(tag, "office:value")?.parse().ok().map(Cell::Number),
        // A formula may have given empty text, which then has no paragraph.
        "string" if attribute(tag, "office:string-value").as_deref() == Some("") => Some(Cell::EMPTY),
        "boolean" => Some(Cell::Flag(attribute(tag, "office:boolean-value")? == "true")),
        "date" => moment(&attribute(tag, "office:date-value")?),
        "time" => {
            let clock = attribute(tag, "office:time-value")?.replace(['H', 'M'], ":").replace(['P', 'T', 'S'], "");
            moment(&clock)
        }
        _ => None,
    }
}
