//! The forms in which a node can hold a column, and which of them is less work.

use crate::grow::Job;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// Totals by bin.
    Histogram,
    /// A sorted list.
    List,
    /// A list that is still to be sorted.
    Unsorted,
}

/// Rough costs, in processor cycles, of one level of the tree. They decide the speed, never the tree.
struct Costs {
    /// Of a histogram, for each bin and slot of a tile.
    per_cell: usize,
    /// Of sorting a row. It is paid once, for all the levels that are left.
    per_sorted_row: usize,
}

const WITH_EXACT_BINS: Costs = Costs { per_cell: 12, per_sorted_row: 10 };
const WITH_MIXED_BINS: Costs = Costs { per_cell: 50, per_sorted_row: 60 };
const PER_LIST: usize = 150;
const PER_LISTED_ROW: usize = 8;
/// The levels that are taken to be left, when there is no nearer limit.
const LEVELS: usize = 12;

impl Source {
    pub fn is_list(self) -> bool {
        self != Self::Histogram
    }

    /// The form for a node of this size whose parent has `self`.
    pub fn handed_down(self, job: &Job, feature: usize, rows: usize, slots: usize, depth: usize) -> Self {
        let feature = &job.table.features[feature];
        // A ratio needs every column's best cut, and release 8 the number of cuts: bounds would save little.
        let bounds_pay = || job.has_bounds() && !job.judges_by_ratio();
        let costs = match (self, &feature.bins) {
            (Self::List, _) => return Self::List,
            (Self::Histogram, Some(_)) if feature.is_exact => WITH_EXACT_BINS,
            (Self::Histogram, Some(_)) if bounds_pay() => WITH_MIXED_BINS,
            _ => return Self::Unsorted,
        };
        let (tile, levels) =
            (&job.table.tiles[feature.tile], job.settings.max_depth.map_or(LEVELS, |most| most - depth));
        let of_histogram = tile.bins * (slots.max(2) + 1) * costs.per_cell;
        let of_list = PER_LIST + rows * (PER_LISTED_ROW + costs.per_sorted_row / levels.clamp(1, LEVELS));
        if of_histogram <= tile.features.len() * of_list { Self::Histogram } else { Self::Unsorted }
    }
}
