//! The hidden columns of XLSX and XLS sheets, which calamine does not give.

use std::io::{BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

use quick_xml::events::BytesStart;

use super::xml::{self, attribute};
use crate::Problem;
use crate::bytes::Input;

/// The sheet's part is looked up by its name, and read as far as its cells.
pub fn in_xlsx(input: &Input, sheet: &str) -> Result<Vec<Range<u32>>, Problem> {
    let find = |part, element, (key, value), wanted| {
        let pick = |tag: &BytesStart| attribute(tag, wanted).filter(|_| attribute(tag, key).as_deref() == Some(value));
        xml::collect(input, part, [element, ""], pick).map(|mut found| found.pop().unwrap_or_default())
    };
    let id = find("xl/workbook.xml", "sheet", ("name", sheet), "r:id")?;
    let path = find("xl/_rels/workbook.xml.rels", "Relationship", ("Id", &id), "Target")?;
    let path = path.strip_prefix('/').map_or_else(|| format!("xl/{path}"), String::from);
    xml::collect(input, &path, ["col", "sheetData"], |tag| {
        let number = |name| attribute(tag, name)?.parse::<u32>().ok();
        matches!(attribute(tag, "hidden")?.as_str(), "1" | "true")
            .then_some(number("min")?.checked_sub(1)?..number("max")?)
    })
}

/// The columns of the worksheet at `index`; none if its records cannot be followed.
pub fn in_xls(input: &Input, index: usize) -> Option<Vec<Range<u32>>> {
    // The numbers of the records BoundSheet8, ColInfo and EOF in [MS-XLS].
    const SHEET: u16 = 0x85;
    const COLUMNS: u16 = 0x7d;
    const END: u16 = 0x0a;
    let mut file = cfb::CompoundFile::open(input.clone()).ok()?;
    let mut stream = BufReader::new(file.open_stream("/Workbook").or_else(|_| file.open_stream("/Book")).ok()?);
    let mut records = |start: u32, wanted| {
        let (mut found, mut head) = (Vec::new(), [0; 4]);
        stream.seek(SeekFrom::Start(start.into())).ok()?;
        loop {
            stream.read_exact(&mut head).ok()?;
            let mut body = vec![0; word(&head, 2)?.into()];
            stream.read_exact(&mut body).ok()?;
            match word(&head, 0)? {
                END => return Some(found),
                kind => found.extend((kind == wanted).then_some(body)),
            }
        }
    };
    let is_worksheet = |sheet: &Vec<u8>| sheet.get(5) == Some(&0);
    let sheet = records(0, SHEET)?.into_iter().filter(is_worksheet).nth(index)?;
    let hidden =
        |info: &Vec<u8>| (word(info, 8)? & 1 == 1).then_some(word(info, 0)?.into()..u32::from(word(info, 2)?) + 1);
    Some(records(u32::from_le_bytes(*sheet.first_chunk()?), COLUMNS)?.iter().filter_map(hidden).collect())
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}
