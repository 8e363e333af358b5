//! Sending many weighted rows through one split.

use super::{Route, Split};
use crate::{Dataset, Row};

/// The rows of a node, sorted into its branches.
#[derive(Debug, Clone, PartialEq)]
pub struct Division {
    /// The rows of each branch. A blank that is spread is in several, with parts of its weight.
    pub branches: Vec<Vec<Row>>,
    /// The rows whose value has no branch.
    pub stopped: Vec<Row>,
}

impl Division {
    /// A branch with no more than this share of the known weight gets no part of a blank.
    pub const SMALLEST_SHARE: f64 = 1e-6;

    /// Divides training rows: blanks are spread as the known values among these rows are.
    pub fn of_training(split: &Split, data: &Dataset, rows: &[Row]) -> Self {
        let (mut division, blanks) = Self::of_known(split, data, rows);
        if !blanks.is_empty() {
            let weights: Vec<f64> =
                division.branches.iter().map(|rows| rows.iter().map(|row| row.weight).sum()).collect();
            division.spread(&blanks, Self::shares_of(&weights));
        }
        division
    }

    /// Divides new rows: blanks are spread in the given shares, as [`Tree::shares`](super::Tree::shares) has them.
    pub fn with_shares(split: &Split, data: &Dataset, rows: &[Row], shares: impl Iterator<Item = f64>) -> Self {
        let (mut division, blanks) = Self::of_known(split, data, rows);
        division.spread(&blanks, shares.enumerate().filter(|(_, share)| *share > Self::SMALLEST_SHARE));
        division
    }

    /// The branches that get a part of each blank in training, and their shares, given their known weights.
    pub fn shares_of(weights: &[f64]) -> impl Iterator<Item = (usize, f64)> {
        let known: f64 = weights.iter().sum();
        let share = move |weight: &f64| if known > 0.0 { weight / known } else { 1.0 / weights.len() as f64 };
        weights.iter().map(share).enumerate().filter(|(_, share)| *share > Self::SMALLEST_SHARE)
    }

    fn of_known(split: &Split, data: &Dataset, rows: &[Row]) -> (Self, Vec<Row>) {
        let values = &data.features()[split.feature];
        let mut division = Self { branches: vec![Vec::new(); split.branches()], stopped: Vec::new() };
        let mut blanks = Vec::new();
        for &row in rows {
            match split.route(values.get(row.index as usize)) {
                Route::Branch(branch) => division.branches[branch].push(row),
                Route::Spread => blanks.push(row),
                Route::Stop => division.stopped.push(row),
            }
        }
        (division, blanks)
    }

    fn spread(&mut self, blanks: &[Row], shares: impl Iterator<Item = (usize, f64)>) {
        for (branch, share) in shares {
            self.branches[branch].extend(blanks.iter().map(|row| Row { weight: row.weight * share, ..*row }));
        }
    }
}
