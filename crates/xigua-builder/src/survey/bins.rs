//! The survey of a tile's histogram.

use xigua_metrics::purity::{Entropy, Purity, Squares};

use super::{bases, note_blanks, with_safety};
use crate::Missing;
use crate::bins::Tile;
use crate::lanes::{LANES, Lanes, Simd, Vector, each, widest};
use crate::node::{Cell, Histogram};
use crate::score::{Abreast, Few, Formula, Judge, Many, Totals, purity};

/// What each of a tile's columns can gain.
pub struct Survey {
    /// The gain of some allowed cut: a threshold, or one category against the rest.
    pub floors: Lanes,
    /// A gain that no split beats.
    pub ceilings: Lanes,
    /// If bins mix values: for each, a gain that no cut within it or at its edges beats.
    pub by_bin: Vec<Lanes>,
}

struct Plot<'a, C> {
    judge: &'a Judge,
    tile: &'a Tile,
    histogram: &'a Histogram<C>,
    node: &'a [f64],
    blank: Vec<Lanes>,
}

impl Survey {
    /// `node` holds the totals of all rows.
    pub fn of<C: Cell>(judge: &Judge, tile: &Tile, histogram: &Histogram<C>, node: &[f64]) -> Self {
        let mut blank = Vec::new();
        for (lane, bin) in tile.blank_bins() {
            if histogram.cells_of(bin).any(|cells| cells[lane].weight() > 0.0) {
                note_blanks(judge, &mut blank, lane, |totals| histogram.add_bin(bin, lane, judge.mean, totals));
            }
        }
        let plot = Plot { judge, tile, histogram, node, blank };
        match (judge.formula, judge.slots <= 2) {
            _ if !C::IS_CLASS => widest!(simd => plot.survey::<_, Squares, Few<_>>(simd)),
            (Formula::Entropy, true) => widest!(simd => plot.survey::<_, Entropy, Few<_>>(simd)),
            (Formula::Entropy, false) => widest!(simd => plot.survey::<_, Entropy, Many<_>>(simd)),
            (_, true) => widest!(simd => plot.survey::<_, Squares, Few<_>>(simd)),
            (_, false) => widest!(simd => plot.survey::<_, Squares, Many<_>>(simd)),
        }
    }
}

impl<C: Cell> Plot<'_, C> {
    #[inline(always)]
    fn survey<S: Simd, P: Purity, T: Totals<S>>(&self, simd: S) -> Survey {
        let (judge, tile) = (self.judge, self.tile);
        let abreast = Abreast::<S, T>::new::<P>(simd, judge, self.node, &self.blank);
        let (is_numeric, known_bins) = (Vector::new(simd, &tile.is_numeric), Vector::new(simd, &tile.known_bins));
        // The purity with every category apart, which no grouping beats.
        let mut finest = Vector::all(simd, 0.0);
        if judge.missing == Missing::BestBranch && !self.blank.is_empty() {
            finest = purity::<S, P>(T::load(simd, judge.slots, &self.blank).as_ref());
        }
        let (mut best, mut most) = (Vector::all(simd, f64::NEG_INFINITY), Vector::all(simd, f64::NEG_INFINITY));
        let mut by_bin = vec![[f64::NEG_INFINITY; LANES]; tile.mixed.len()];

        for base in bases(judge, &self.blank) {
            let mut left = T::load(simd, judge.slots, base);
            let mut before = (!tile.mixed.is_empty()).then(|| left.clone());
            let (mut edge, mut remaining) = (abreast.cut::<P>(left.as_ref()), known_bins);
            for bin in 0..tile.bins {
                self.add_bin(simd, left.as_mut(), bin, is_numeric);
                let earlier = std::mem::replace(&mut edge, abreast.cut::<P>(left.as_ref()));
                best = best.max(edge.only_if(abreast.allows(left.as_ref()) & remaining.above(0.0)));
                if tile.has_categories && base.is_empty() {
                    finest = finest + purity::<S, P>(left.as_ref()).kept(remaining.above(0.0), 0.0);
                }
                if let (Some(before), Some(noted)) = (&mut before, by_bin.get_mut(bin)) {
                    let bound = abreast.bound::<P>(before.as_ref(), left.as_ref()).max(earlier).max(edge);
                    let bound =
                        with_safety(judge, abreast.gain(bound)).only_if(Vector::new(simd, &tile.mixed[bin]).above(0.0));
                    (*noted, most) = (bound.max(Vector::new(simd, noted)).lanes(), most.max(bound));
                    before.as_mut().copy_from_slice(left.as_ref());
                }
                remaining = remaining - 1.0;
            }
        }
        let floors = abreast.gain(best);
        let ceilings = floors.max(most).max(abreast.gain(finest).only_if(is_numeric.equals(0.0)));
        Survey { floors: floors.lanes(), ceilings: ceilings.lanes(), by_bin }
    }

    /// Moves a bin to the left side. Where `keep` is 0 the column has categories, and the bin stands there alone.
    #[inline(always)]
    fn add_bin<S: Simd>(&self, simd: S, left: &mut [Vector<S>], bin: usize, keep: Vector<S>) {
        let (mut weight, mean) = (left[0] * keep, self.judge.mean);
        for (slot, amounts) in left[1..].iter_mut().enumerate() {
            if let Some(cells) = self.histogram.get(slot, bin) {
                weight = weight + Vector::new(simd, &each(|lane| cells[lane].weight()));
                *amounts = *amounts * keep + Vector::new(simd, &each(|lane| cells[lane].amount(mean)));
            }
        }
        left[0] = weight;
    }
}
