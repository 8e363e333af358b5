//! Regions of splits, and the bounds that rule out a whole region at once.
//!
//! A region is the splits on one axis whose left rows lie between those of two splits that were already tried, `low`
//! and `high`: left(low) ⊂ left(split) ⊂ left(high). For numbers that is an interval of thresholds. For categories it
//! is all ways of placing some categories while the rest are fixed. Trying a split inside it divides it in two.
//!
//! With L and R the best scores of a split's left and right rows, every split in the region scores at least:
//!
//! - **L(low) + R(high)**. Taking rows away never raises the best score, since the same tree serves for the rest.
//! - **L(high) + R(low) - the worst case of the rows between**. Adding a row raises the best score by at most what that
//!   row can cost in the same tree. This is the stronger bound where most rows are misclassified.
//!
//! Under `min_leaf` the first does not hold, as a leaf may become too light. It holds for the *relaxed* problem, which
//! ignores `min_leaf` and so scores no higher. A [`Bound`] is therefore kept for both problems.

use crate::table::{Axis, Cut, Entry, span, ties};

/// Lower bounds on the best score of some trees. The two are equal without `min_leaf`.
#[derive(Debug, Clone, Copy)]
pub struct Bound {
    /// Ignoring `min_leaf`. This one also holds for any superset of the rows.
    pub relaxed: f64,
    pub constrained: f64,
}

impl Bound {
    pub const NO_TREES: Self = Self::both(f64::INFINITY);

    pub const fn both(score: f64) -> Self {
        Self { relaxed: score, constrained: score }
    }

    /// The bound on the trees of either kind.
    pub fn min(self, other: Self) -> Self {
        Self { relaxed: self.relaxed.min(other.relaxed), constrained: self.constrained.min(other.constrained) }
    }

    /// The stronger of two bounds on the same trees.
    pub fn max(self, other: Self) -> Self {
        Self { relaxed: self.relaxed.max(other.relaxed), constrained: self.constrained.max(other.constrained) }
    }

    /// The bound on a split, from those on its two sides.
    pub fn plus(self, other: Self) -> Self {
        Self { relaxed: self.relaxed + other.relaxed, constrained: self.constrained + other.constrained }
    }
}

/// What is known of the rows on one side of a split.
#[derive(Debug, Clone, Copy)]
pub struct Side {
    pub bound: Bound,
    /// At most the sum of their worst cases.
    pub worst_case: f64,
}

impl Side {
    /// What follows for any superset of these rows.
    pub fn of_superset(self) -> Self {
        Self { bound: Bound::both(self.bound.relaxed), ..self }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Region {
    pub axis: usize,
    /// The most leaves of the left child. Each way of sharing a limit on leaves has regions of its own.
    pub left_leaves: usize,
    /// The numbers of the splits `low` and `high` among those tried. Number 0 stands for a split with an empty side.
    pub ends: [usize; 2],
    splits: Splits,
}

#[derive(Debug, Clone, Copy)]
enum Splits {
    /// Each prefix of the axis's order that ends strictly between these positions.
    Prefixes { start: usize, end: usize },
    /// The ranks in the bit set `left` with one or more of those in `free`. All of them is one of the choices only as
    /// long as that split is not `high`.
    Subsets { left: u32, free: u32, may_take_all: bool },
}

impl Splits {
    fn is_empty(self, order: &[Entry]) -> bool {
        match self {
            Self::Prefixes { start, end } => order[start].rank == order[end - 1].rank,
            Self::Subsets { free, may_take_all, .. } => free.count_ones() < if may_take_all { 1 } else { 2 },
        }
    }
}

impl Region {
    /// All splits on an axis; none if the rows have one rank.
    pub fn whole(index: usize, axis: &Axis, order: &[Entry], left_leaves: usize) -> Option<Self> {
        let splits = if axis.is_unordered && !axis.has_many_categories() {
            // The first category stays on the right, so that no split is also met as its mirror image.
            let free = ties(order).skip(1).fold(0, |free, entries| free | 1 << entries[0].rank);
            Splits::Subsets { left: 0, free, may_take_all: true }
        } else {
            Splits::Prefixes { start: 0, end: order.len() }
        };
        (!splits.is_empty(order)).then_some(Self { axis: index, left_leaves, ends: [0, 0], splits })
    }

    /// The split to try next, which gets the number `number`, and the regions that hold all the others.
    pub fn divide(self, order: &[Entry], number: usize) -> (Cut, impl Iterator<Item = Self>) {
        let [low, high] = self.ends;
        let spans = |ranks: u32| (0..32).filter(|rank| ranks >> rank & 1 == 1).map(|rank| span(order, rank)).collect();
        let (left, parts) = match self.splits {
            Splits::Prefixes { start, end } => {
                let middle = start.midpoint(end);
                let tied = span(&order[start..end], order[middle].rank);
                let (before, after) = (start + tied.start, start + tied.end);
                let at =
                    if after == end || (before > start && middle - before <= after - middle) { before } else { after };
                let below = ([low, number], Splits::Prefixes { start, end: at });
                let above = ([number, high], Splits::Prefixes { start: at, end });
                (std::iter::once(0..at).collect(), [Some(below), Some(above)])
            }
            Splits::Subsets { left, free, may_take_all: true } => {
                (spans(left | free), [Some(([low, number], Splits::Subsets { left, free, may_take_all: false })), None])
            }
            Splits::Subsets { left, free, may_take_all: false } => {
                let next = 1 << free.trailing_zeros();
                let free = free ^ next;
                let with = ([number, high], Splits::Subsets { left: left | next, free, may_take_all: false });
                let without = ([low, high], Splits::Subsets { left, free, may_take_all: true });
                (spans(left | next), [Some(with), Some(without)])
            }
        };
        let parts = parts.into_iter().flatten().filter(|(_, splits)| !splits.is_empty(order));
        (Cut { axis: self.axis, left }, parts.map(move |(ends, splits)| Self { ends, splits, ..self }))
    }

    /// The bound on all its splits, given the sides of the splits tried and the worst case of all rows.
    pub fn bound(&self, tried: &[[Side; 2]], worst_case: f64) -> Bound {
        let [[low_left, low_right], [high_left, high_right]] = self.ends.map(|number| tried[number]);
        let without_rows_between = low_left.bound.relaxed + high_right.bound.relaxed;
        let between = worst_case - low_left.worst_case - high_right.worst_case;
        high_left.bound.plus(low_right.bound).plus(Bound::both(-between)).max(Bound::both(without_rows_between))
    }
}
