//! The arithmetic under every score, in the form that a split search needs.
//!
//! A node's *purity* is minus its weight times its impurity, give or take a sum that no split changes. So the gain of
//! a split is the purity of its branches less that of the node, over the node's weight. Purity is put together from
//! one term for each class, which lets a search update it as single rows change sides.

pub use crate::real::Real;
use crate::real::log2;

/// An impurity whose purity is built from a term for each class.
pub trait Purity {
    /// The term of a class with this weight.
    fn term<R: Real>(amount: R) -> R;

    /// The purity of a node whose terms add up to `terms`.
    fn purity<R: Real>(terms: R, weight: R) -> R;

    /// The purity of two nodes together, each given as its terms and its weight.
    #[inline(always)]
    fn of_both<R: Real>(left: (R, R), right: (R, R)) -> R {
        Self::purity(left.0, left.1) + Self::purity(right.0, right.1)
    }

    /// One class's part of [`of_both`](Self::of_both), given the class's amount and the whole weight on each side.
    ///
    /// The parts of all classes add up to the purity. Each is convex in its arguments, so over any polygon of them it
    /// is largest at a corner: this is what lets a search bound the cuts that it has not tried.
    fn part<R: Real>(left: (R, R), right: (R, R)) -> R;
}

/// Entropy, in bits.
#[derive(Debug, Clone, Copy)]
pub struct Entropy;

impl Purity for Entropy {
    #[inline(always)]
    fn term<R: Real>(amount: R) -> R {
        amount * log2(amount)
    }

    #[inline(always)]
    fn purity<R: Real>(terms: R, weight: R) -> R {
        terms - Self::term(weight)
    }

    #[inline(always)]
    fn part<R: Real>(left: (R, R), right: (R, R)) -> R {
        left.0 * log2(left.0 / left.1) + right.0 * log2(right.0 / right.1)
    }
}

/// Gini impurity when the amounts are class weights, and variance when the one amount is the sum of the targets.
#[derive(Debug, Clone, Copy)]
pub struct Squares;

impl Purity for Squares {
    #[inline(always)]
    fn term<R: Real>(amount: R) -> R {
        amount * amount
    }

    #[inline(always)]
    fn purity<R: Real>(terms: R, weight: R) -> R {
        terms / weight
    }

    /// One division instead of two.
    #[inline(always)]
    fn of_both<R: Real>(left: (R, R), right: (R, R)) -> R {
        Self::purity(left.0 * right.1 + right.0 * left.1, left.1 * right.1)
    }

    #[inline(always)]
    fn part<R: Real>(left: (R, R), right: (R, R)) -> R {
        Self::of_both((Self::term(left.0), left.1), (Self::term(right.0), right.1))
    }
}
