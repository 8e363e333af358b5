//! Going along a sorted list and scoring the cut between each two different values.
//!
//! A stretch of the list is first turned into totals, without branches, and these are then scored all at once.

use xigua_metrics::purity::{Entropy, Purity, Squares};

use super::offer::Ask;
use crate::node::{Amounts, Entry};
use crate::score::{Formula, Frame, Judge, Planes};
use crate::survey::entropy_ceiling;

/// How many cuts are scored at once; their totals stay in the fastest cache.
const STRETCH: usize = 256;

/// How much the term of a class grows from each count to the next, for counts below `most`.
pub fn term_steps(formula: Formula, most: usize) -> Vec<f64> {
    let term = |count| if matches!(formula, Formula::Entropy) { Entropy::term(count) } else { Squares::term(count) };
    (0..most).map(|count| term(count as f64 + 1.0) - term(count as f64)).collect()
}

/// The scored cuts of one stretch.
pub struct Sweep {
    pub gains: Vec<f64>,
    /// For each cut, the place in the list of the entry on its left.
    places: Box<[u32; STRETCH]>,
    cuts: Planes,
    /// The totals on the left so far.
    left: Vec<f64>,
    /// For counted rows, each class's count on the left and in all.
    counts: Vec<[u32; 2]>,
}

impl Default for Sweep {
    fn default() -> Self {
        Self {
            gains: Vec::new(),
            places: Box::new([0; STRETCH]),
            cuts: Planes::default(),
            left: Vec::new(),
            counts: Vec::new(),
        }
    }
}

impl Sweep {
    /// Totals the cuts within `list`, whose rows come after the frame's base, and hands each stretch to `visit`.
    #[inline]
    pub fn run(
        &mut self,
        ask: &Ask,
        frame: &Frame,
        list: &[Entry],
        amounts: &Amounts,
        mut visit: impl FnMut(&mut Self),
    ) {
        let (judge, all) = (ask.judge, &frame.whole.all[..]);
        let mut pair = [frame.base[0], frame.base[1]];
        if judge.slots > 2 {
            self.left.clear();
            self.left.extend_from_slice(frame.base);
        }
        for start in (0..list.len().saturating_sub(1)).step_by(STRETCH) {
            let stretch = &list[start..list.len().min(start + STRETCH + 1)];
            match judge.formula {
                _ if !amounts.firsts.is_empty() => self.count_pairs(stretch, start, &amounts.firsts, &mut pair),
                _ if judge.slots <= 2 => self.total_pairs(stretch, start, &amounts.pairs, &mut pair),
                Formula::Squares if amounts.are_counted => {
                    self.count_terms::<Squares>(stretch, start, amounts, ask, all)
                }
                Formula::Entropy if amounts.are_counted => {
                    self.count_terms::<Entropy>(stretch, start, amounts, ask, all)
                }
                Formula::Squares => self.weigh_terms::<Squares>(stretch, start, amounts, all),
                Formula::Entropy => self.weigh_terms::<Entropy>(stretch, start, amounts, all),
                Formula::Custom(_) => self.total_slots(stretch, start, amounts),
            }
            visit(self);
        }
    }

    /// The weight on the left of each cut of the stretch.
    pub fn weights(&self) -> &[f64] {
        self.cuts.plane(0)
    }

    /// Writes the gains of the stretch and returns the highest, unless a bound shows that none reaches `floor`.
    #[inline]
    pub fn score(&mut self, judge: &Judge, frame: &Frame, floor: f64) -> Option<f64> {
        let from_nothing = frame.whole.frame(frame.least);
        match judge.formula {
            Formula::Squares | Formula::Entropy if judge.slots > 2 => {
                Some(judge.score_terms(&self.cuts, &from_nothing, &mut self.gains))
            }
            // Logarithms cost enough to be worth a bound.
            Formula::Entropy
                if self.cuts.len >= STRETCH / 4 && entropy_ceiling(judge, &self.cuts, &frame.whole.all) < floor =>
            {
                None
            }
            _ => Some(judge.score(&self.cuts, &from_nothing, &mut self.gains)),
        }
    }

    /// The place in the list of the entry on the left of a cut, and the weight up to there.
    pub fn cut(&self, cut: usize) -> (usize, f64) {
        (self.places[cut] as usize, self.cuts.plane(0)[cut])
    }

    /// For two classes, or regression, whose totals fit in registers.
    #[inline(never)]
    fn total_pairs(&mut self, stretch: &[Entry], start: usize, pairs: &[[f64; 2]], left: &mut [f64; 2]) {
        let [mut weight, mut first] = *left;
        record(&mut self.cuts, &mut self.places, stretch, start, |position| {
            weight += pairs[position][0];
            first += pairs[position][1];
            [weight, first, weight - first]
        });
        *left = [weight, first];
    }

    /// The same for counted rows.
    #[inline(never)]
    fn count_pairs(&mut self, stretch: &[Entry], start: usize, firsts: &[u8], left: &mut [f64; 2]) {
        let [mut count, mut first] = left.map(|total| total as i32);
        record(&mut self.cuts, &mut self.places, stretch, start, |position| {
            count += 1;
            first += i32::from(firsts[position]);
            [count, first, count - first].map(f64::from)
        });
        *left = [count, first].map(f64::from);
    }

    /// For counted rows of many classes: moving a row changes one term on each side, by a step from a table.
    fn count_terms<P: Purity>(&mut self, stretch: &[Entry], start: usize, amounts: &Amounts, ask: &Ask, all: &[f64]) {
        let (steps, slots, mut weight) = (ask.job.term_steps(), &amounts.slots[..], self.left[0]);
        let (mut on_left, mut on_right) = terms::<P>(&self.left, all);
        self.counts.clear();
        self.counts.extend(self.left.iter().zip(all).skip(1).map(|(&left, &all)| [left as u32, all as u32]));
        let counts = &mut self.counts[..];
        record(&mut self.cuts, &mut self.places, stretch, start, |position| {
            let [left, all] = &mut counts[slots[position] as usize];
            on_left += steps[*left as usize];
            *left += 1;
            on_right -= steps[(*all - *left) as usize];
            weight += 1.0;
            [weight, on_left, on_right]
        });
        self.left[0] = weight;
        self.left[1..].iter_mut().zip(counts).for_each(|(total, [count, _])| *total = f64::from(*count));
    }

    /// The same for weighted rows.
    fn weigh_terms<P: Purity>(&mut self, stretch: &[Entry], start: usize, amounts: &Amounts, all: &[f64]) {
        let left = &mut self.left[..];
        let (mut on_left, mut on_right) = terms::<P>(left, all);
        let mut stale_below = on_right.abs() / 256.0;
        record(&mut self.cuts, &mut self.places, stretch, start, |position| {
            let (plane, weight) = (1 + amounts.slots[position] as usize, amounts.pairs[position][0]);
            let (before, after) = (left[plane], left[plane] + weight);
            on_left += P::term(after) - P::term(before);
            on_right += P::term(all[plane] - after) - P::term(all[plane] - before);
            (left[0], left[plane]) = (left[0] + weight, after);
            // A sum that has shrunk this much is mostly the rounding of what was taken away.
            if on_right.abs() < stale_below {
                (on_left, on_right) = terms::<P>(left, all);
                stale_below = on_right.abs() / 256.0;
            }
            [left[0], on_left, on_right]
        });
    }

    /// For an impurity that is not built from terms, and so needs every class at every cut.
    fn total_slots(&mut self, stretch: &[Entry], start: usize, amounts: &Amounts) {
        self.cuts.reshape(self.left.len(), stretch.len());
        self.cuts.len = 0;
        for (at, neighbours) in stretch.windows(2).enumerate() {
            amounts.add_entries(&neighbours[..1], &mut self.left);
            if neighbours[0].rank() != neighbours[1].rank() {
                self.cuts.set(self.cuts.len, &self.left);
                self.places[self.cuts.len] = (start + at) as u32;
                self.cuts.len += 1;
            }
        }
    }
}

/// The summed terms on the left and on the right. Starting each stretch from these keeps rounding from building up.
fn terms<P: Purity>(left: &[f64], all: &[f64]) -> (f64, f64) {
    let add = |sums: (f64, f64), (&left, &all): (&f64, &f64)| (sums.0 + P::term(left), sums.1 + P::term(all - left));
    left.iter().zip(all).skip(1).fold((0.0, 0.0), add)
}

/// Moves each entry but the last to the left, and keeps what `shift` returns wherever the value then changes.
#[inline(always)]
fn record(
    cuts: &mut Planes,
    places: &mut [u32; STRETCH],
    stretch: &[Entry],
    start: usize,
    mut shift: impl FnMut(usize) -> [f64; 3],
) {
    cuts.reshape(3, STRETCH);
    let mut count = 0;
    {
        let mut planes = cuts.planes_mut().filter_map(|plane| plane.first_chunk_mut::<STRETCH>());
        let (Some(weights), Some(firsts), Some(seconds)) = (planes.next(), planes.next(), planes.next()) else {
            return;
        };
        for (place, neighbours) in (start as u32..).zip(stretch.windows(2)) {
            let cut = count % STRETCH;
            [weights[cut], firsts[cut], seconds[cut]] = shift(neighbours[0].position());
            places[cut] = place;
            count += usize::from(neighbours[0].rank() != neighbours[1].rank());
        }
    }
    cuts.len = count;
}
