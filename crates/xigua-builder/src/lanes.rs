//! Eight numbers at a time. Loops over them are written so that they become vector code; functions marked
//! `multiversion` are built for several widths, of which the widest that the processor runs is picked at run time.
//! All widths give the same bits.

pub const LANES: usize = 8;

pub type Lanes = [f64; LANES];

#[inline(always)]
pub fn each(value: impl Fn(usize) -> f64) -> Lanes {
    let mut lanes = [0.0; LANES];
    for (lane, place) in lanes.iter_mut().enumerate() {
        *place = value(lane);
    }
    lanes
}

/// Unlike `f64::max`, this is one instruction. It keeps `a` if `b` is NaN.
#[inline(always)]
pub fn higher(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

#[inline(always)]
pub fn highest(lanes: Lanes) -> f64 {
    let [a, b, c, d] = std::array::from_fn(|lane| higher(lanes[lane], lanes[lane + LANES / 2]));
    higher(higher(a, c), higher(b, d))
}

/// `gain` if it counts, else minus infinity.
#[inline(always)]
pub fn only_if(counts: bool, gain: f64) -> f64 {
    if counts { gain } else { f64::NEG_INFINITY }
}
