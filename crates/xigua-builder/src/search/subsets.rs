//! The best division of a column's categories into two groups. Blanks that must take a branch are one more category.

use std::cmp::Ordering;

use xigua_core::Rule;

use super::finalists::{Cut, Finalists};
use super::groups::Groups;
use super::offer::Ask;
use super::{Offer, Shape, Thoroughness};
use crate::score::{Frame, Planes, Whole};

/// Up to this many categories, every subset is tried.
pub const MOST_FOR_EVERY_SUBSET: usize = 16;
/// Up to this many, a working that lists every cut gets every subset, even where a shortcut would do.
const MOST_TO_LIST: usize = 8;
/// The subsets of this many categories are scored at once.
const BATCH_BITS: usize = 7;
/// How often the bounded search turns one ordering into a better one.
const MOST_REFINEMENTS: usize = 8;

/// For each category, whether it is in the group of the first.
pub struct Subset(Vec<bool>);

impl Subset {
    fn new(sides: impl Iterator<Item = bool>) -> Self {
        let mut sides: Vec<bool> = sides.collect();
        let first = sides[0];
        sides.iter_mut().for_each(|side| *side = *side == first);
        Self(sides)
    }

    fn shape(&self, keys: &[u32]) -> Shape {
        let group =
            |wanted| keys.iter().zip(&self.0).filter(|(_, side)| **side == wanted).map(|(&key, _)| key).collect();
        let groups: [Box<[u32]>; 2] = [group(true), group(false)];
        let rule = if groups[1].is_empty() { Rule::Presence } else { Rule::Groups(groups.into()) };
        Shape::Ready { rule, blanks: self.0.get(keys.len()).map(|&is_first| u32::from(!is_first)) }
    }
}

impl Cut for Subset {
    /// The last category on which two subsets differ goes to the second group.
    fn compare(&self, other: &Self) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

#[derive(Default)]
pub struct Subsets {
    finalists: Finalists<Subset>,
    /// The categories' totals, with those that belong together merged.
    merged: Planes,
    /// Each category's position in `merged`.
    merged_into: Vec<usize>,
    lefts: Planes,
    gains: Vec<f64>,
    order: Vec<u32>,
}

impl Subsets {
    pub fn offer(&mut self, ask: &Ask, whole: &Whole, groups: &mut Groups) -> Option<Offer> {
        let (items, frame) = (&mut groups.totals, whole.frame(ask.judge.least));
        if whole.places_blanks() {
            items.set(items.len, &whole.blank);
            items.len += 1;
        }
        if items.len < 2 {
            return None;
        }
        self.finalists.begin(ask);
        // The shortcuts rest on theorems that assume no least weight; with two classes rpart takes one anyway.
        let is_free = items.plane(0).iter().all(|&weight| weight > frame.least);
        let lists_all = is_free && ask.thoroughness == Thoroughness::EveryCut && items.len <= MOST_TO_LIST;
        let is_ordered = ask.judge.slots <= 2 && (is_free || ask.job.table.data.schema().classes().len() <= 2);
        if is_ordered && !lists_all {
            self.try_ordering(ask, &frame, items, &[1.0]);
        } else {
            self.merge_pure(items, is_free && !lists_all);
            if self.merged.len <= MOST_FOR_EVERY_SUBSET + usize::from(whole.places_blanks()) {
                self.try_every_subset(ask, &frame);
            } else {
                self.try_some_orderings(ask, &frame, items);
            }
        }
        // Where nothing is gained all subsets tie, and the shortcuts may have passed over the first.
        if self.finalists.best() <= ask.judge.tie && ask.bar <= ask.judge.tie {
            self.try_ordering(ask, &frame, items, &[]);
        }
        self.finalists.offer(ask, whole, |subset| subset.shape(&groups.keys))
    }

    /// Orders the categories by their mean along `direction`, and tries each cut of that order. With two classes, or
    /// regression, the best subset is one of these. Returns the best gain and its cut.
    fn try_ordering(&mut self, ask: &Ask, frame: &Frame, items: &Planes, direction: &[f64]) -> (f64, usize) {
        self.gains.clear();
        self.gains.resize(items.len, 0.0);
        let means = &mut self.gains;
        for (slot, &factor) in direction.iter().enumerate().filter(|(_, factor)| **factor != 0.0) {
            means.iter_mut().zip(items.plane(slot + 1)).for_each(|(mean, amount)| *mean += factor * amount);
        }
        means.iter_mut().zip(items.plane(0)).for_each(|(mean, weight)| *mean /= weight);
        self.order.clear();
        self.order.extend(0..items.len as u32);
        self.order.sort_by(|&a, &b| means[a as usize].total_cmp(&means[b as usize]));

        self.lefts.accumulate(items, &self.order);
        let highest = ask.judge.score(&self.lefts, frame, &mut self.gains);
        let best = self.gains.iter().position(|&gain| gain >= highest - ask.judge.tie).unwrap_or(0);
        // Listing a long run of ties would take time in the square of its length.
        let listed = if highest <= ask.judge.tie && items.len > MOST_TO_LIST { best..best + 1 } else { 0..items.len };
        self.finalists.admit(&self.gains[listed.clone()], highest, |cut| {
            let mut sides = vec![false; items.len];
            self.order[..=listed.start + cut].iter().for_each(|&item| sides[item as usize] = true);
            (Subset::new(sides.into_iter()), self.lefts.plane(0)[listed.start + cut])
        });
        (highest, best)
    }

    /// Starts from the order by each of the heaviest classes, then keeps reordering along the line between the two
    /// groups' means while that helps.
    fn try_some_orderings(&mut self, ask: &Ask, frame: &Frame, items: &Planes) {
        let all = &frame.whole.all;
        let mut slots: Vec<usize> = (0..ask.judge.slots).collect();
        slots.sort_by(|&a, &b| all[b + 1].total_cmp(&all[a + 1]));
        for &start in slots.iter().take((4096 / items.len).clamp(2, 8)) {
            let mut direction: Vec<f64> = (0..slots.len()).map(|slot| f64::from(slot == start)).collect();
            let mut reached = f64::NEG_INFINITY;
            for _ in 0..=MOST_REFINEMENTS {
                let (gain, cut) = self.try_ordering(ask, frame, items, &direction);
                if gain <= reached + ask.judge.tie {
                    break;
                }
                reached = gain;
                let weight = self.lefts.plane(0)[cut];
                let apart = |(left, total): (f64, &f64)| left / weight - (total - left) / (all[0] - weight);
                direction = self.lefts.get(cut).zip(all).skip(1).map(apart).collect();
            }
        }
    }

    /// Categories that hold one and the same class are never parted by a best subset, so they can go as one.
    fn merge_pure(&mut self, items: &Planes, is_allowed: bool) {
        let mut of_class = vec![None; items.count()];
        let mut count = 0;
        self.merged_into.clear();
        for (item, &weight) in items.plane(0).iter().enumerate() {
            let class = items.get(item).skip(1).position(|amount| amount == weight).filter(|_| is_allowed);
            let place = class.map_or(count, |class| *of_class[class].get_or_insert(count));
            count = count.max(place + 1);
            self.merged_into.push(place);
        }
        self.merged.reshape(items.count(), count);
        for (plane, sums) in self.merged.planes_mut().enumerate() {
            sums.fill(0.0);
            self.merged_into.iter().zip(items.plane(plane)).for_each(|(&place, amount)| sums[place] += amount);
        }
    }

    /// A subset is a bit for each merged category but the last, which stays on the right.
    fn try_every_subset(&mut self, ask: &Ask, frame: &Frame) {
        let bits = self.merged.len - 1;
        let low_bits = bits.min(BATCH_BITS);
        self.lefts.reshape(self.merged.count(), 1 << low_bits);
        for (plane, sums) in self.lefts.planes_mut().enumerate() {
            sums[0] = 0.0;
            for (bit, amount) in self.merged.plane(plane)[..low_bits].iter().enumerate() {
                let (without, with) = sums.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + amount);
            }
        }
        let mut base = vec![0.0; self.merged.count()];
        for high in (0..1usize << bits).step_by(1 << low_bits) {
            for (plane, base) in base.iter_mut().enumerate() {
                *base =
                    (low_bits..bits).filter(|bit| high >> bit & 1 == 1).map(|bit| self.merged.plane(plane)[bit]).sum();
            }
            let highest = ask.judge.score(&self.lefts, &Frame { base: &base, ..*frame }, &mut self.gains);
            self.finalists.admit(&self.gains, highest, |low| {
                let sides = self.merged_into.iter().map(|bit| (high | low) >> bit & 1 == 1);
                (Subset::new(sides), base[0] + self.lefts.plane(0)[low])
            });
        }
    }
}
