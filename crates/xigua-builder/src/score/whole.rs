//! The rows that one column divides at a node, and the places that its blanks may take.

use super::Judge;
use crate::Missing;

/// The totals of the rows that a column's splits are scored on.
#[derive(Default)]
pub struct Whole {
    /// Those of the known rows if blanks are spread; else those of all rows.
    pub all: Vec<f64>,
    pub blank: Vec<f64>,
    pub purity: f64,
    nothing: Vec<f64>,
    places_blanks: bool,
}

/// What every cut of a sweep has in common.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub whole: &'a Whole,
    /// Totals that are on the left of every cut.
    pub base: &'a [f64],
    /// The least weight of a side.
    pub least: f64,
    /// The side that blanks are on, if they are scored.
    pub blanks: Option<u32>,
}

impl Whole {
    /// `fill` is handed zeroed totals for all rows and for the blank ones.
    pub fn fill(&mut self, judge: &Judge, fill: impl FnOnce(&mut [f64], &mut [f64])) {
        for totals in [&mut self.all, &mut self.blank, &mut self.nothing] {
            totals.clear();
            totals.resize(judge.slots + 1, 0.0);
        }
        fill(&mut self.all, &mut self.blank);
        self.places_blanks = self.blank[0] > 0.0 && judge.missing == Missing::BestBranch;
        if !self.places_blanks {
            self.all.iter_mut().zip(&self.blank).for_each(|(all, blank)| *all -= blank);
        }
        self.purity = judge.purity(&self.all);
    }

    /// These totals of a node if a column has no blanks; else `spare`, with the blanks that `add_blanks` adds up.
    #[inline]
    pub fn with_blanks<'a>(
        &'a self,
        judge: &Judge,
        add_blanks: Option<impl Fn(&mut [f64])>,
        spare: &'a mut Self,
    ) -> &'a Self {
        let Some(add_blanks) = add_blanks else { return self };
        spare.fill(judge, |all, blank| {
            all.copy_from_slice(&self.all);
            add_blanks(blank);
        });
        spare
    }

    /// Whether there are blanks and they must take one branch.
    pub fn places_blanks(&self) -> bool {
        self.places_blanks
    }

    /// The weight of the blanks that are spread.
    pub fn spread_weight(&self) -> f64 {
        if self.places_blanks { 0.0 } else { self.blank[0] }
    }

    /// The frame in which nothing is on the left to begin with.
    pub fn frame(&self, least: f64) -> Frame<'_> {
        Frame { whole: self, base: &self.nothing, least, blanks: self.places_blanks.then_some(1) }
    }

    /// A frame for each side that blanks may be on.
    pub fn frames(&self, least: f64) -> impl Iterator<Item = Frame<'_>> {
        let frame = self.frame(least);
        std::iter::once(frame).chain(self.places_blanks.then_some(Frame {
            base: &self.blank,
            blanks: Some(0),
            ..frame
        }))
    }
}
