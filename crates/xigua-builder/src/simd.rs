//! Vectors of eight `f64` lanes, in the widest instructions that the processor has. All widths give the same bits.
//!
//! A function that takes a [`Simd`] token must be `#[inline(always)]` and be reached through [`with_simd`].

use std::ops::{Add, Div, Mul, Sub};

pub use fearless_simd::Simd;
use fearless_simd::prelude::*;
use fearless_simd::{f64x8, mask64x8, u64x8};
use xigua_metrics::purity::Real;

pub const LANES: usize = 8;

/// Eight numbers in memory.
pub type Lanes = [f64; LANES];

/// Evaluates `simd => expression` with the token of the widest instructions.
macro_rules! with_simd {
    ($simd:pat => $expression:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $expression)
    };
}
pub(crate) use with_simd;

#[inline(always)]
pub fn per_lane<T: Copy + Default>(value: impl Fn(usize) -> T) -> [T; LANES] {
    let mut lanes = [T::default(); LANES];
    for (lane, place) in lanes.iter_mut().enumerate() {
        *place = value(lane);
    }
    lanes
}

/// Eight numbers in registers.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd>(f64x8<S>);

pub type Mask<S> = mask64x8<S>;

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub fn load(simd: S, lanes: &Lanes) -> Self {
        Self(f64x8::load_array_ref(simd, lanes))
    }

    #[inline(always)]
    pub fn splat(simd: S, number: f64) -> Self {
        Self(f64x8::splat(simd, number))
    }

    #[inline(always)]
    pub fn lanes(self) -> Lanes {
        self.0.to_array()
    }

    #[inline(always)]
    pub fn above(self, number: f64) -> Mask<S> {
        self.0.simd_gt(number)
    }

    #[inline(always)]
    pub fn equals(self, number: f64) -> Mask<S> {
        self.0.simd_eq(number)
    }

    /// Neither may hold NaN.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    pub fn at_least(self, number: f64) -> Self {
        Self(self.0.max(number))
    }

    #[inline(always)]
    pub fn reduce_max(self) -> f64 {
        self.0.reduce_max()
    }

    /// These numbers where `mask` holds, and `otherwise` elsewhere.
    #[inline(always)]
    pub fn masked(self, mask: Mask<S>, otherwise: f64) -> Self {
        Self(mask.select(self.0, f64x8::splat(self.0.simd, otherwise)))
    }

    /// These scores where `mask` holds; elsewhere minus infinity, which loses to any score.
    #[inline(always)]
    pub fn only_if(self, mask: Mask<S>) -> Self {
        self.masked(mask, f64::NEG_INFINITY)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl<S: Simd> $name for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<S: Simd> $name<f64> for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                Self(self.0.$method(other))
            }
        }
    };
}
operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
operator!(Div, div);

impl<S: Simd> Real for Vector<S> {
    #[inline(always)]
    fn rebuild(self, add: u64, shift: u32, keep: u64, then_add: u64) -> Self {
        let bits: u64x8<S> = self.0.bitcast();
        Self(((((bits + add) >> shift) & keep) + then_add).bitcast())
    }
}

/// Where the high halves of two lists of words differ.
#[inline(always)]
pub fn high_halves_differ<S: Simd>(simd: S, first: [u64; LANES], second: [u64; LANES]) -> Mask<S> {
    ((u64x8::load_array(simd, first) ^ u64x8::load_array(simd, second)) >> 32).simd_ne(0)
}
