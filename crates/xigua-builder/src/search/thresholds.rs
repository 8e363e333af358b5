//! The best threshold of a numeric column.

use std::cmp::Ordering;

use super::finalists::{Cut, Finalists};
use super::groups::Groups;
use super::offer::Ask;
use super::sweep::Sweep;
use super::{End, Offer, Shape, Thoroughness};
use crate::node::{Amounts, Entry, Example};
use crate::release8;
use crate::score::{Frame, Whole};

/// Up to this many thresholds are quicker to score than to rule out.
const FEW_THRESHOLDS: usize = 32;

pub struct Threshold {
    /// Ascends with the threshold: a group, and a place among its rows.
    place: (usize, usize),
    ends: [End; 2],
    blanks: Option<u32>,
}

impl Cut for Threshold {
    /// The lowest threshold; then blanks with the high values.
    fn compare(&self, other: &Self) -> Ordering {
        self.place.cmp(&other.place).then(other.blanks.cmp(&self.blanks))
    }
}

#[derive(Default)]
pub struct Thresholds {
    pub finalists: Finalists<Threshold>,
    sweep: Sweep,
    gains: Vec<f64>,
    /// The number of thresholds with enough weight on both sides; only counted for release 8.
    open: usize,
    has_list: bool,
}

impl Thresholds {
    #[inline]
    pub fn begin(&mut self, ask: &Ask) {
        self.finalists.begin(ask);
        (self.open, self.has_list) = (0, false);
    }

    /// Tries every cut of a column's list.
    #[inline]
    pub fn of_list<E: Example>(&mut self, ask: &Ask, whole: &Whole, list: &[Entry], examples: &[E], amounts: &Amounts) {
        self.has_list = true;
        // The cut before the first blank is the one of present against missing.
        let scored = &list[..Entry::split_blanks(list).0.len() + usize::from(whole.places_blanks())];
        for frame in frames(ask, whole) {
            self.within(ask, &frame, 0, scored, examples, amounts);
        }
    }

    /// Tries the cuts within `list`: the rows of one group.
    #[inline]
    pub fn within<E: Example>(
        &mut self,
        ask: &Ask,
        frame: &Frame,
        group: usize,
        list: &[Entry],
        examples: &[E],
        amounts: &Amounts,
    ) {
        self.sweep.run(ask, frame, list, amounts, |sweep| {
            self.open += count_open(ask, frame, 0.0, sweep.weights());
            if self.open > FEW_THRESHOLDS && ask.thoroughness == Thoroughness::EachColumn {
                // The charge can only grow, and a column that does not cover it drops out.
                self.finalists.raise_bar(release8::charge(self.open, ask.judge.weight) - ask.judge.tie);
            }
            let Some(highest) = sweep.score(ask.judge, frame, self.finalists.floor()) else { return };
            self.finalists.admit(&sweep.gains, highest, |cut| {
                let (place, weight) = sweep.cut(cut);
                let ends = [place, place + 1].map(|place| End::Row(examples[list[place].position()].row().index));
                (Threshold { place: (group, place), ends, blanks: frame.blanks }, weight)
            });
        });
    }

    /// Tries the cut after each group, given their running totals. `extremes` has a group's lowest and highest value.
    pub fn between(&mut self, ask: &Ask, whole: &Whole, groups: &Groups, extremes: impl Fn(usize) -> [End; 2]) {
        for frame in frames(ask, whole) {
            let highest = ask.judge.score(&groups.totals, &frame, &mut self.gains);
            self.open += count_open(ask, &frame, frame.base[0], groups.totals.plane(0));
            self.finalists.admit(&self.gains, highest, |group| {
                let next = if group + 1 < groups.keys.len() { extremes(group + 1)[0] } else { End::Number(f64::NAN) };
                let cut =
                    Threshold { place: (group, usize::MAX), ends: [extremes(group)[1], next], blanks: frame.blanks };
                (cut, frame.base[0] + groups.totals.plane(0)[group])
            });
        }
    }

    #[inline]
    pub fn offer(&mut self, ask: &Ask, whole: &Whole) -> Option<Offer> {
        let offer = self.finalists.offer(ask, whole, |cut| Shape::Gap {
            ends: cut.ends,
            below: self.has_list.then(|| cut.place.1 + 1),
            blanks: cut.blanks,
        })?;
        Some(Offer { thresholds: self.open.max(1), ..offer })
    }
}

/// The frames in which a numeric column is scored.
#[inline]
pub fn frames<'a>(ask: &Ask, whole: &'a Whole) -> impl Iterator<Item = Frame<'a>> + use<'a> {
    let (job, per_weight) = (ask.job, ask.judge.scale.per_weight);
    if !job.is_release8() {
        return whole.frames(ask.judge.least);
    }
    let classes = job.table.data.schema().classes().len();
    let least = release8::least_side(whole.all[0] / per_weight, classes, job.settings.min_leaf.unwrap_or(0.0));
    whole.frames(release8::nearly(least) * per_weight)
}

/// For release 8, how many cuts with `base` and one of `weights` on their left are allowed.
#[inline]
fn count_open(ask: &Ask, frame: &Frame, base: f64, weights: &[f64]) -> usize {
    if !ask.job.is_release8() || frame.blanks == Some(0) {
        return 0;
    }
    let too_light = weights.partition_point(|weight| base + weight <= frame.least);
    weights[too_light..].partition_point(|weight| frame.whole.all[0] - (base + weight) > frame.least)
}
