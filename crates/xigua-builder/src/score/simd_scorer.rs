//! Scoring one cut of each of eight columns at once, and bounding the cuts inside a bin.
//!
//! The bound: whatever the order of a bin's rows, the point (left weight, a class's left sum) stays within a
//! parallelogram. Its corners have on the left none of the bin, all of it, only the part that adds most to the sum, and
//! only the rest. The class's part of the purity is convex in that point, so it is highest at a corner. For a bin of
//! 3 yes and 2 no, the corners have on the left 0 + 0, 3 + 2, 3 + 0 and 0 + 2.

use xigua_metrics::purity::Purity;

use super::SplitScorer;
use crate::settings::Missing;
use crate::simd::{Lanes, Mask, Simd, Vector};

/// Far below any row's weight; it keeps an empty side from dividing by zero.
const TINY: f64 = 1e-18;

/// The totals of eight columns: a vector of weights, then a vector of sums for each class.
pub trait SimdTotals<S: Simd>: AsRef<[Vector<S>]> + AsMut<[Vector<S>]> + Clone {
    const IS_TWO_CLASSES: bool;

    fn zero(simd: S, classes: usize) -> Self;

    /// Components that are absent are zero.
    #[inline(always)]
    fn load(simd: S, classes: usize, components: &[Lanes]) -> Self {
        let mut totals = Self::zero(simd, classes);
        for (component, total) in totals.as_mut().iter_mut().enumerate() {
            if let Some(lanes) = components.get(component) {
                *total = Vector::load(simd, lanes);
            }
        }
        totals
    }
}

/// Totals that stay in registers. Regression leaves the second class at zero.
pub type TwoClasses<S> = [Vector<S>; 3];

pub type ManyClasses<S> = Vec<Vector<S>>;

impl<S: Simd> SimdTotals<S> for TwoClasses<S> {
    const IS_TWO_CLASSES: bool = true;

    #[inline(always)]
    fn zero(simd: S, _: usize) -> Self {
        [Vector::splat(simd, 0.0); 3]
    }
}

impl<S: Simd> SimdTotals<S> for ManyClasses<S> {
    const IS_TWO_CLASSES: bool = false;

    #[inline(always)]
    fn zero(simd: S, classes: usize) -> Self {
        vec![Vector::splat(simd, 0.0); classes + 1]
    }
}

pub struct SimdScorer<'a, S: Simd, T> {
    scorer: &'a SplitScorer,
    /// The totals of the rows that each column is scored on, and their purity.
    scored: T,
    purity: Vector<S>,
    /// 1 if there are two classes; 0 for regression.
    has_second_class: f64,
}

impl<'a, S: Simd, T: SimdTotals<S>> SimdScorer<'a, S, T> {
    /// From the node's totals and those of each column's missing values, if there are any.
    #[inline(always)]
    pub fn new<P: Purity>(simd: S, scorer: &'a SplitScorer, node: &[f64], missing: &[Lanes]) -> Self {
        let mut scored = T::load(simd, scorer.classes, if scorer.missing == Missing::Spread { missing } else { &[] });
        for (component, total) in scored.as_mut().iter_mut().enumerate() {
            *total = Vector::splat(simd, node.get(component).copied().unwrap_or(0.0)) - *total;
        }
        Self { scorer, purity: purity::<S, P>(scored.as_ref()), scored, has_second_class: (scorer.classes == 2).into() }
    }

    /// The gain of splits whose branches' purities add up to `purity`.
    #[inline(always)]
    pub fn gain(&self, purity: Vector<S>) -> Vector<S> {
        (purity - self.purity) * self.scorer.per_weight
    }

    /// The gain of an upper bound on purity, raised by far more than its rounding error.
    #[inline(always)]
    pub fn gain_bound(&self, purity: Vector<S>) -> Vector<S> {
        self.gain(purity) * (1.0 + 1e-9) + self.scorer.tie
    }

    /// Totals from their weight and the sum of the first class.
    #[inline(always)]
    pub fn two_classes(&self, weight: Vector<S>, first: Vector<S>) -> TwoClasses<S> {
        [weight, first, (weight - first) * self.has_second_class]
    }

    /// The purity of both sides of a cut.
    #[inline(always)]
    pub fn cut_purity<P: Purity>(&self, left: &[Vector<S>]) -> Vector<S> {
        let all = &self.scored.as_ref()[..left.len()];
        let (mut on_left, mut on_right) = (P::term(left[1]), P::term(all[1] - left[1]));
        for component in 2..left.len() {
            on_left = on_left + P::term(left[component]);
            on_right = on_right + P::term(all[component] - left[component]);
        }
        P::of_both((on_left, left[0].at_least(TINY)), (on_right, (all[0] - left[0]).at_least(TINY)))
    }

    /// Where both sides of a cut are heavy enough.
    #[inline(always)]
    pub fn allows(&self, left: &[Vector<S>]) -> Mask<S> {
        left[0].above(self.scorer.min_branch) & (self.scored.as_ref()[0] - left[0]).above(self.scorer.min_branch)
    }

    /// Given the totals on the left `before` and `after` a bin: no cut inside the bin has a purity above both this and
    /// those of the cuts at the bin's two edges.
    #[inline(always)]
    pub fn purity_bound<P: Purity>(&self, before: &[Vector<S>], after: &[Vector<S>]) -> Vector<S> {
        if T::IS_TWO_CLASSES {
            // The first class's sum determines the second's, so the whole purity is convex in one point.
            let [a, b] = self.inner_corners(before, after, 1);
            let (a, b) = (self.two_classes(a.0, a.1), self.two_classes(b.0, b.1));
            return self.cut_purity::<P>(&a).max(self.cut_purity::<P>(&b));
        }
        let mut bound = before[0] * 0.0;
        for at in 1..before.len() {
            let [a, b] = self.inner_corners(before, after, at);
            let inside = self.part::<P>(at, a).max(self.part::<P>(at, b));
            let edges = self.part::<P>(at, (before[0], before[at])).max(self.part::<P>(at, (after[0], after[at])));
            bound = bound + inside.max(edges);
        }
        bound
    }

    /// The left weight, and the left sum in component `at`, of the two corners that are not the bin's edges.
    #[inline(always)]
    fn inner_corners(&self, before: &[Vector<S>], after: &[Vector<S>], at: usize) -> [(Vector<S>, Vector<S>); 2] {
        let ([low, high], bin) = (self.scorer.sum_range, after[0] - before[0]);
        let at_high = (after[at] - before[at] - bin * low) * (1.0 / (high - low));
        let at_low = bin - at_high;
        [(before[0] + at_high, before[at] + at_high * high), (before[0] + at_low, before[at] + at_low * low)]
    }

    /// One class's part of the purity of a cut, from the weight and that class's sum on the left.
    #[inline(always)]
    fn part<P: Purity>(&self, at: usize, (weight, sum): (Vector<S>, Vector<S>)) -> Vector<S> {
        let all = self.scored.as_ref();
        P::part((sum, weight.at_least(TINY)), (all[at] - sum, (all[0] - weight).at_least(TINY)))
    }
}

/// The purity of each column's totals; 0 where they are empty.
#[inline(always)]
pub fn purity<S: Simd, P: Purity>(totals: &[Vector<S>]) -> Vector<S> {
    let mut terms = P::term(totals[1]);
    for &sums in &totals[2..] {
        terms = terms + P::term(sums);
    }
    P::purity(terms, totals[0].at_least(TINY))
}
