//! Lower and upper bounds on each column's best gain, eight columns at a time: the "bound" of branch and bound.
//!
//! One pass over a histogram scores the cut after each bin, which gives the lower bound, and bounds the cuts inside
//! each bin, which gives the upper. An upper bound is never below the gain that the exact search would find.

use xigua_metrics::purity::{Entropy, Purity, Squares};

use super::SplitScorer;
use super::simd_scorer::{ManyClasses, SimdScorer, SimdTotals, TwoClasses, purity};
use crate::bins::FeatureGroup;
use crate::policy::Impurity;
use crate::settings::Missing;
use crate::simd::{LANES, Lanes, Simd, Vector, high_halves_differ, per_lane, with_simd};
use crate::totals::{BinSum, Entry, Histogram, RowTotals, TotalsList};

/// What each feature of a group can gain.
pub struct GainBounds {
    /// The gain of some allowed cut: a threshold, or one category against the rest.
    pub lower: Lanes,
    /// A gain that no split beats.
    pub upper: Lanes,
    /// For each mixed bin, a gain that no cut inside it or at its edges beats.
    pub upper_by_bin: Vec<Lanes>,
}

impl GainBounds {
    /// `node` holds the totals of all rows.
    pub fn of<B: BinSum>(scorer: &SplitScorer, node: &[f64], group: &FeatureGroup, histogram: &Histogram<B>) -> Self {
        let mut scan = Scan { scorer, node, missing: Vec::new() };
        for &(lane, bin) in &group.missing_bins {
            if histogram.bin(bin).any(|sums| sums[lane].weight() > 0.0) {
                scan.set_missing(lane, |totals| histogram.add_bin_to(bin, lane, scorer.mean, totals));
            }
        }
        let bins = (group, histogram);
        match (scorer.impurity, scorer.classes <= 2) {
            _ if B::IS_REGRESSION => with_simd!(simd => scan.bins::<_, Squares, TwoClasses<_>, B>(simd, bins)),
            (Impurity::Entropy, true) => with_simd!(simd => scan.bins::<_, Entropy, TwoClasses<_>, B>(simd, bins)),
            (Impurity::Entropy, false) => with_simd!(simd => scan.bins::<_, Entropy, ManyClasses<_>, B>(simd, bins)),
            (_, true) => with_simd!(simd => scan.bins::<_, Squares, TwoClasses<_>, B>(simd, bins)),
            (_, false) => with_simd!(simd => scan.bins::<_, Squares, ManyClasses<_>, B>(simd, bins)),
        }
    }
}

/// Whether [`best_gains_of_lists`] saves work. With many classes, sweeping one list at a time is quicker.
pub fn list_gains_are_cheap(scorer: &SplitScorer) -> bool {
    scorer.classes <= if matches!(scorer.impurity, Impurity::Squares) { 12 } else { 2 }
}

/// The best gain of each of eight sorted numeric columns: both bounds at once. Only if [`list_gains_are_cheap`].
pub fn best_gains_of_lists(scorer: &SplitScorer, node: &[f64], lists: [&[Entry]; LANES], rows: &RowTotals) -> Lanes {
    let mut scan = Scan { scorer, node, missing: Vec::new() };
    for (lane, list) in lists.iter().enumerate() {
        let missing = Entry::split_missing(list).1;
        if !missing.is_empty() {
            scan.set_missing(lane, |totals| rows.add_to(missing, totals));
        }
    }
    match (scorer.impurity, scorer.classes <= 2) {
        (Impurity::Entropy, _) => with_simd!(simd => scan.lists::<_, Entropy, TwoClasses<_>>(simd, lists, &rows.pairs)),
        (_, true) => with_simd!(simd => scan.lists::<_, Squares, TwoClasses<_>>(simd, lists, &rows.pairs)),
        (_, false) => with_simd!(simd => scan.lists::<_, Squares, ManyClasses<_>>(simd, lists, &rows.pairs)),
    }
}

/// An upper bound on the gain of consecutive `cuts` of one column with two classes, by taking them as eight bins.
pub fn entropy_upper_bound(scorer: &SplitScorer, scored: &[f64], cuts: &TotalsList) -> f64 {
    #[inline(always)]
    fn bound<S: Simd>(simd: S, scorer: &SplitScorer, scored: &[f64], cuts: &TotalsList) -> f64 {
        let edges =
            |first| [0, 1, 2].map(|at| per_lane(|lane| cuts.component(at)[(first + lane) * (cuts.len - 1) / LANES]));
        let (before, after) = (TwoClasses::load(simd, 2, &edges(0)), TwoClasses::load(simd, 2, &edges(1)));
        let lanes = SimdScorer::<S, TwoClasses<S>>::new::<Entropy>(simd, scorer, scored, &[]);
        let at_edges = lanes.cut_purity::<Entropy>(&before).max(lanes.cut_purity::<Entropy>(&after));
        lanes.gain_bound(at_edges.max(lanes.purity_bound::<Entropy>(&before, &after))).reduce_max()
    }
    with_simd!(simd => bound(simd, scorer, scored, cuts))
}

type Binned<'a, B> = (&'a FeatureGroup, &'a Histogram<B>);

/// A pass over eight columns, from their low values to their high ones.
struct Scan<'a> {
    scorer: &'a SplitScorer,
    node: &'a [f64],
    /// The totals of each column's missing values; empty if no column has any.
    missing: Vec<Lanes>,
}

impl Scan<'_> {
    fn set_missing(&mut self, lane: usize, add_up: impl FnOnce(&mut [f64])) {
        let mut totals = vec![0.0; self.scorer.classes + 1];
        add_up(&mut totals);
        self.missing.resize(totals.len(), Lanes::default());
        self.missing.iter_mut().zip(totals).for_each(|(component, total)| component[lane] = total);
    }

    fn assigns_missing(&self) -> bool {
        self.scorer.missing == Missing::BestBranch && !self.missing.is_empty()
    }

    /// What is on the left to begin with: nothing, and in a second pass the missing values if they need a branch.
    fn bases(&self) -> impl Iterator<Item = &[Lanes]> {
        [&[], &self.missing[..]].into_iter().take(1 + usize::from(self.assigns_missing()))
    }

    #[inline(always)]
    fn bins<S: Simd, P: Purity, T: SimdTotals<S>, B: BinSum>(
        &self,
        simd: S,
        (group, histogram): Binned<B>,
    ) -> GainBounds {
        let (classes, mean, none) = (self.scorer.classes, self.scorer.mean, Vector::splat(simd, f64::NEG_INFINITY));
        let lanes = SimdScorer::<S, T>::new::<P>(simd, self.scorer, self.node, &self.missing);
        let (is_numeric, known_bins) = (Vector::load(simd, &group.is_numeric), Vector::load(simd, &group.known_bins));
        // The purity with a branch for each category, which no grouping of them beats.
        let mut multiway = Vector::splat(simd, 0.0);
        if self.assigns_missing() {
            multiway = purity::<S, P>(T::load(simd, classes, &self.missing).as_ref());
        }
        let (mut best, mut inside) = (none, none);
        let mut upper_by_bin = vec![[f64::NEG_INFINITY; LANES]; group.is_mixed.len()];

        for base in self.bases() {
            let mut left = T::load(simd, classes, base);
            let mut before = (!group.is_mixed.is_empty()).then(|| left.clone());
            let (mut edge, mut remaining) = (lanes.cut_purity::<P>(left.as_ref()), known_bins);
            for bin in 0..group.bins {
                // Categories have no order, so there each bin replaces the left side instead of joining it.
                let mut weight = left.as_ref()[0] * is_numeric;
                for (class_index, total) in left.as_mut()[1..].iter_mut().enumerate() {
                    if let Some(sums) = histogram.get(class_index, bin) {
                        weight = weight + Vector::load(simd, &per_lane(|lane| sums[lane].weight()));
                        *total = *total * is_numeric + Vector::load(simd, &per_lane(|lane| sums[lane].sum(mean)));
                    }
                }
                left.as_mut()[0] = weight;
                let previous_edge = std::mem::replace(&mut edge, lanes.cut_purity::<P>(left.as_ref()));
                best = best.max(edge.only_if(lanes.allows(left.as_ref()) & remaining.above(0.0)));
                if group.has_categories && base.is_empty() {
                    multiway = multiway + purity::<S, P>(left.as_ref()).masked(remaining.above(0.0), 0.0);
                }
                if let (Some(before), Some(upper)) = (&mut before, upper_by_bin.get_mut(bin)) {
                    let bound = lanes.purity_bound::<P>(before.as_ref(), left.as_ref()).max(previous_edge).max(edge);
                    let bound = lanes.gain_bound(bound).only_if(Vector::load(simd, &group.is_mixed[bin]).above(0.0));
                    (*upper, inside) = (bound.max(Vector::load(simd, upper)).lanes(), inside.max(bound));
                    before.as_mut().copy_from_slice(left.as_ref());
                }
                remaining = remaining - 1.0;
            }
        }
        let lower = lanes.gain(best);
        let upper = lower.max(inside).max(lanes.gain(multiway).only_if(is_numeric.equals(0.0)));
        GainBounds { lower: lower.lanes(), upper: upper.lanes(), upper_by_bin }
    }

    #[inline(always)]
    fn lists<S: Simd, P: Purity, T: SimdTotals<S>>(
        &self,
        simd: S,
        mut lists: [&[Entry]; LANES],
        pairs: &[[f64; 2]],
    ) -> Lanes {
        for list in &mut lists {
            *list = &list[..pairs.len()];
        }
        let lanes = SimdScorer::<S, T>::new::<P>(simd, self.scorer, self.node, &self.missing);
        let mut best = Vector::splat(simd, f64::NEG_INFINITY);
        for base in self.bases() {
            let mut left = T::load(simd, self.scorer.classes, base);
            let left = left.as_mut();
            for at in 1..pairs.len() {
                let moved = per_lane(|lane| lists[lane][at - 1]);
                let rows = per_lane(|lane| pairs[moved[lane].position()]);
                let weights = Vector::load(simd, &per_lane(|lane| rows[lane][0]));
                let targets = Vector::load(simd, &per_lane(|lane| rows[lane][1]));
                if T::IS_TWO_CLASSES {
                    [left[0], left[1], left[2]] = lanes.two_classes(left[0] + weights, left[1] + targets);
                } else {
                    left[0] = left[0] + weights;
                    // Counting each lane's class index down makes it zero at the sum of its own class.
                    let mut countdown = targets;
                    for sums in &mut left[1..] {
                        (*sums, countdown) = (*sums + weights.masked(countdown.equals(0.0), 0.0), countdown - 1.0);
                    }
                }
                let is_cut =
                    high_halves_differ(simd, per_lane(|lane| moved[lane].0), per_lane(|lane| lists[lane][at].0));
                best = best.max(lanes.cut_purity::<P>(left).only_if(is_cut & lanes.allows(left)));
            }
        }
        lanes.gain(best).lanes()
    }
}
