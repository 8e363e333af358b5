//! Tables whose columns line up in a terminal, Chinese included.

use std::borrow::Cow;
use std::fmt;

use crate::wording::{safe, width};

/// How the cells of a column are aligned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    /// For words.
    Left,
    /// For numbers.
    Right,
}

/// Headings and rows of cells. Cells are made [`safe`].
///
/// ```
/// use xigua_render::text::{Align, Table};
///
/// let mut table = Table::new([("feature", Align::Left), ("gain", Align::Right)]);
/// table.push(["纹理", "0.381"]);
/// assert_eq!(table.to_string(), "feature   gain\n纹理     0.381\n");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table {
    pub(crate) aligns: Vec<Align>,
    /// The headings, and then the rows.
    pub(crate) lines: Vec<Vec<String>>,
}

impl Table {
    /// A wider cell overflows its column, so that it does not widen every row.
    const MAX_COLUMN_WIDTH: usize = 100;

    /// A table with these headings and no rows.
    pub fn new(columns: impl IntoIterator<Item = (impl Into<String>, Align)>) -> Self {
        let (headings, aligns): (Vec<_>, _) = columns.into_iter().unzip();
        let mut table = Self { aligns, lines: Vec::new() };
        table.push(headings);
        table
    }

    /// Adds a row. Cells that it lacks are empty, and those beyond the last column are dropped.
    pub fn push(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        let made_safe = |cell: String| if let Cow::Owned(spelt) = safe(&cell) { spelt } else { cell };
        let mut cells: Vec<_> = cells.into_iter().map(|cell| made_safe(cell.into())).collect();
        cells.resize(self.aligns.len(), String::new());
        self.lines.push(cells);
    }

    /// The table in GitHub's Markdown.
    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let mut lines: Vec<_> =
            self.lines.iter().map(|cells| line(cells.iter().map(|cell| markdown_text(cell)).collect())).collect();
        let rule = |align: &Align| if *align == Align::Left { "---" } else { "--:" }.to_owned();
        lines.insert(1, line(self.aligns.iter().map(rule).collect()));
        lines.concat()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self.aligns.len();
        let widths: Vec<_> = self.lines.iter().flatten().map(|cell| width(cell)).collect();
        let widest = |column: usize| {
            let widths = widths.iter().copied().skip(column).step_by(columns);
            widths.filter(|&width| width <= Self::MAX_COLUMN_WIDTH).max().unwrap_or(0)
        };
        let widest: Vec<_> = (0..columns).map(widest).collect();
        let (spaces, mut line) = (" ".repeat(Self::MAX_COLUMN_WIDTH), String::new());
        for (row, cells) in self.lines.iter().enumerate() {
            line.clear();
            for (column, (cell, align)) in cells.iter().zip(&self.aligns).enumerate() {
                let padding = &spaces[..widest[column].saturating_sub(widths[row * columns + column])];
                line.extend(if *align == Align::Left { [cell, padding, "  "] } else { [padding, cell, "  "] });
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// Text that Markdown shows as it is, wherever it stands after the start of a line.
pub(crate) fn markdown_text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if "\\`*_[]<>&|$~#".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
