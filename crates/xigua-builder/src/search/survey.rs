//! A quick look at eight columns at a time, which tells the few that can win from the many that cannot.

use multiversion::multiversion;
use xigua_metrics::purity::{Entropy, Purity, Squares};

use super::labels::Labels;
use crate::bins::Tile;
use crate::lanes::{LANES, Lanes, each, higher, highest, only_if};
use crate::node::{Cell, Entry, Histogram};
use crate::score::{Abreast, Formula, Judge, Planes, Totals, purity};

/// With more classes, going along one list at a time is quicker.
const MOST_SLOTS_FOR_LISTS: usize = 6;

/// What each of eight columns can gain.
pub struct Survey {
    /// The gain of some allowed cut: a threshold, or one category against the rest.
    pub floors: Lanes,
    /// A gain that no split beats.
    pub ceilings: Lanes,
    /// If bins mix values: for each, a gain that no cut within it or at its edges beats.
    pub by_bin: Vec<Lanes>,
}

impl Survey {
    /// Surveys a tile's histogram, given the node's totals. A custom impurity is never surveyed.
    pub fn of_histogram<C: Cell>(judge: &Judge, tile: &Tile, histogram: &Histogram<C>, node: &[f64]) -> Self {
        match (judge.formula, judge.slots <= 2) {
            (Formula::Entropy, true) => bins::<Entropy, [Lanes; 3], C>(judge, tile, histogram, node),
            (Formula::Entropy, false) => bins::<Entropy, Vec<Lanes>, C>(judge, tile, histogram, node),
            (_, true) => bins::<Squares, [Lanes; 3], C>(judge, tile, histogram, node),
            (_, false) => bins::<Squares, Vec<Lanes>, C>(judge, tile, histogram, node),
        }
    }

    /// Whether [`of_lists`](Self::of_lists) saves work at a node.
    pub fn suits_lists(judge: &Judge) -> bool {
        judge.slots <= if matches!(judge.formula, Formula::Squares) { MOST_SLOTS_FOR_LISTS } else { 2 }
    }

    /// The best gain of each of eight numeric columns.
    pub fn of_lists(judge: &Judge, lists: [&[Entry]; LANES], labels: &Labels, node: &[f64]) -> Lanes {
        match (judge.formula, judge.slots <= 2) {
            (Formula::Entropy, _) => entries::<Entropy, [Lanes; 3]>(judge, lists, labels, node),
            (_, true) => entries::<Squares, [Lanes; 3]>(judge, lists, labels, node),
            (_, false) => entries::<Squares, Vec<Lanes>>(judge, lists, labels, node),
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx2"))]
fn bins<P: Purity, T: Totals, C: Cell>(judge: &Judge, tile: &Tile, histogram: &Histogram<C>, node: &[f64]) -> Survey {
    let mut blank = T::zero(judge.slots);
    for (lane, bin) in tile.blank_bins() {
        for (slot, cell) in histogram.cells_of(bin).map(|cells| cells[lane]).enumerate() {
            blank.as_mut()[0][lane] += cell.weight();
            blank.as_mut()[slot + 1][lane] = cell.amount(judge.mean);
        }
    }
    let abreast = Abreast::new::<P>(judge, node, &blank);
    // The purity with every category apart, which no grouping beats.
    let mut finest = if abreast.places_blanks { purity::<P>(blank.as_ref()) } else { [0.0; LANES] };
    let mut best = [f64::NEG_INFINITY; LANES];
    let mut by_bin = vec![[f64::NEG_INFINITY; LANES]; tile.mixed.len()];
    let mut before = T::zero(judge.slots);

    for blanks_go_left in [false, true].into_iter().take(1 + usize::from(abreast.places_blanks)) {
        let mut left = if blanks_go_left { blank.clone() } else { T::zero(judge.slots) };
        let mut edge = abreast.cut::<P>(left.as_ref());
        for bin in 0..tile.bins {
            if !tile.mixed.is_empty() {
                before.as_mut().copy_from_slice(left.as_ref());
            }
            add_bin(left.as_mut(), histogram, bin, &tile.is_numeric, judge.mean);
            let earlier = std::mem::replace(&mut edge, abreast.cut::<P>(left.as_ref()));
            let (allowed, place) = (abreast.if_allowed(left.as_ref(), edge), bin as f64);
            best = each(|lane| higher(best[lane], only_if(place < tile.known_bins[lane], allowed[lane])));
            if tile.has_categories && !blanks_go_left {
                let own = purity::<P>(left.as_ref());
                finest = each(|lane| finest[lane] + if place < tile.known_bins[lane] { own[lane] } else { 0.0 });
            }
            if let (Some(mixed), Some(most)) = (tile.mixed.get(bin), by_bin.get_mut(bin)) {
                let inside = abreast.bound::<P>(before.as_ref(), left.as_ref());
                let bounds = abreast.gain(each(|lane| higher(higher(earlier[lane], edge[lane]), inside[lane])));
                *most = each(|lane| higher(most[lane], only_if(mixed[lane] > 0.0, with_safety(judge, bounds[lane]))));
            }
        }
    }

    let (floors, finest) = (abreast.gain(best), abreast.gain(finest));
    let mut ceilings = each(|lane| if tile.is_numeric[lane] > 0.0 { floors[lane] } else { finest[lane] });
    for bounds in &by_bin {
        ceilings = each(|lane| higher(ceilings[lane], bounds[lane]));
    }
    Survey { floors, ceilings, by_bin }
}

/// Moves a bin to the left side. Where `keep` is 0 the column has categories, and the bin stands there alone.
#[inline(always)]
fn add_bin<C: Cell>(left: &mut [Lanes], histogram: &Histogram<C>, bin: usize, keep: &Lanes, mean: f64) {
    let mut weights = [0.0; LANES];
    for (slot, amounts) in left[1..].iter_mut().enumerate() {
        if let Some(cells) = histogram.get(slot, bin) {
            weights = each(|lane| weights[lane] + cells[lane].weight());
            *amounts = each(|lane| amounts[lane] * keep[lane] + cells[lane].amount(mean));
        }
    }
    left[0] = each(|lane| left[0][lane] * keep[lane] + weights[lane]);
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx2"))]
fn entries<P: Purity, T: Totals>(judge: &Judge, lists: [&[Entry]; LANES], labels: &Labels, node: &[f64]) -> Lanes {
    let rows = lists[0].len();
    let mut blank = T::zero(judge.slots);
    for (lane, list) in lists.iter().enumerate() {
        let blanks = Entry::split_blanks(list).1;
        if !blanks.is_empty() {
            let totals = &mut [0.0; MOST_SLOTS_FOR_LISTS + 1][..=judge.slots];
            labels.add_entries(blanks, totals);
            blank.as_mut().iter_mut().zip(totals).for_each(|(plane, total)| plane[lane] = *total);
        }
    }
    let abreast = Abreast::new::<P>(judge, node, &blank);
    let (mut lists, pairs, other) = (lists, &labels.pairs[..], f64::from(judge.slots == 2));
    for list in &mut lists {
        *list = &list[..rows];
    }
    let mut best = [f64::NEG_INFINITY; LANES];

    for blanks_go_left in [false, true].into_iter().take(1 + usize::from(abreast.places_blanks)) {
        let mut left = if blanks_go_left { blank.clone() } else { T::zero(judge.slots) };
        for at in 1..rows {
            let (mut weights, mut seconds, mut is_cut) = ([0.0; LANES], [0.0; LANES], [false; LANES]);
            for lane in 0..LANES {
                let moved = lists[lane][at - 1];
                [weights[lane], seconds[lane]] = pairs[moved.position()];
                is_cut[lane] = moved.differs_from(lists[lane][at]);
            }
            let left = left.as_mut();
            left[0] = each(|lane| left[0][lane] + weights[lane]);
            if T::ARE_FEW {
                left[1] = each(|lane| left[1][lane] + seconds[lane]);
                left[2] = each(|lane| other * (left[0][lane] - left[1][lane]));
            } else {
                for (slot, amounts) in (0..).map(f64::from).zip(&mut left[1..]) {
                    *amounts = each(|lane| amounts[lane] + if seconds[lane] == slot { weights[lane] } else { 0.0 });
                }
            }
            let allowed = abreast.if_allowed(left, abreast.cut::<P>(left));
            best = each(|lane| higher(best[lane], only_if(is_cut[lane], allowed[lane])));
        }
    }
    abreast.gain(best)
}

/// A gain that none of some consecutive cuts of two classes beats: they are bounded as eight bins.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx2"))]
pub fn entropy_ceiling(judge: &Judge, lefts: &Planes, all: &[f64]) -> f64 {
    let (mut before, mut after) = (<[Lanes; 3]>::zero(2), <[Lanes; 3]>::zero(2));
    let abreast = Abreast::new::<Entropy>(judge, all, &before);
    for plane in 0..3 {
        let totals = lefts.plane(plane);
        before[plane] = each(|lane| totals[lane * (totals.len() - 1) / LANES]);
        after[plane] = each(|lane| totals[(lane + 1) * (totals.len() - 1) / LANES]);
    }
    let (first, last) = (abreast.cut::<Entropy>(&before), abreast.cut::<Entropy>(&after));
    let inside = abreast.bound::<Entropy>(&before, &after);
    with_safety(judge, highest(abreast.gain(each(|lane| higher(higher(first[lane], last[lane]), inside[lane])))))
}

/// Raises a bound by many times its own rounding.
#[inline(always)]
fn with_safety(judge: &Judge, bound: f64) -> f64 {
    bound * (1.0 + 1e-9) + judge.tie
}
