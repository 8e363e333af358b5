//! What rows add up to in one bin of a histogram.

use std::ops::{Add, Sub};

/// What a histogram holds for one bin and slot.
pub trait Cell: Copy + Default + Add<Output = Self> + Sub<Output = Self> + Send + Sync {
    const IS_CLASS: bool = true;

    fn weight(self) -> f64;

    /// The slot's amount: the weight of its class, or the sum of the targets' distances from `mean`.
    #[inline(always)]
    fn amount(self, _mean: f64) -> f64 {
        self.weight()
    }

    /// Adds this cell of `slot` to `totals`.
    #[inline(always)]
    fn add_to(self, slot: usize, mean: f64, totals: &mut [f64]) {
        totals[0] += self.weight();
        totals[1 + slot] += self.amount(mean);
    }
}

impl Cell for i32 {
    #[inline(always)]
    fn weight(self) -> f64 {
        self.into()
    }
}

impl Cell for f64 {
    #[inline(always)]
    fn weight(self) -> f64 {
        self
    }
}

/// A weight, and a weighted sum of targets.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Moments(pub [f64; 2]);

impl Add for Moments {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }
}

impl Sub for Moments {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1]])
    }
}

impl Cell for Moments {
    const IS_CLASS: bool = false;

    #[inline(always)]
    fn weight(self) -> f64 {
        self.0[0]
    }

    #[inline(always)]
    fn amount(self, mean: f64) -> f64 {
        self.0[1] - mean * self.0[0]
    }
}
