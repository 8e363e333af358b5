//! Keeping the two-way cuts of a column that may yet be its best, so that ties are settled in one place and the
//! order of the search cannot matter.

use std::cmp::Ordering;

use super::offer::Ask;
use super::{Offer, Shape, Thoroughness};
use crate::score::Whole;

/// A two-way cut. Of tied cuts, the least wins.
pub trait Cut {
    fn compare(&self, other: &Self) -> Ordering;
}

pub struct Finalists<C> {
    /// Each with its gain and the weight of one side.
    cuts: Vec<(C, f64, f64)>,
    best: f64,
    bar: f64,
    /// How far below the best a cut is still kept.
    margin: f64,
}

impl<C> Default for Finalists<C> {
    fn default() -> Self {
        Self { cuts: Vec::new(), best: 0.0, bar: 0.0, margin: 0.0 }
    }
}

impl<C: Cut> Finalists<C> {
    #[inline]
    pub fn begin(&mut self, ask: &Ask) {
        self.cuts.clear();
        (self.best, self.bar) = (f64::NEG_INFINITY, ask.bar);
        self.margin = if ask.thoroughness == Thoroughness::EveryCut { f64::INFINITY } else { ask.judge.tie };
    }

    /// The least gain that still matters.
    #[inline]
    pub fn floor(&self) -> f64 {
        (self.best.max(self.bar) - self.margin).max(f64::MIN)
    }

    pub fn best(&self) -> f64 {
        self.best
    }

    /// Notes that the best cut gains more than this.
    pub fn raise_bar(&mut self, gain: f64) {
        self.bar = self.bar.max(gain);
    }

    /// Keeps those of `gains` that matter; `describe` gives a cut and the weight of its left side.
    #[inline]
    pub fn admit(&mut self, gains: &[f64], highest: f64, mut describe: impl FnMut(usize) -> (C, f64)) {
        if highest >= self.floor() {
            self.best = self.best.max(highest);
            let floor = self.floor();
            for (at, &gain) in gains.iter().enumerate().filter(|(_, gain)| **gain >= floor) {
                let (cut, weight) = describe(at);
                self.cuts.push((cut, gain, weight));
            }
        }
    }

    /// The winning cut, if it clears the bar.
    #[inline]
    pub fn offer(&mut self, ask: &Ask, whole: &Whole, shape: impl Fn(&C) -> Shape) -> Option<Offer> {
        if self.best <= self.bar {
            return None;
        }
        let tied = self.cuts.iter().filter(|(_, gain, _)| *gain >= self.best - ask.judge.tie);
        let (winner, _, left) = tied.min_by(|a, b| a.0.compare(&b.0))?;
        let mut offer = ask.offer(whole, shape(winner), self.best, &[*left, whole.all[0] - left]);
        if ask.thoroughness >= Thoroughness::Ties {
            let floor = self.floor();
            self.cuts.sort_by(|a, b| a.0.compare(&b.0));
            self.cuts.dedup_by(|a, b| a.0.compare(&b.0).is_eq());
            offer.cuts =
                self.cuts.iter().filter(|cut| cut.1 >= floor).map(|(cut, gain, _)| (shape(cut), *gain)).collect();
        }
        Some(offer)
    }
}
