//! Numbers that scores can be computed in: one at a time, or several side by side.

use std::f64::consts::{FRAC_1_SQRT_2, LOG2_E};
use std::ops::{Add, Div, Mul, Sub};

/// An `f64`, or a vector of them.
pub trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Mul<f64, Output = Self>
{
    /// The number whose bits are `((bits + add) >> shift & keep) + then_add`, wrapping around.
    fn rebuild(self, add: u64, shift: u32, keep: u64, then_add: u64) -> Self;
}

impl Real for f64 {
    #[inline(always)]
    fn rebuild(self, add: u64, shift: u32, keep: u64, then_add: u64) -> Self {
        Self::from_bits((self.to_bits().wrapping_add(add) >> shift & keep).wrapping_add(then_add))
    }
}

/// The base-2 logarithm of a positive number, good to a few units in the last place, and without branches or calls.
/// For zero it is finite, which makes `0 * log2(0)` the zero that entropy needs.
#[inline(always)]
pub(crate) fn log2<R: Real>(x: R) -> R {
    const MANTISSA_BITS: u32 = 52;
    // x = mantissa * 2^exponent, with the mantissa between √½ and √2.
    let (lowest, whole_numbers) = (FRAC_1_SQRT_2.to_bits(), (1u64 << MANTISSA_BITS) as f64);
    let carry = 1f64.to_bits() - lowest;
    let mantissa = x.rebuild(carry, 0, (1 << MANTISSA_BITS) - 1, lowest);
    let exponent = x.rebuild(carry, MANTISSA_BITS, u64::MAX, whole_numbers.to_bits()) + -(whole_numbers + 1023.0);

    // ln(m) = 2 (s + s³/3 + s⁵/5 + …) with s = (m - 1) / (m + 1); odd and even terms are summed side by side.
    let s = (mantissa + -1.0) / (mantissa + 1.0);
    let (s2, s4) = (s * s, (s * s) * (s * s));
    let even = s4 * (s4 * (s4 * (s4 * (1.0 / 17.0) + 1.0 / 13.0) + 1.0 / 9.0) + 1.0 / 5.0) + 1.0;
    let odd = s4 * (s4 * (s4 * (s4 * (1.0 / 19.0) + 1.0 / 15.0) + 1.0 / 11.0) + 1.0 / 7.0) + 1.0 / 3.0;
    exponent + s * (2.0 * LOG2_E) * (even + s2 * odd)
}

#[test]
fn the_logarithm_agrees_with_the_standard_library() {
    let powers = (-2000..2000).map(|step| 1.37f64.powi(step));
    for x in powers.chain((1..5000).map(f64::from)).chain((1..5000).map(|step| f64::from(step) / 2500.0)) {
        assert!((log2(x) - x.log2()).abs() <= 4.0 * f64::EPSILON * x.log2().abs(), "{x}");
    }
}
