//! Scoring many cuts of one column at once.

use xigua_metrics::purity::Purity;

use super::{Frame, Judge, Planes};
use crate::lanes::{LANES, Lanes, Simd, Vector, each};

/// `len` numbers to be filled a group of lanes at a time; cut `out` back to `len` afterwards.
#[inline(always)]
fn groups(out: &mut Vec<f64>, len: usize) -> &mut [Lanes] {
    out.resize(len.next_multiple_of(LANES), 0.0);
    out.as_chunks_mut().0
}

#[inline(always)]
pub fn purities<S: Simd, P: Purity>(simd: S, items: &Planes, base: &[f64], purities: &mut Vec<f64>) {
    for (group, purities) in groups(purities, items.len).iter_mut().enumerate() {
        let mut terms = Vector::all(simd, 0.0);
        for (plane, &base) in base.iter().enumerate().skip(1) {
            terms = terms + P::term(items.vector(simd, plane, group) + base);
        }
        *purities = P::purity(terms, items.vector(simd, 0, group) + base[0]).lanes();
    }
    purities.truncate(items.len);
}

/// If `is_summed`, the planes after the weights hold the summed terms of each side.
#[inline(always)]
pub fn score<S: Simd, P: Purity>(
    simd: S,
    judge: &Judge,
    (cuts, is_summed): (&Planes, bool),
    frame: &Frame,
    gains: &mut Vec<f64>,
) -> f64 {
    let (base, all, least) = (frame.base, &frame.whole.all[..frame.base.len()], frame.least);
    let mut best = Vector::all(simd, f64::NEG_INFINITY);
    let mut remaining = Vector::all(simd, cuts.len as f64) - Vector::new(simd, &each(|lane| lane as f64));
    for (group, gains) in groups(gains, cuts.len).iter_mut().enumerate() {
        let (mut left, mut right) = (Vector::all(simd, 0.0), Vector::all(simd, 0.0));
        if is_summed {
            (left, right) = (cuts.vector(simd, 1, group), cuts.vector(simd, 2, group));
        } else {
            for plane in 1..base.len() {
                let amounts = cuts.vector(simd, plane, group) + base[plane];
                left = left + P::term(amounts);
                right = right + P::term(Vector::all(simd, all[plane]) - amounts);
            }
        }
        let on_left = cuts.vector(simd, 0, group) + base[0];
        let on_right = Vector::all(simd, all[0]) - on_left;
        let gain = (P::of_both((left, on_left), (right, on_right)) - frame.whole.purity) * judge.per_weight;
        let gain = gain.only_if(on_left.above(least) & on_right.above(least) & remaining.above(0.0));
        (*gains, best, remaining) = (gain.lanes(), best.max(gain), remaining - LANES as f64);
    }
    gains.truncate(cuts.len);
    best.highest()
}
