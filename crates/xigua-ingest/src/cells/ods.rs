//! The cells of an OpenDocument spreadsheet.
//!
//! calamine lays all sheets of these out in full as it opens them, so that one far or repeated cell in a tiny file
//! takes gigabytes. Here they go one at a time into a [`Sheet`], which keeps to the limits.

use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};
use xigua_core::Notation;

use super::Cell;
use super::grid::Sheet;
use crate::bytes::Input;
use crate::literal::datetime;
use crate::{Format, Problem};

/// The names of the sheets.
pub fn sheet_names(input: &Input) -> Result<Vec<String>, Problem> {
    let mut names = Vec::new();
    walk(input, |event| {
        if let Event::Start(tag) = event
            && tag.name().as_ref() == "table:table"
        {
            names.push(attribute(tag, "table:name").unwrap_or_default());
        }
        Ok(true)
    })?;
    Ok(names)
}

/// Puts the cells of the sheet at `index` into `sheet`.
pub fn read(input: &Input, index: usize, sheet: &mut Sheet) -> Result<(), Problem> {
    let (mut sheets_begun, mut cursor) = (0, Cursor::default());
    walk(input, |event| {
        match event {
            Event::Start(tag) if tag.name().as_ref() == "table:table" => sheets_begun += 1,
            _ if sheets_begun <= index => {}
            Event::End(tag) if tag.name().as_ref() == "table:table" => return Ok(false),
            _ => cursor.step(event, sheet)?,
        }
        Ok(true)
    })
}

/// Shows `visit` the events of the content for as long as it returns true.
fn walk(input: &Input, mut visit: impl FnMut(&Event) -> Result<bool, Problem>) -> Result<(), Problem> {
    let mut archive = zip::ZipArchive::new(BufReader::new(input.clone())).map_err(damaged)?;
    let mut manifest = String::new();
    if let Ok(part) = archive.by_name("META-INF/manifest.xml") {
        part.take(1 << 20).read_to_string(&mut manifest).map_err(damaged)?;
    }
    if manifest.contains("encryption-data") {
        return Err(Problem::Encrypted);
    }
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml").map_err(damaged)?));
    xml.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    loop {
        let event = xml.read_event_into(&mut buffer).map_err(damaged)?;
        if event == Event::Eof || !visit(&event)? {
            return Ok(());
        }
        buffer.clear();
    }
}

fn damaged(error: impl ToString) -> Problem {
    Problem::damaged(Format::Ods, error)
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    Some(quick_xml::escape::unescape(&attribute.value).ok()?.into_owned())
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
    is_in_comment: bool,
}

impl Cursor {
    fn step(&mut self, event: &Event, sheet: &mut Sheet) -> Result<(), Problem> {
        match event {
            Event::End(tag) if tag.name().as_ref() == "office:annotation" => self.is_in_comment = false,
            _ if self.is_in_comment => {}
            Event::Start(tag) => self.start(tag),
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

    fn start(&mut self, tag: &BytesStart) {
        match tag.name().as_ref() {
            "table:table-row" => (self.column, self.rows) = (0, count(tag, "table:number-rows-repeated")),
            "table:table-cell" | "table:covered-table-cell" => {
                self.columns = count(tag, "table:number-columns-repeated");
                self.span = count(tag, "table:number-rows-spanned");
                self.value = value(tag);
                self.text.clear();
            }
            "office:annotation" => self.is_in_comment = true,
            "text:p" => {
                self.is_in_paragraph = true;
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
        let cell = self.value.unwrap_or(Cell::Text(&self.text));
        if cell != Cell::EMPTY && !columns.is_empty() {
            for row in self.row..self.row.saturating_add(self.rows.max(self.span)) {
                columns.clone().try_for_each(|column| sheet.put(row, column, cell))?;
            }
        }
        Ok(())
    }
}

/// The value of a cell that is not text.
fn value(tag: &BytesStart) -> Option<Cell<'static>> {
    let moment = |text: &str| datetime::parse(text)?.under(xigua_core::spelling::DayOrder::DayFirst);
    if attribute(tag, "calcext:value-type").is_some_and(|kind| kind == "error") {
        return Some(Cell::Text("#N/A"));
    }
    match attribute(tag, "office:value-type")?.as_str() {
        "float" | "percentage" | "currency" => attribute(tag, "office:value")?.parse().ok().map(Cell::Number),
        "boolean" => Some(Cell::Flag(attribute(tag, "office:boolean-value")? == "true")),
        "date" => moment(&attribute(tag, "office:date-value")?).map(|at| Cell::Moment(at, datetime::notation(at))),
        "time" => {
            let clock = attribute(tag, "office:time-value")?.replace(['H', 'M'], ":").replace(['P', 'T', 'S'], "");
            moment(&clock).map(|at| Cell::Moment(at, Notation::Time))
        }
        _ => None,
    }
}
