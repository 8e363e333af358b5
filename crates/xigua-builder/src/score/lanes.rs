//! The inner loops of scoring, written so that they become vector code. The widest that the processor runs is picked
//! at run time; all give the same bits.

use multiversion::multiversion;
use xigua_metrics::purity::Purity;

use super::planes::{LANES, Lanes};
use super::{Frame, Judge, Planes};

#[inline(always)]
fn each(value: impl Fn(usize) -> f64) -> Lanes {
    let mut lanes = [0.0; LANES];
    for (lane, place) in lanes.iter_mut().enumerate() {
        *place = value(lane);
    }
    lanes
}

/// Unlike `f64::max`, this is one instruction. It keeps `a` if `b` is NaN.
#[inline(always)]
fn higher(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

/// Fills `out` with `len` numbers, a group of lanes at a time.
#[inline(always)]
fn fill(out: &mut Vec<f64>, len: usize, mut group: impl FnMut(usize) -> Lanes) {
    out.clear();
    for index in 0..len.div_ceil(LANES) {
        out.extend_from_slice(&group(index));
    }
    out.truncate(len);
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx2"))]
pub fn purities<P: Purity>(items: &Planes, base: &[f64], purities: &mut Vec<f64>) {
    fill(purities, items.len, |group| {
        let mut terms = [0.0; LANES];
        for (plane, base) in base.iter().enumerate().skip(1) {
            let amounts = items.lanes(plane, group);
            terms = each(|lane| terms[lane] + P::term(base + amounts[lane]));
        }
        let weights = items.lanes(0, group);
        each(|lane| P::purity(terms[lane], base[0] + weights[lane]))
    });
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx2"))]
pub fn score<P: Purity, const SUMMED: bool>(judge: &Judge, cuts: &Planes, frame: &Frame, gains: &mut Vec<f64>) -> f64 {
    let (base, all, least) = (frame.base, &frame.whole.all[..], frame.least);
    let (purity, per_weight) = (frame.whole.purity, judge.per_weight);
    let mut best = [f64::NEG_INFINITY; LANES];
    fill(gains, cuts.len, |group| {
        let (mut left, mut right) =
            if SUMMED { (cuts.lanes(1, group), cuts.lanes(2, group)) } else { Default::default() };
        for (plane, (base, all)) in base.iter().zip(all).enumerate().skip(1).take_while(|_| !SUMMED) {
            let amounts = cuts.lanes(plane, group);
            left = each(|lane| left[lane] + P::term(base + amounts[lane]));
            right = each(|lane| right[lane] + P::term(all - (base + amounts[lane])));
        }
        let (weights, filled, base, all) = (cuts.lanes(0, group), (cuts.len - group * LANES) as f64, base[0], all[0]);
        let gains = each(|lane| {
            let (on_left, on_right) = (base + weights[lane], all - (base + weights[lane]));
            let gain = (P::of_both((left[lane], on_left), (right[lane], on_right)) - purity) * per_weight;
            if (on_left > least) & (on_right > least) & ((lane as f64) < filled) { gain } else { f64::NEG_INFINITY }
        });
        best = each(|lane| higher(best[lane], gains[lane]));
        gains
    });
    let [a, b, c, d] = std::array::from_fn(|lane| higher(best[lane], best[lane + LANES / 2]));
    higher(higher(a, c), higher(b, d))
}

/// Whatever the order of a bin's rows, a slot's amount and the weight on the left of a cut inside it stay within a
/// parallelogram. Its corners are: none of the bin, all of it, only the part that adds most to the slot, and only the
/// rest. The slot's part of the purity is convex, so it is highest at one of them.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx2"))]
pub fn bound<P: Purity>(judge: &Judge, lefts: &Planes, frame: &Frame, bounds: &mut Vec<f64>) {
    // Far below any row's weight; it keeps an empty side from dividing by zero.
    const TINY: f64 = 1e-18;
    let (base, all) = (frame.base, &frame.whole.all[..]);
    let ([low, high], purity, per_weight) = (judge.reach, frame.whole.purity, judge.per_weight);
    let per_reach = 1.0 / (high - low);
    fill(bounds, lefts.len, |group| {
        let (weight_before, weight_after) = span(lefts, 0, group, base[0]);
        let mut most = [0.0; LANES];
        for plane in 1..lefts.count() {
            let (before, after) = span(lefts, plane, group, base[plane]);
            let (amount, weight) = (all[plane], all[0]);
            let part = |left: f64, on_left: f64| {
                P::part((left, higher(TINY, on_left)), (amount - left, higher(TINY, weight - on_left)))
            };
            let bin = each(|lane| weight_after[lane] - weight_before[lane]);
            let at_high = each(|lane| (after[lane] - before[lane] - low * bin[lane]) * per_reach);
            let at_low = each(|lane| bin[lane] - at_high[lane]);
            let mut best = each(|lane| part(before[lane], weight_before[lane]));
            for (share, reach) in [(at_high, high), (at_low, low)] {
                best = each(|lane| {
                    higher(best[lane], part(before[lane] + share[lane] * reach, weight_before[lane] + share[lane]))
                });
            }
            most = each(|lane| most[lane] + higher(best[lane], part(after[lane], weight_after[lane])));
        }
        each(|lane| (most[lane] - purity) * per_weight)
    });
}

/// The running sums before and after each bin of a group.
#[inline(always)]
fn span(lefts: &Planes, plane: usize, group: usize, base: f64) -> (Lanes, Lanes) {
    let first = if group == 0 { 0.0 } else { lefts.lanes(plane, group - 1)[LANES - 1] };
    let after = lefts.lanes(plane, group);
    (each(|lane| base + if lane == 0 { first } else { after[lane - 1] }), each(|lane| base + after[lane]))
}
