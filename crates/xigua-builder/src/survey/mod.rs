//! A quick look at eight columns at a time, which tells the few that can win from the many that cannot.
//!
//! A custom impurity is never surveyed.

mod bins;
mod lists;
mod stretch;

pub use bins::Survey;
pub use lists::{best_of_lists, suits_lists};
pub use stretch::entropy_ceiling;

use crate::Missing;
use crate::lanes::{Lanes, Simd, Vector};
use crate::score::Judge;

/// Raises a bound by many times its own rounding.
#[inline(always)]
fn with_safety<S: Simd>(judge: &Judge, bound: Vector<S>) -> Vector<S> {
    bound * (1.0 + 1e-9) + judge.tie
}

/// What is on the left of every cut, for each side that the columns' `blank` totals may take.
fn bases<'a>(judge: &Judge, blank: &'a [Lanes]) -> impl Iterator<Item = &'a [Lanes]> + use<'a> {
    let places_blanks = judge.missing == Missing::BestBranch && !blank.is_empty();
    [&[], blank].into_iter().take(1 + usize::from(places_blanks))
}

/// Writes one column's blank totals into its lane. `blank` is empty until some column has any.
fn note_blanks(judge: &Judge, blank: &mut Vec<Lanes>, lane: usize, add: impl FnOnce(&mut [f64])) {
    let mut totals = vec![0.0; judge.slots + 1];
    add(&mut totals);
    blank.resize(totals.len(), Lanes::default());
    blank.iter_mut().zip(totals).for_each(|(plane, total)| plane[lane] = total);
}
