//! Scoring one cut of each of eight columns at once, and bounding the cuts that a bin hides.

use xigua_metrics::purity::Purity;

use super::Judge;
use crate::Missing;
use crate::lanes::{Lanes, Mask, Simd, Vector};

/// Far below any row's weight; it keeps an empty side from dividing by zero.
const TINY: f64 = 1e-18;

/// Totals of eight columns: the weights, then the amounts of each slot.
pub trait Totals<S: Simd>: AsRef<[Vector<S>]> + AsMut<[Vector<S>]> + Clone {
    /// Whether there are at most two slots.
    const ARE_FEW: bool;

    fn zero(simd: S, slots: usize) -> Self;

    /// From planes in memory; those that are absent are zero.
    #[inline(always)]
    fn load(simd: S, slots: usize, planes: &[Lanes]) -> Self {
        let mut totals = Self::zero(simd, slots);
        for (plane, total) in totals.as_mut().iter_mut().enumerate() {
            if let Some(lanes) = planes.get(plane) {
                *total = Vector::new(simd, lanes);
            }
        }
        totals
    }
}

/// Totals that stay in registers. Regression leaves the last at zero.
pub type Few<S> = [Vector<S>; 3];

pub type Many<S> = Vec<Vector<S>>;

impl<S: Simd> Totals<S> for Few<S> {
    const ARE_FEW: bool = true;

    #[inline(always)]
    fn zero(simd: S, _: usize) -> Self {
        [Vector::all(simd, 0.0); 3]
    }
}

impl<S: Simd> Totals<S> for Many<S> {
    const ARE_FEW: bool = false;

    #[inline(always)]
    fn zero(simd: S, slots: usize) -> Self {
        vec![Vector::all(simd, 0.0); slots + 1]
    }
}

/// The rows that each of eight columns is scored on.
pub struct Abreast<'a, S: Simd, T> {
    judge: &'a Judge,
    all: T,
    purity: Vector<S>,
    /// 1 if there are two classes, so that the second has what the first has not; else 0.
    second_class: f64,
}

impl<'a, S: Simd, T: Totals<S>> Abreast<'a, S, T> {
    /// From the node's totals and those of each column's blanks, if there are any.
    #[inline(always)]
    pub fn new<P: Purity>(simd: S, judge: &'a Judge, node: &[f64], blank: &[Lanes]) -> Self {
        let mut all = T::load(simd, judge.slots, if judge.missing == Missing::Spread { blank } else { &[] });
        for (plane, all) in all.as_mut().iter_mut().enumerate() {
            *all = Vector::all(simd, node.get(plane).copied().unwrap_or(0.0)) - *all;
        }
        Self { judge, purity: purity::<S, P>(all.as_ref()), all, second_class: f64::from(judge.slots == 2) }
    }

    /// The gain of splits whose branches have this purity in all.
    #[inline(always)]
    pub fn gain(&self, purity: Vector<S>) -> Vector<S> {
        (purity - self.purity) * self.judge.per_weight
    }

    /// Totals of at most two slots, from their weight and first amount.
    #[inline(always)]
    pub fn few(&self, weight: Vector<S>, first: Vector<S>) -> Few<S> {
        [weight, first, (weight - first) * self.second_class]
    }

    /// The purity of both sides of a cut.
    #[inline(always)]
    pub fn cut<P: Purity>(&self, left: &[Vector<S>]) -> Vector<S> {
        let all = &self.all.as_ref()[..left.len()];
        let (mut on_left, mut on_right) = (P::term(left[1]), P::term(all[1] - left[1]));
        for plane in 2..left.len() {
            on_left = on_left + P::term(left[plane]);
            on_right = on_right + P::term(all[plane] - left[plane]);
        }
        P::of_both((on_left, left[0].at_least(TINY)), (on_right, (all[0] - left[0]).at_least(TINY)))
    }

    /// Where both sides of a cut are heavy enough.
    #[inline(always)]
    pub fn allows(&self, left: &[Vector<S>]) -> Mask<S> {
        left[0].above(self.judge.least) & (self.all.as_ref()[0] - left[0]).above(self.judge.least)
    }

    /// A purity that no cut inside a bin can beat, unless a cut at the bin's edge does too. It takes the totals on the
    /// left before and after the bin.
    ///
    /// Whatever the order of the bin's rows, a slot's amount and the weight on the left stay within a parallelogram.
    /// Its corners are: none of the bin, all of it, only the part that adds most to the slot, and only the rest. The
    /// slot's part of the purity is convex, so it is highest at a corner.
    #[inline(always)]
    pub fn bound<P: Purity>(&self, before: &[Vector<S>], after: &[Vector<S>]) -> Vector<S> {
        if T::ARE_FEW {
            // The first slot settles the other, so its corners are those of the whole purity.
            let [(weight, amount), (other_weight, other_amount)] = self.corners(before, after, 1);
            return self.cut::<P>(&self.few(weight, amount)).max(self.cut::<P>(&self.few(other_weight, other_amount)));
        }
        let mut most = before[0] * 0.0;
        for plane in 1..before.len() {
            let [first, second] = self.corners(before, after, plane);
            let inside = self.part::<P>(plane, first).max(self.part::<P>(plane, second));
            let edges =
                self.part::<P>(plane, (before[0], before[plane])).max(self.part::<P>(plane, (after[0], after[plane])));
            most = most + inside.max(edges);
        }
        most
    }

    /// The weight and one slot's amount at the two corners that are not the bin's edges.
    #[inline(always)]
    fn corners(&self, before: &[Vector<S>], after: &[Vector<S>], plane: usize) -> [(Vector<S>, Vector<S>); 2] {
        let ([low, high], bin) = (self.judge.reach, after[0] - before[0]);
        let at_high = (after[plane] - before[plane] - bin * low) * (1.0 / (high - low));
        let at_low = bin - at_high;
        [(before[0] + at_high, before[plane] + at_high * high), (before[0] + at_low, before[plane] + at_low * low)]
    }

    #[inline(always)]
    fn part<P: Purity>(&self, plane: usize, (weight, amount): (Vector<S>, Vector<S>)) -> Vector<S> {
        let all = self.all.as_ref();
        P::part((amount, weight.at_least(TINY)), (all[plane] - amount, (all[0] - weight).at_least(TINY)))
    }
}

/// The purity of each column's totals; 0 where they are empty.
#[inline(always)]
pub fn purity<S: Simd, P: Purity>(totals: &[Vector<S>]) -> Vector<S> {
    let mut terms = P::term(totals[1]);
    for &amounts in &totals[2..] {
        terms = terms + P::term(amounts);
    }
    P::purity(terms, totals[0].at_least(TINY))
}
