//! The sweep of a sorted list: moving its rows to the left one by one, and scoring the cut at each change of value.
//!
//! A batch of the list is first turned into running totals, without branches, and then scored in vector code. With many
//! classes a cut keeps only each side's summed purity terms: moving a row changes one term, so it costs O(1).

use xigua_metrics::purity::{Entropy, Purity, Squares};

use super::candidate::Query;
use crate::policy::Impurity;
use crate::score::{CutContext, SplitScorer, entropy_upper_bound};
use crate::totals::{Entry, RowTotals, TotalsList};

/// How many cuts are scored at once; their totals stay in the fastest cache.
const BATCH: usize = 256;

/// The cuts of one batch.
#[derive(Default)]
pub struct Sweep {
    pub cuts: TotalsList,
    pub gains: Vec<f64>,
    /// For each cut, the place in the list of the entry on its left.
    pub places: Vec<u32>,
    /// With more than two classes, the totals on the left so far.
    left: Vec<f64>,
    /// For unweighted rows, each class's count on the left and in all.
    counts: Vec<[u32; 2]>,
}

/// Consecutive entries of a list, and the place of the first.
type Batch<'a> = (&'a [Entry], usize);

impl Sweep {
    /// Totals the cuts within `list`, whose rows come after the context's base, and hands each batch to `visit`.
    #[inline]
    pub fn run(
        &mut self,
        query: &Query,
        context: &CutContext,
        list: &[Entry],
        rows: &RowTotals,
        mut visit: impl FnMut(&mut Self),
    ) {
        let (scorer, all, mut pair) = (query.scorer, &context.node.scored[..], [context.base[0], context.base[1]]);
        self.places.resize(BATCH, 0);
        if scorer.classes > 2 {
            context.base.clone_into(&mut self.left);
        }
        for start in (0..list.len().saturating_sub(1)).step_by(BATCH) {
            let batch = (&list[start..list.len().min(start + BATCH + 1)], start);
            match scorer.impurity {
                _ if !rows.in_first_class.is_empty() => self.count_two_classes(batch, &rows.in_first_class, &mut pair),
                _ if scorer.classes <= 2 => self.weigh_two_classes(batch, &rows.pairs, &mut pair),
                Impurity::Squares if rows.are_counts => self.count_terms::<Squares>(batch, rows, all, query),
                Impurity::Entropy if rows.are_counts => self.count_terms::<Entropy>(batch, rows, all, query),
                Impurity::Squares => self.weigh_terms::<Squares>(batch, rows, all),
                Impurity::Entropy => self.weigh_terms::<Entropy>(batch, rows, all),
                Impurity::Custom(_) => self.weigh_every_class(batch, rows),
            }
            visit(self);
        }
    }

    /// Writes the gains of the batch and returns the highest, unless a bound shows that none reaches `min_gain`.
    #[inline]
    pub fn score(&mut self, scorer: &SplitScorer, context: &CutContext, min_gain: f64) -> Option<f64> {
        // Only logarithms cost enough to be worth a bound.
        let is_bounded =
            matches!(scorer.impurity, Impurity::Entropy) && scorer.classes <= 2 && self.cuts.len >= BATCH / 4;
        if is_bounded && entropy_upper_bound(scorer, &context.node.scored, &self.cuts) < min_gain {
            return None;
        }
        // The running totals include the base already.
        Some(scorer.score(&self.cuts, scorer.classes > 2, &context.node.context(context.min_side), &mut self.gains))
    }

    /// For two classes, or regression, whose totals fit in registers.
    #[inline(never)]
    fn weigh_two_classes(&mut self, batch: Batch, pairs: &[[f64; 2]], left: &mut [f64; 2]) {
        let [mut weight, mut first] = *left;
        record(&mut self.cuts, &mut self.places, batch, |position| {
            weight += pairs[position][0];
            first += pairs[position][1];
            [weight, first, weight - first]
        });
        *left = [weight, first];
    }

    /// The same for unweighted rows.
    #[inline(never)]
    fn count_two_classes(&mut self, batch: Batch, in_first_class: &[u8], left: &mut [f64; 2]) {
        let [mut count, mut first] = left.map(|total| total as i32);
        record(&mut self.cuts, &mut self.places, batch, |position| {
            count += 1;
            first += i32::from(in_first_class[position]);
            [count, first, count - first].map(f64::from)
        });
        *left = [count, first].map(f64::from);
    }

    /// For unweighted rows of many classes.
    fn count_terms<P: Purity>(&mut self, batch: Batch, rows: &RowTotals, all: &[f64], query: &Query) {
        let (steps, class_indices, mut weight) = (query.term_steps.get::<P>(), &rows.class_indices[..], self.left[0]);
        let (mut on_left, mut on_right) = terms::<P>(&self.left, all);
        self.counts.clear();
        self.counts.extend(self.left.iter().zip(all).skip(1).map(|(&left, &all)| [left as u32, all as u32]));
        let counts = &mut self.counts[..];
        record(&mut self.cuts, &mut self.places, batch, |position| {
            let [left, all] = &mut counts[class_indices[position] as usize];
            on_left += steps[*left as usize];
            *left += 1;
            on_right -= steps[(*all - *left) as usize];
            weight += 1.0;
            [weight, on_left, on_right]
        });
        self.left[0] = weight;
        self.left[1..].iter_mut().zip(counts).for_each(|(total, [count, _])| *total = f64::from(*count));
    }

    /// For weighted rows of many classes.
    fn weigh_terms<P: Purity>(&mut self, batch: Batch, rows: &RowTotals, all: &[f64]) {
        let left = &mut self.left[..];
        let (mut on_left, mut on_right) = terms::<P>(left, all);
        let mut stale_below = on_right.abs() / 256.0;
        record(&mut self.cuts, &mut self.places, batch, |position| {
            let (at, weight) = (1 + rows.class_indices[position] as usize, rows.pairs[position][0]);
            let (before, after) = (left[at], left[at] + weight);
            on_left += P::term(after) - P::term(before);
            on_right += P::term(all[at] - after) - P::term(all[at] - before);
            (left[0], left[at]) = (left[0] + weight, after);
            // Cancellation has cost a sum that has shrunk this much too many digits, so it is summed afresh.
            if on_right.abs() < stale_below {
                (on_left, on_right) = terms::<P>(left, all);
                stale_below = on_right.abs() / 256.0;
            }
            [left[0], on_left, on_right]
        });
    }

    /// For an impurity that is not built from terms, and so needs every class at every cut.
    fn weigh_every_class(&mut self, (entries, start): Batch, rows: &RowTotals) {
        self.cuts.reshape(self.left.len(), entries.len());
        self.cuts.len = 0;
        for (place, neighbours) in (start as u32..).zip(entries.windows(2)) {
            rows.add_to(&neighbours[..1], &mut self.left);
            if neighbours[0].rank() != neighbours[1].rank() {
                self.cuts.set(self.cuts.len, &self.left);
                self.places[self.cuts.len] = place;
                self.cuts.len += 1;
            }
        }
    }
}

/// The summed terms on the left and on the right. Starting each batch from these keeps rounding from building up.
fn terms<P: Purity>(left: &[f64], all: &[f64]) -> (f64, f64) {
    let add = |sums: (f64, f64), (&left, &all): (&f64, &f64)| (sums.0 + P::term(left), sums.1 + P::term(all - left));
    left.iter().zip(all).skip(1).fold((0.0, 0.0), add)
}

/// Calls `move_left` for each entry but the last, and keeps what it returns wherever the next value differs.
#[inline(always)]
fn record(cuts: &mut TotalsList, places: &mut [u32], batch: Batch, mut move_left: impl FnMut(usize) -> [f64; 3]) {
    cuts.reshape(3, BATCH);
    let ((entries, start), places, mut count) = (batch, &mut places[..BATCH], 0);
    {
        let mut components = cuts.components_mut().filter_map(|component| component.first_chunk_mut::<BATCH>());
        let [Some(weights), Some(firsts), Some(seconds)] = std::array::from_fn(|_| components.next()) else { return };
        for (place, neighbours) in (start as u32..).zip(entries.windows(2)) {
            let cut = count % BATCH;
            [weights[cut], firsts[cut], seconds[cut]] = move_left(neighbours[0].position());
            places[cut] = place;
            count += usize::from(neighbours[0].rank() != neighbours[1].rank());
        }
    }
    cuts.len = count;
}
