//! What all nodes of one tree share.

use std::sync::{Mutex, OnceLock, PoisonError};

use xigua_core::Row;
use xigua_core::working::{Detail, Stop};

use super::slivers::Slivers;
use crate::bins::Prepared;
use crate::node::Targets;
use crate::score::Formula;
use crate::search::{Scratch, term_steps};
use crate::{Criterion, Missing, Settings, release8};

pub struct Job<'a> {
    pub table: &'a Prepared<'a>,
    pub settings: Settings,
    pub rows: &'a [Row],
    pub detail: Option<Detail>,
    pub weight: f64,
    /// Only if some blank may go down several branches.
    slivers: Option<Slivers>,
    term_steps: OnceLock<Vec<f64>>,
    sorted_values: Vec<OnceLock<Vec<f64>>>,
    spare_scratch: Mutex<Vec<Scratch>>,
}

impl<'a> Job<'a> {
    pub fn new(
        table: &'a Prepared<'a>,
        rows: &'a [Row],
        weight: f64,
        settings: Settings,
        detail: Option<Detail>,
    ) -> Self {
        let may_spread =
            settings.missing == Missing::Spread && table.features.iter().any(|feature| feature.has_blanks());
        Self {
            table,
            settings,
            rows,
            detail,
            weight,
            slivers: may_spread.then(|| Slivers::new(rows, weight, settings.min_leaf)),
            term_steps: OnceLock::new(),
            sorted_values: table.features.iter().map(|_| OnceLock::new()).collect(),
            spare_scratch: Mutex::default(),
        }
    }

    pub fn may_spread(&self) -> bool {
        self.slivers.is_some()
    }

    pub fn is_release8(&self) -> bool {
        matches!(self.settings.criterion, Criterion::CorrectedGainRatio)
    }

    pub fn judges_by_ratio(&self) -> bool {
        self.settings.criterion.measure().is_ratio()
    }

    /// Whether the cuts inside a bin can be bounded, which those of a custom impurity cannot.
    pub fn has_bounds(&self) -> bool {
        !matches!(self.settings.criterion, Criterion::Custom(_))
    }

    /// Why a node is a leaf whatever its columns hold.
    pub fn stop(&self, targets: &Targets, rows: usize, depth: usize) -> Option<Stop> {
        let summary = &targets.summary;
        Some(if summary.is_empty() || (self.is_release8() && depth > 0 && summary.weight < release8::SLACK) {
            Stop::Empty
        } else if targets.are_alike() {
            Stop::Pure
        } else if self.settings.max_depth.is_some_and(|most| depth >= most) {
            Stop::MaxDepth
        } else if self.settings.min_leaf.is_some_and(|least| summary.weight < release8::nearly(2.0 * least)) {
            Stop::MinLeaf
        } else if self.slivers.as_ref().is_some_and(|slivers| slivers.stop(summary, rows)) {
            Stop::Slivers
        } else {
            return None;
        })
    }

    /// See [`term_steps`].
    #[inline]
    pub fn term_steps(&self) -> &[f64] {
        self.term_steps.get_or_init(|| term_steps(Formula::of(self.settings.criterion), self.rows.len()))
    }

    /// The different values of a numeric feature among the training rows, ascending.
    pub fn sorted_values(&self, feature: usize) -> &[f64] {
        self.sorted_values[feature].get_or_init(|| {
            let numbers = self.rows.iter().map(|row| self.table.features[feature].number(row.index as usize));
            let mut values: Vec<f64> = numbers.filter(|number| !number.is_nan()).collect();
            values.sort_unstable_by(f64::total_cmp);
            values.dedup();
            values
        })
    }

    /// Lends buffers that earlier work has grown to size.
    pub fn with_scratch<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        let spare = || self.spare_scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = spare().pop();
        let mut scratch = taken.unwrap_or_default();
        let result = work(&mut scratch);
        spare().push(scratch);
        result
    }
}
