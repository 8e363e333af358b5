//! Scoring many cuts of one column at once.

use multiversion::multiversion;
use xigua_metrics::purity::Purity;

use super::{Frame, Judge, Planes};
use crate::lanes::{LANES, Lanes, each, higher, highest, only_if};

/// `len` numbers to be filled a group of lanes at a time; cut `out` back to `len` afterwards.
#[inline(always)]
fn groups(out: &mut Vec<f64>, len: usize) -> impl Iterator<Item = (usize, &mut Lanes)> {
    out.resize(len.next_multiple_of(LANES), 0.0);
    out.as_chunks_mut().0.iter_mut().enumerate()
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx2"))]
pub fn purities<P: Purity>(items: &Planes, base: &[f64], purities: &mut Vec<f64>) {
    for (group, purities) in groups(purities, items.len) {
        let mut terms = [0.0; LANES];
        for (plane, base) in base.iter().enumerate().skip(1) {
            let amounts = items.lanes(plane, group);
            terms = each(|lane| terms[lane] + P::term(base + amounts[lane]));
        }
        let weights = items.lanes(0, group);
        *purities = each(|lane| P::purity(terms[lane], base[0] + weights[lane]));
    }
    purities.truncate(items.len);
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx2"))]
pub fn score<P: Purity, const SUMMED: bool>(judge: &Judge, cuts: &Planes, frame: &Frame, gains: &mut Vec<f64>) -> f64 {
    let (base, all, least) = (frame.base, &frame.whole.all[..], frame.least);
    let (purity, per_weight) = (frame.whole.purity, judge.per_weight);
    let mut best = [f64::NEG_INFINITY; LANES];
    for (group, gains) in groups(gains, cuts.len) {
        let (mut left, mut right) = ([0.0; LANES], [0.0; LANES]);
        if SUMMED {
            (left, right) = (cuts.lanes(1, group), cuts.lanes(2, group));
        } else {
            for plane in 1..base.len() {
                let (amounts, base, all) = (cuts.lanes(plane, group), base[plane], all[plane]);
                left = each(|lane| left[lane] + P::term(base + amounts[lane]));
                right = each(|lane| right[lane] + P::term(all - (base + amounts[lane])));
            }
        }
        let (weights, filled, base, all) = (cuts.lanes(0, group), (cuts.len - group * LANES) as f64, base[0], all[0]);
        *gains = each(|lane| {
            let (on_left, on_right) = (base + weights[lane], all - (base + weights[lane]));
            let gain = (P::of_both((left[lane], on_left), (right[lane], on_right)) - purity) * per_weight;
            only_if((on_left > least) & (on_right > least) & ((lane as f64) < filled), gain)
        });
        best = each(|lane| higher(best[lane], gains[lane]));
    }
    gains.truncate(cuts.len);
    highest(best)
}
