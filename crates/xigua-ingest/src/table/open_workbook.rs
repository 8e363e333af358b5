//! Choosing the sheet of a workbook that holds the table.

use super::open::Opener;
use super::{Table, names};
use crate::bytes::Input;
use crate::cells::workbook::Workbook;
use crate::{Format, Notice, Problem, limits};

const MOST_SHEETS: usize = 20;
/// A sheet of no more rows may be a cover, and gives way to a later one that is this many times larger.
const COVER_ROWS: usize = 3;
const MUCH_LARGER: usize = 4;

impl Opener<'_> {
    /// The sheet that was named, or else the first that holds a table.
    pub fn workbook(self, input: &Input, format: Format) -> Result<Table, Problem> {
        let mut book = Workbook::open(input, format)?;
        let names: Vec<String> = book.sheets.iter().map(|(name, _)| name.clone()).collect();
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by_key(|&index| book.sheets[index].1);
        if let Some(name) = &self.options.sheet {
            let index = names::Index::new(&names).find_or_count(name);
            order = vec![index.ok_or_else(|| Problem::UnknownSheet { name: name.clone(), sheets: names.clone() })?];
        }
        let (index, mut table) = self.first_table(&mut book, &order, format, limits::cells(input.size))?;
        let others = order.iter().filter(|&&other| other != index && book.may_hold_cells(other));
        let others: Vec<String> = others.map(|&other| names[other].clone()).collect();
        if !others.is_empty() {
            table.notices.insert(0, Notice::OtherSheets { used: names[index].clone(), others });
        }
        Ok(Table { sheet: Some(names[index].clone()), ..table })
    }

    fn first_table(
        self,
        book: &mut Workbook,
        order: &[usize],
        format: Format,
        most_cells: usize,
    ) -> Result<(usize, Table), Problem> {
        let size = |table: &Table| table.expected_rows * (table.width() - 1);
        let mut best: Result<(usize, Table), Problem> = Err(Problem::Empty);
        for &index in order.iter().take(MOST_SHEETS) {
            match self.lay_out(format, book.grid(index)?, true, most_cells) {
                Err(empty @ (Problem::Empty | Problem::EmptyRange(_))) => best = best.or(Err(empty)),
                Err(problem) => return Err(problem),
                Ok((table, _)) if best.as_ref().is_ok_and(|(_, best)| size(best) * MUCH_LARGER >= size(&table)) => {}
                Ok((table, _)) if self.may_be_cover(&table) => best = Ok((index, table)),
                Ok((table, _)) => return Ok((index, table)),
            }
        }
        best
    }

    fn may_be_cover(self, table: &Table) -> bool {
        let is_for_model = table.expected_rows > 0 && table.names.iter().any(|name| self.is_known(name));
        !is_for_model && (table.width() == 1 || table.expected_rows <= COVER_ROWS)
    }
}
