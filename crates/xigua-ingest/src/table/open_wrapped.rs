//! Opening a table whose whole rows stand in one column, as Excel leaves a file whose separator it did not expect.

use super::open::Opener;
use super::{Scan, Table};
use crate::bytes::Input;
use crate::cells::find_separator;
use crate::{Encoding, Notice, Options, Place, Problem, limits};

impl Opener<'_> {
    /// The table inside the only column of `outer`, or else `outer` itself.
    pub fn unwrapped(self, outer: Table) -> Result<Table, Problem> {
        if !self.is_wrapper(&outer) {
            return Ok(outer);
        }
        let (text, mut notices) = lines(&outer)?;
        let options = Options { range: None, encoding: Some(Encoding::UTF_8), ..self.options.clone() };
        let mut inner = Opener { options: &options, ..self }.text(&Input::memory(text.into_bytes()))?;
        notices.push(Notice::Unwrapped);
        inner.notices.splice(..0, outer.notices.into_iter().chain(notices));
        Ok(Table { encoding: outer.encoding, sheet: outer.sheet, range: outer.range, ..inner })
    }

    fn is_wrapper(self, outer: &Table) -> bool {
        let is_empty = |column| outer.header.is_none() && outer.sample.column(column).all(|cell| cell.is_empty());
        if !outer.format.is_laid_out() || !(1..outer.width()).all(is_empty) {
            return false;
        }
        let cells = outer.sample.column(0).take(20).map(|cell| cell.text().into_owned());
        let start: Vec<String> = outer.header.iter().flatten().cloned().chain(cells).collect();
        let separator = find_separator(&start.join("\n"));
        let is_mark = |letter| separator.is(letter);
        // A file for a model may well have just one column, so its header must show that it has more.
        let has_names = |first: &String| {
            !self.is_known(first) && first.split(is_mark).any(|name| self.is_known(name.trim_matches('"')))
        };
        !separator.is_run()
            && start.iter().all(|line| line.contains(is_mark))
            && (self.hint.is_none() || start.first().is_some_and(has_names))
    }
}

/// The cells of the first column as text, each on the line that it came from, and what was skipped on the way.
fn lines(table: &Table) -> Result<(String, Vec<Notice>), Problem> {
    let (mut text, mut last_line) = (table.header.iter().flatten().cloned().collect::<String>(), 1);
    let mut scan = Scan::of_all_text(table);
    while let Some(blocks) = scan.wave(Ok)? {
        for (block, row) in blocks.iter().flat_map(|block| (0..block.len()).map(move |row| (block, row))) {
            let (Place::Line(line) | Place::Row(line) | Place::Cell(line, _)) = block.place(row, 0);
            text.extend((last_line..line).map(|_| '\n'));
            text.push_str(&block.get(row, 0).text());
            last_line = line;
        }
        if text.len() > limits::HELD_TEXT_BYTES {
            return Err(Problem::too_much_text("save each cell in a column of its own"));
        }
    }
    Ok((text, scan.notices()))
}
