//! The survey of a stretch of one column's cuts, taken as eight bins.

use xigua_metrics::purity::Entropy;

use super::with_safety;
use crate::lanes::{LANES, Simd, each, widest};
use crate::score::{Abreast, Few, Judge, Planes, Totals};

/// A gain that none of some consecutive cuts of two classes beats. `all` holds the totals of the rows scored.
pub fn entropy_ceiling(judge: &Judge, lefts: &Planes, all: &[f64]) -> f64 {
    widest!(simd => ceiling(simd, judge, lefts, all))
}

#[inline(always)]
fn ceiling<S: Simd>(simd: S, judge: &Judge, lefts: &Planes, all: &[f64]) -> f64 {
    let edges =
        |first| [0, 1, 2].map(|plane| each(|lane| lefts.plane(plane)[(first + lane) * (lefts.len - 1) / LANES]));
    let (before, after) = (Few::load(simd, 2, &edges(0)), Few::load(simd, 2, &edges(1)));
    let abreast = Abreast::<S, Few<S>>::new::<Entropy>(simd, judge, all, &[]);
    let at_edges = abreast.cut::<Entropy>(&before).max(abreast.cut::<Entropy>(&after));
    with_safety(judge, abreast.gain(at_edges.max(abreast.bound::<Entropy>(&before, &after)))).highest()
}
