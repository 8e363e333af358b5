//! What the search of one column is asked, and what it answers.

use xigua_core::Rule;

use crate::grow::Job;
use crate::score::{Judge, Whole};

/// How much a search must find out.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Thoroughness {
    /// The column that gains most, and any tied with it.
    Winner,
    /// The best split of every column.
    EachColumn,
    /// Also the cuts that tied with it.
    Ties,
    /// Also all other cuts.
    EveryCut,
}

/// A question to one column.
#[derive(Clone, Copy)]
pub struct Ask<'a> {
    pub job: &'a Job<'a>,
    pub judge: &'a Judge,
    pub thoroughness: Thoroughness,
    pub feature: usize,
    /// A gain that is not above this is of no interest.
    pub bar: f64,
}

/// A value next to a threshold. Most are never needed, so a row's is fetched late.
#[derive(Clone, Copy)]
pub enum End {
    Number(f64),
    Row(u32),
}

/// A split as the search knows it.
#[derive(Clone)]
pub enum Shape {
    /// A threshold between two values; if the higher is a blank, present against missing.
    Gap {
        ends: [End; 2],
        /// If the column has a list, how many of its entries are below the gap.
        below: Option<usize>,
        blanks: Option<u32>,
    },
    /// A branch for each category, and the category that blanks join.
    Values {
        blanks: Option<u32>,
    },
    Ready {
        rule: Rule,
        blanks: Option<u32>,
    },
}

impl Shape {
    /// For a threshold found in a list, how many entries are below it.
    pub fn entries_below(&self) -> Option<usize> {
        if let Self::Gap { below, .. } = self { *below } else { None }
    }
}

/// A column's best split.
pub struct Offer {
    pub feature: usize,
    pub shape: Shape,
    pub gain: f64,
    /// Only worked out from [`Thoroughness::EachColumn`] up.
    pub split_information: f64,
    /// The weight of the rows that were scored.
    pub weight: f64,
    /// How many thresholds were open; 0 for categories.
    pub thresholds: usize,
    /// From [`Thoroughness::Ties`] up, the cuts that were kept, with their gains, in tie order.
    pub cuts: Vec<(Shape, f64)>,
}

impl Ask<'_> {
    pub fn offer(&self, whole: &Whole, shape: Shape, gain: f64, branch_weights: &[f64]) -> Offer {
        let mut split_information = 0.0;
        if self.thoroughness >= Thoroughness::EachColumn {
            split_information = xigua_metrics::split_information(&[branch_weights, &[whole.spread_weight()]].concat());
        }
        let weight = whole.all[0] / self.judge.scale.per_weight;
        Offer { feature: self.feature, shape, gain, split_information, weight, thresholds: 0, cuts: Vec::new() }
    }
}
