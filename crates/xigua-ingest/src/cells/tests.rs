//! Laws that let a long text be read in chunks, some by polars, with the result of reading it whole.

use super::delimited::{self, Dialect};
use super::fast::{FastReader, ParseAs};
use super::frame::FrameColumn;
use crate::{Quoting, Separator};

/// Each row's line and cells; none if the text is refused.
fn rows(text: &str, dialect: Dialect, line: u64) -> Option<Vec<(u64, Vec<String>)>> {
    let grid = delimited::split(text.into(), dialect, line).ok()?;
    Some(grid.rows().map(|row| (row.line, (0..row.len()).map(|at| row.get(at).text().into()).collect())).collect())
}

fn jumble(random: &mut fastrand::Rng, pieces: &[&str], most: usize) -> String {
    (0..random.usize(..=most)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

#[test]
fn cutting_at_a_row_end_changes_nothing() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text = jumble(&mut random, &["a", "瓜", ",", "，", " ", "\t", "\"", "\"", "\n", "\n", "\r", "'", "\\"], 16);
        let separator = [Separator::COMMA, Separator::TAB, Separator::Commas, Separator::Spaces, Separator::Gaps]
            [random.usize(..5)];
        let quoting =
            [None, None, Some(Quoting::Double), Some(Quoting::Single), Some(Quoting::Backslash), Some(Quoting::None)];
        let dialect = Dialect { separator, quoting: quoting[random.usize(..6)] };
        let (first, rest) = text.split_at(delimited::rows_end(&text, dialect, random.usize(..=text.len())));
        let parts = rows(first, dialect, 1).zip(rows(rest, dialect, 1 + delimited::count_lines(first)));
        assert_eq!(
            parts.map(|(first, rest)| [first, rest].concat()),
            rows(&text, dialect, 1),
            "{first:?} {rest:?} {dialect:?}"
        );
    }
}

#[test]
fn polars_reads_only_what_it_reads_alike() {
    let reader = FastReader::new(b',', 2, &[ParseAs::Text, ParseAs::Text], None, true);
    let (mut random, mut clean) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..20_000 {
        let mut cell = || jumble(&mut random, &["a", "瓜", "\"", "\"", "\"\"", " ", ",", "\r", "\\"], 3);
        let text = format!("{},{}\n{},{}\n", cell(), cell(), cell(), cell());
        let Some(frame) = reader.read(&text) else { continue };
        let typed: Vec<FrameColumn> = frame.columns().iter().map(|column| FrameColumn::new(column).unwrap()).collect();
        let row = |at| (at as u64 + 1, typed.iter().map(|array| array.get(at).text().into()).collect());
        assert_eq!(
            Some((0..frame.height()).map(row).collect()),
            rows(&text, Dialect { separator: Separator::COMMA, quoting: None }, 1),
            "{text:?}"
        );
        clean += 1;
    }
    // A long row must not make up for a short one.
    assert!(["a,b,c\nd\n", "a\nb,c,\n"].iter().all(|text| reader.read(text).is_none()));
    assert!(clean > 100, "only {clean} texts were clean");
}
