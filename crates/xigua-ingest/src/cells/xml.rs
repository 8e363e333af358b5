//! Streaming the XML parts of a workbook.

use std::io::BufReader;

use quick_xml::events::{BytesStart, Event};

use crate::bytes::Input;
use crate::{Format, Problem};

/// Shows `visit` the events of the part, if there is such a part, for as long as it returns true.
pub fn walk(input: &Input, part: &str, mut visit: impl FnMut(&Event) -> Result<bool, Problem>) -> Result<(), Problem> {
    let mut archive = zip::ZipArchive::new(BufReader::new(input.clone())).map_err(damaged)?;
    let Some(part) = archive.index_for_name(part) else { return Ok(()) };
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_index(part).map_err(damaged)?));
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

/// What `pick` makes of each element called `name`, in any namespace, that comes before the first called `end`.
pub fn collect<T>(
    input: &Input,
    part: &str,
    [name, end]: [&str; 2],
    pick: impl Fn(&BytesStart) -> Option<T>,
) -> Result<Vec<T>, Problem> {
    let mut picked = Vec::new();
    walk(input, part, |event| {
        let Event::Start(tag) = event else { return Ok(true) };
        picked.extend((tag.local_name().as_ref() == name).then(|| pick(tag)).flatten());
        Ok(tag.local_name().as_ref() != end)
    })?;
    Ok(picked)
}

pub fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    Some(quick_xml::escape::unescape(&attribute.value).ok()?.into_owned())
}

pub fn damaged(error: impl ToString) -> Problem {
    Problem::damaged(Format::Xlsx, error)
}
