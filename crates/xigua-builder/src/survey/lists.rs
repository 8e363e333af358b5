//! The survey of eight sorted lists.

use xigua_metrics::purity::{Entropy, Purity, Squares};

use super::{bases, note_blanks};
use crate::lanes::{LANES, Lanes, Simd, Vector, each, high_halves_differ, widest};
use crate::node::{Amounts, Entry};
use crate::score::{Abreast, Few, Formula, Judge, Many, Totals};

/// Whether [`best_of_lists`] saves work at a node; with many classes, going along one list at a time is quicker.
pub fn suits_lists(judge: &Judge) -> bool {
    judge.slots <= if matches!(judge.formula, Formula::Squares) { 12 } else { 2 }
}

/// The best gain of each of eight numeric columns. `node` holds the totals of all rows.
pub fn best_of_lists(judge: &Judge, lists: [&[Entry]; LANES], amounts: &Amounts, node: &[f64]) -> Lanes {
    let mut blank = Vec::new();
    for (lane, list) in lists.iter().enumerate() {
        let blanks = Entry::split_blanks(list).1;
        if !blanks.is_empty() {
            note_blanks(judge, &mut blank, lane, |totals| amounts.add_entries(blanks, totals));
        }
    }
    let plot = Plot { judge, lists, pairs: &amounts.pairs, node, blank };
    match (judge.formula, judge.slots <= 2) {
        (Formula::Entropy, _) => widest!(simd => plot.survey::<_, Entropy, Few<_>>(simd)),
        (_, true) => widest!(simd => plot.survey::<_, Squares, Few<_>>(simd)),
        (_, false) => widest!(simd => plot.survey::<_, Squares, Many<_>>(simd)),
    }
}

struct Plot<'a> {
    judge: &'a Judge,
    lists: [&'a [Entry]; LANES],
    pairs: &'a [[f64; 2]],
    node: &'a [f64],
    blank: Vec<Lanes>,
}

impl Plot<'_> {
    #[inline(always)]
    fn survey<S: Simd, P: Purity, T: Totals<S>>(&self, simd: S) -> Lanes {
        let (judge, pairs, mut lists) = (self.judge, self.pairs, self.lists);
        for list in &mut lists {
            *list = &list[..pairs.len()];
        }
        let abreast = Abreast::<S, T>::new::<P>(simd, judge, self.node, &self.blank);
        let mut best = Vector::all(simd, f64::NEG_INFINITY);
        for base in bases(judge, &self.blank) {
            let mut left = T::load(simd, judge.slots, base);
            let left = left.as_mut();
            for at in 1..pairs.len() {
                let moved = each(|lane| lists[lane][at - 1]);
                let found = each(|lane| pairs[moved[lane].position()]);
                let weights = Vector::new(simd, &each(|lane| found[lane][0]));
                let seconds = Vector::new(simd, &each(|lane| found[lane][1]));
                if T::ARE_FEW {
                    [left[0], left[1], left[2]] = abreast.few(left[0] + weights, left[1] + seconds);
                } else {
                    left[0] = left[0] + weights;
                    let mut slot = seconds;
                    for totals in &mut left[1..] {
                        (*totals, slot) = (*totals + weights.kept(slot.equals(0.0), 0.0), slot - 1.0);
                    }
                }
                let is_cut =
                    high_halves_differ(simd, each(|lane| moved[lane].bits()), each(|lane| lists[lane][at].bits()));
                best = best.max(abreast.cut::<P>(left).only_if(is_cut & abreast.allows(left)));
            }
        }
        abreast.gain(best).lanes()
    }
}
