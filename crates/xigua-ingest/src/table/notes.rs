//! The notes and totals under a table.

use xigua_core::spelling::fold;

use super::layout::Layout;
use super::margins::NEAR_ROWS;
use crate::cells::Row;
use crate::literal::{is_ordered, number};

/// Without their spaces.
#[rustfmt::skip]
const TOTALS: &[&str] = &[
    "total", "totals", "grandtotal", "subtotal", "totalgeneral", "totalgénéral", "sum", "average", "mean", "median",
    "summe", "gesamt", "gesamtergebnis", "合计", "总计", "小计", "共计", "总和", "汇总", "平均", "平均值", "均值",
    "最大值", "最小值", "标准差", "合計", "總計",
];
const NOTE_OPENINGS: &[&str] =
    &["#", "*", "note ", "notes ", "source ", "注 ", "备注", "说明", "来源", "数据来源", "资料来源", "制表"];

const MOST_NOTES: usize = 100;
/// Fewer numbers than this could add up to the next by chance.
const LEAST_ADDENDS: usize = 5;

impl Layout {
    /// Where the notes and totals under the table start.
    pub fn notes_start(&self, rows: &[Row]) -> usize {
        let earliest = rows.len().saturating_sub(MOST_NOTES).max(1);
        let table = &rows[..rows.len().min(NEAR_ROWS)];
        let run = |end: usize, is_set_off| {
            let is_note = |at: &usize| self.is_note(rows[*at], &table[..table.len().min(*at)], is_set_off);
            (earliest..end).rev().take_while(is_note).last().unwrap_or(end)
        };
        // Less is asked of a note that a gap sets off from the table.
        let gap = (run(rows.len(), true)..rows.len()).find(|&at| rows[at].index > rows[at - 1].index + 1);
        let start = run(gap.unwrap_or(rows.len()), false);
        let has_sum =
            rows[..start].split_last().is_some_and(|(last, above)| self.columns.len() > 1 && is_sum(*last, above));
        start - usize::from(has_sum)
    }

    fn is_note(&self, row: Row, above: &[Row], is_set_off: bool) -> bool {
        let Some((column, cell)) = row.filled().next() else { return true };
        let (opening, filled) = (fold(&cell.trimmed()), row.filled().count());
        let is_value = |other: &Row| other.filled().nth(1).is_some() && fold(&other.get(column).trimmed()) == opening;
        if self.columns.len() == 1 || is_ordered(&opening) || above.iter().any(is_value) {
            return false;
        }
        let is_under_numbers = column >= self.width || has_numbers(above, column);
        if TOTALS.contains(&&*opening.replace([':', '：', ' '], "")) {
            return is_under_numbers
                || filled < self.columns.len()
                || row.filled().skip(1).all(|(_, cell)| is_ordered(&cell.trimmed()));
        }
        let is_thin = filled == 1 || filled * 2 <= self.columns.len() || !self.fits(row);
        let is_prose = NOTE_OPENINGS.iter().any(|start| opening.starts_with(start)) || opening.contains([':', '：']);
        let is_alone = filled == 1 && (!self.fits(row) || (is_under_numbers && self.columns.len() > 2));
        // A row to be scored may hold just one word.
        let may_be_data =
            self.keeps_blank_rows && self.fits(row) && !opening.contains(' ') && opening.chars().count() < 8;
        (is_thin && ((is_set_off && !may_be_data) || is_prose || is_alone))
            || (is_set_off && is_calculation(row, above))
    }
}

fn has_numbers(rows: &[Row], column: usize) -> bool {
    rows.iter().filter(|row| is_ordered(&row.get(column).trimmed())).count() * 2 > rows.len()
}

/// Whether a word is followed only by numbers, of which some stand under words, as in a sum worked by hand.
fn is_calculation(row: Row, above: &[Row]) -> bool {
    let mut rest = row.filled().skip(1);
    let is_under_words = |column| {
        let values = above.iter().map(|other| other.get(column).trimmed()).filter(|text| !text.is_empty());
        values.clone().count() * 2 > above.len() && values.filter(|text| is_ordered(text)).count() * 8 <= above.len()
    };
    row.filled().skip(1).all(|(_, cell)| is_ordered(&cell.trimmed())) && rest.any(|(column, _)| is_under_words(column))
}

/// Whether each number of `row` is the sum of its column, with at most one word beside them, which is new.
fn is_sum(row: Row, above: &[Row]) -> bool {
    let amount = |row: &Row, column| number::Readings::of(&row.get(column).trimmed()).any();
    let (numbers, words): (Vec<usize>, Vec<usize>) =
        row.filled().map(|(column, _)| column).partition(|&column| amount(&row, column).is_some());
    let is_new = |&column: &usize| above.iter().all(|other| other.get(column) != row.get(column));
    let adds_up = |&column: &usize| {
        let addends = above.iter().filter_map(|other| amount(other, column)).filter(|addend| *addend != 0.0);
        let (count, sum) = addends.fold((0, 0.0), |(count, sum), addend| (count + 1, sum + addend));
        count >= LEAST_ADDENDS && amount(&row, column).is_some_and(|total| (total - sum).abs() < 1e-6 * sum.abs())
    };
    !numbers.is_empty() && words.len() <= 1 && numbers.iter().all(adds_up) && words.iter().all(is_new)
}
