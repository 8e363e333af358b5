//! Deciding from all of a column's words whether it holds numbers, dates, times or categories.

use xigua_core::spelling::{DayOrder, trim};
use xigua_core::{Column, Field, Kind, Notation, Values};

use super::{Conventions, Dictionary, categories};
use crate::Notice;
use crate::error::excerpt;
use crate::literal::{Candidates, datetime, majority, number};

/// A typed column, and what was found on the way.
#[derive(Debug)]
pub struct Inferred {
    pub column: Column,
    pub notices: Vec<Notice>,
    /// A cell that kept the column from being numeric, and looks like a mistake.
    pub flaw: Option<Flaw>,
    pub has_dashes: bool,
    /// The order that its dates were read in, if that mattered.
    pub day_order: Option<DayOrder>,
}

impl From<Column> for Inferred {
    fn from(column: Column) -> Self {
        Self { column, notices: Vec::new(), flaw: None, has_dashes: false, day_order: None }
    }
}

/// A cell that is not of its column's kind.
#[derive(Debug)]
pub struct Flaw {
    pub row: usize,
    pub text: String,
    pub notation: Notation,
}

/// The column that `words` make. With `is_numeric`, any word that is not a number is a flaw.
pub fn infer(name: &str, words: Dictionary, is_numeric: bool, is_target: bool, conventions: &Conventions) -> Inferred {
    let texts: Vec<Option<&str>> =
        words.texts().map(trim).map(|text| (!conventions.is_blank_or_dash(text)).then_some(text)).collect();
    let counts = words.counts();
    let mut best = Attempt::numbers(name, &texts, conventions);
    let mut tally = best.tally(counts);
    if tally.bad_rows > tally.good_rows {
        let moments = Attempt::moments(name, &texts, conventions);
        if moments.tally(counts).good_rows > tally.good_rows {
            (tally, best) = (moments.tally(counts), moments);
        }
    }
    let Some(bad) = best.values.iter().position(Option::is_none) else {
        if tally.good_rows == 0 && !is_numeric {
            return categories(name, words, &[], is_target, conventions);
        }
        let values = words.spread(&best.values.iter().flatten().copied().collect::<Vec<_>>());
        let column = Column {
            field: Field { name: name.into(), kind: Kind::Numeric(best.notation) },
            values: Values::Numbers(values),
        };
        return Inferred { notices: best.doubt.into_iter().collect(), day_order: best.day_order, ..column.into() };
    };
    let text = excerpt(texts[bad].unwrap_or_default());
    let is_flawed = is_numeric || tally.shows_mistakes() || best.has_both_orders;
    let flaw = is_flawed.then(|| Flaw { row: words.first_row(bad), text: text.clone(), notation: best.notation });
    let is_mixed = (tally.good > FEW && tally.good_rows > tally.bad_rows) || has_one_unit(&texts);
    let mut inferred = Inferred { flaw, ..categories(name, words, &[], is_target, conventions) };
    inferred.notices.extend(is_mixed.then(|| Notice::Mixed { column: name.into(), text }));
    inferred
}

/// Up to this many distinct numbers may be the names of categories, as in 2, 4, 5more.
const FEW: usize = 12;

/// How many distinct words, and how many rows, are of a kind and are not.
#[derive(Default)]
struct Tally {
    good: usize,
    good_rows: usize,
    bad: usize,
    bad_rows: usize,
}

impl Tally {
    /// Whether the odd words are too rare, or the numbers too varied, for the column to be categories.
    fn shows_mistakes(&self) -> bool {
        let Self { good, good_rows, bad, bad_rows } = *self;
        let are_one_offs = bad == bad_rows && bad <= 3 && good_rows >= 4 * bad && (good >= 5 || good_rows >= 20 * bad);
        are_one_offs || (good > FEW && bad_rows * 20 <= good_rows) || (good > 2 * FEW && bad <= 3)
    }
}

/// A column's words read as one kind: NaN for a blank, and none for a word that is not of the kind.
struct Attempt {
    values: Vec<Option<f64>>,
    notation: Notation,
    doubt: Option<Notice>,
    day_order: Option<DayOrder>,
    has_both_orders: bool,
}

impl Attempt {
    fn numbers(name: &str, texts: &[Option<&str>], conventions: &Conventions) -> Self {
        let candidates: Vec<_> = texts.iter().map(|text| text.map(|text| (text, number::parse(text)))).collect();
        let proven = majority(candidates.iter().flatten().filter_map(|(_, candidates)| candidates.proof()));
        let mut doubt = None;
        let mut read = |(text, candidates): (&str, Candidates<_>)| {
            let (chosen, is_guess) = conventions.mark_for(text, proven);
            if is_guess && candidates.is_ambiguous() && doubt.is_none() {
                doubt = Some(Notice::DecimalMark { column: name.into(), text: text.into(), chosen });
            }
            candidates.under(chosen).or(candidates.any())
        };
        let values = candidates.into_iter().map(|word| word.map_or(Some(f64::NAN), &mut read)).collect();
        Self { values, notation: Notation::Number, doubt, day_order: None, has_both_orders: false }
    }

    fn moments(name: &str, texts: &[Option<&str>], conventions: &Conventions) -> Self {
        let candidates: Vec<_> = texts.iter().map(|text| text.and_then(datetime::parse)).collect();
        let found = || candidates.iter().flatten();
        let is_time = found().filter(|found| found.notation == Notation::Time).count() * 2 > found().count();
        let known = conventions.spelling.day_order.or(majority(found().filter_map(|found| found.proof())));
        let chosen = known.unwrap_or(DayOrder::MonthFirst);
        let ambiguous = texts.iter().zip(&candidates).find(|(_, found)| found.is_some_and(Candidates::is_ambiguous));
        let doubt = ambiguous.filter(|_| known.is_none()).and_then(|(text, _)| *text);
        let read = |(text, found): (&Option<&str>, &Option<Candidates<DayOrder>>)| match text {
            None => Some(f64::NAN),
            Some(_) => found.filter(|found| (found.notation == Notation::Time) == is_time)?.under(chosen),
        };
        let values: Vec<Option<f64>> = texts.iter().zip(&candidates).map(read).collect();
        let has_times =
            values.iter().flatten().any(|value| !value.is_nan() && datetime::notation(*value) != Notation::Date);
        Self {
            values,
            notation: if is_time {
                Notation::Time
            } else if has_times {
                Notation::DateTime
            } else {
                Notation::Date
            },
            doubt: doubt.map(|text| Notice::DayOrder { column: name.into(), text: text.into(), chosen }),
            day_order: found().any(|found| found.is_ambiguous() || found.proof().is_some()).then_some(chosen),
            has_both_orders: found().count() == texts.iter().flatten().count()
                && found().any(|found| found.under(chosen).is_none()),
        }
    }

    fn tally(&self, counts: &[usize]) -> Tally {
        let mut tally = Tally::default();
        for (value, rows) in self.values.iter().zip(counts) {
            match value {
                None => (tally.bad, tally.bad_rows) = (tally.bad + 1, tally.bad_rows + rows),
                Some(value) if value.is_nan() => {}
                Some(_) => (tally.good, tally.good_rows) = (tally.good + 1, tally.good_rows + rows),
            }
        }
        tally
    }
}

/// Whether the words are many numbers with the same unit, such as `12 kg`.
fn has_one_unit(texts: &[Option<&str>]) -> bool {
    let mut units = texts.iter().flatten().map(|text| {
        let unit = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || "-.,".contains(letter));
        (unit.len() < text.len()).then_some(unit.trim_start())
    });
    let first = units.next().flatten();
    texts.len() > FEW && first.is_some() && units.all(|unit| unit == first)
}
