//! Scoring one cut of each of eight columns at once, and bounding the cuts that a bin hides.

use xigua_metrics::purity::Purity;

use super::Judge;
use crate::Missing;
use crate::lanes::{LANES, Lanes, each, higher, only_if};

/// Far below any row's weight; it keeps an empty side from dividing by zero.
const TINY: f64 = 1e-18;

/// Totals of eight columns: the weights, then the amounts of each slot.
pub trait Totals: AsRef<[Lanes]> + AsMut<[Lanes]> + Clone {
    /// Whether there are at most two slots.
    const ARE_FEW: bool;

    fn zero(slots: usize) -> Self;
}

/// These stay in registers. Regression leaves the last at zero.
impl Totals for [Lanes; 3] {
    const ARE_FEW: bool = true;

    fn zero(_: usize) -> Self {
        [[0.0; LANES]; 3]
    }
}

impl Totals for Vec<Lanes> {
    const ARE_FEW: bool = false;

    fn zero(slots: usize) -> Self {
        vec![[0.0; LANES]; slots + 1]
    }
}

/// The rows that each of eight columns is scored on.
pub struct Abreast<'a, T> {
    judge: &'a Judge,
    all: T,
    purity: Lanes,
    /// Whether some column has blanks that must take one side.
    pub places_blanks: bool,
}

impl<'a, T: Totals> Abreast<'a, T> {
    /// From the node's totals and those of each column's blanks.
    #[inline(always)]
    pub fn new<P: Purity>(judge: &'a Judge, node: &[f64], blank: &T) -> Self {
        let spreads = f64::from(judge.missing == Missing::Spread);
        let mut all = blank.clone();
        for (all, node) in all.as_mut().iter_mut().zip(node) {
            *all = each(|lane| node - spreads * all[lane]);
        }
        let places_blanks = judge.missing == Missing::BestBranch && blank.as_ref()[0] != [0.0; LANES];
        Self { judge, purity: purity::<P>(all.as_ref()), all, places_blanks }
    }

    /// The gain of splits whose branches have this purity in all.
    #[inline(always)]
    pub fn gain(&self, purity: Lanes) -> Lanes {
        each(|lane| (purity[lane] - self.purity[lane]) * self.judge.per_weight)
    }

    /// The purity of both sides of a cut.
    #[inline(always)]
    pub fn cut<P: Purity>(&self, left: &[Lanes]) -> Lanes {
        let (all, mut on_left, mut on_right) = (self.all.as_ref(), [0.0; LANES], [0.0; LANES]);
        for plane in 1..left.len() {
            let (left, all) = (left[plane], all[plane]);
            on_left = each(|lane| on_left[lane] + P::term(left[lane]));
            on_right = each(|lane| on_right[lane] + P::term(all[lane] - left[lane]));
        }
        let (left, all) = (left[0], all[0]);
        each(|lane| {
            P::of_both(
                (on_left[lane], higher(TINY, left[lane])),
                (on_right[lane], higher(TINY, all[lane] - left[lane])),
            )
        })
    }

    /// `purity` where both sides are heavy enough.
    #[inline(always)]
    pub fn if_allowed(&self, left: &[Lanes], purity: Lanes) -> Lanes {
        let (left, all, least) = (left[0], self.all.as_ref()[0], self.judge.least);
        each(|lane| only_if((left[lane] > least) & (all[lane] - left[lane] > least), purity[lane]))
    }

    /// A purity that no cut inside a bin can beat, unless a cut at the bin's edge does too. It takes the totals on the
    /// left before and after the bin.
    ///
    /// Whatever the order of the bin's rows, a slot's amount and the weight on the left stay within a parallelogram.
    /// Its corners are: none of the bin, all of it, only the part that adds most to the slot, and only the rest. The
    /// slot's part of the purity is convex, so it is highest at a corner.
    #[inline(always)]
    pub fn bound<P: Purity>(&self, before: &[Lanes], after: &[Lanes]) -> Lanes {
        let (all, [low, high]) = (self.all.as_ref(), self.judge.reach);
        let mut most = [0.0; LANES];
        for plane in 1..before.len() {
            let bin = each(|lane| after[0][lane] - before[0][lane]);
            let (amount, per_reach) = (each(|lane| after[plane][lane] - before[plane][lane]), 1.0 / (high - low));
            let at_high = each(|lane| (amount[lane] - low * bin[lane]) * per_reach);
            let at_low = each(|lane| bin[lane] - at_high[lane]);
            let first =
                [each(|lane| before[0][lane] + at_high[lane]), each(|lane| before[plane][lane] + at_high[lane] * high)];
            let second =
                [each(|lane| before[0][lane] + at_low[lane]), each(|lane| before[plane][lane] + at_low[lane] * low)];
            if T::ARE_FEW {
                // The first slot settles the other, so its corners are those of the whole purity.
                let other = f64::from(self.judge.slots == 2);
                let first =
                    self.cut::<P>(&[first[0], first[1], each(|lane| other * (first[0][lane] - first[1][lane]))]);
                let second =
                    self.cut::<P>(&[second[0], second[1], each(|lane| other * (second[0][lane] - second[1][lane]))]);
                return each(|lane| higher(first[lane], second[lane]));
            }
            let mut best = [f64::NEG_INFINITY; LANES];
            for [weight, amount] in [[before[0], before[plane]], first, second, [after[0], after[plane]]] {
                best = each(|lane| {
                    let right = (all[plane][lane] - amount[lane], higher(TINY, all[0][lane] - weight[lane]));
                    higher(best[lane], P::part((amount[lane], higher(TINY, weight[lane])), right))
                });
            }
            most = each(|lane| most[lane] + best[lane]);
        }
        most
    }
}

/// The purity of each column's totals; 0 where they are empty.
#[inline(always)]
pub fn purity<P: Purity>(totals: &[Lanes]) -> Lanes {
    let mut terms = [0.0; LANES];
    for amounts in &totals[1..] {
        terms = each(|lane| terms[lane] + P::term(amounts[lane]));
    }
    each(|lane| P::purity(terms[lane], higher(TINY, totals[0][lane])))
}
