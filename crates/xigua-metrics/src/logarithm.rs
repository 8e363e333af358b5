//! A logarithm without branches or calls, so that loops over it become vector code.

use std::f64::consts::{FRAC_1_SQRT_2, LOG2_E};

const MANTISSA_BITS: u32 = 52;

/// The base-2 logarithm of a positive number, good to a few units in the last place. For zero it is finite, which
/// makes `0 * log2(0)` the zero that entropy needs.
#[inline(always)]
pub(crate) fn log2(x: f64) -> f64 {
    // x = mantissa * 2^exponent, with the mantissa between √½ and √2.
    let shifted = x.to_bits().wrapping_add(1f64.to_bits() - FRAC_1_SQRT_2.to_bits());
    let mantissa = f64::from_bits((shifted & ((1 << MANTISSA_BITS) - 1)) + FRAC_1_SQRT_2.to_bits());
    let whole_numbers = (1u64 << MANTISSA_BITS) as f64;
    let exponent = f64::from_bits(whole_numbers.to_bits() | shifted >> MANTISSA_BITS) - (whole_numbers + 1023.0);

    // ln(m) = 2 (s + s³/3 + s⁵/5 + …) with s = (m - 1) / (m + 1); odd and even terms are summed side by side.
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    let (s2, s4) = (s * s, (s * s) * (s * s));
    let even = 1.0 + s4 * (1.0 / 5.0 + s4 * (1.0 / 9.0 + s4 * (1.0 / 13.0 + s4 * (1.0 / 17.0))));
    let odd = 1.0 / 3.0 + s4 * (1.0 / 7.0 + s4 * (1.0 / 11.0 + s4 * (1.0 / 15.0 + s4 * (1.0 / 19.0))));
    exponent + (2.0 * LOG2_E) * s * (even + s2 * odd)
}

#[test]
fn agrees_with_the_standard_library() {
    let powers = (-2000..2000).map(|step| 1.37f64.powi(step));
    for x in powers.chain((1..5000).map(f64::from)).chain((1..5000).map(|step| f64::from(step) / 2500.0)) {
        assert!((log2(x) - x.log2()).abs() <= 4.0 * f64::EPSILON * x.log2().abs(), "{x}");
    }
}
