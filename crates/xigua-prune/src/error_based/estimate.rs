//! C4.5's pessimistic guess at the errors of a leaf.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::Error;

/// Weights and estimates that are closer than this are equal.
pub(super) const EPSILON: f64 = 1e-6;

/// How hard error-based pruning prunes: the smaller, the harder.
///
/// ```
/// // Six rows without an error are still expected to bring 1.24 errors.
/// let errors = xigua_prune::Confidence::default().estimate(6.0, 0.0);
/// assert!((errors - 1.238).abs() < 1e-3);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Confidence {
    level: f64,
    /// The standard normal deviate that is exceeded with probability `level`.
    deviate: f64,
}

impl Default for Confidence {
    /// C4.5's own, 0.25.
    fn default() -> Self {
        Self::at(0.25)
    }
}

impl Confidence {
    /// A level above 0 and at most 0.5.
    pub fn new(level: f64) -> Result<Self, Error> {
        if level > 0.0 && level <= 0.5 { Ok(Self::at(level)) } else { Err(Error::BadConfidence(level)) }
    }

    fn at(level: f64) -> Self {
        Self { level, deviate: -Normal::standard().inverse_cdf(level) }
    }

    /// The errors to expect of a leaf that gets `errors` of its training `weight` wrong: the upper confidence limit.
    pub fn estimate(self, weight: f64, errors: f64) -> f64 {
        if weight < EPSILON { 0.0 } else { errors + self.margin(weight, errors) }
    }

    fn margin(self, weight: f64, errors: f64) -> f64 {
        if errors < 1.0 {
            // The limit is exact for no errors; the normal approximation holds from one.
            let flawless = weight * (1.0 - self.level.powf(1.0 / weight));
            return flawless + errors * (self.margin(weight, 1.0) - flawless);
        } else if errors + 0.5 >= weight {
            return (weight - errors).max(0.0);
        }
        let (rate, squared) = ((errors + 0.5) / weight, self.deviate * self.deviate);
        let spread = (rate * (1.0 - rate) / weight + squared / (4.0 * weight * weight)).sqrt();
        weight * (rate + squared / (2.0 * weight) + self.deviate * spread) / (1.0 + squared / weight) - errors
    }
}
