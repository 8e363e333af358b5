//! The exact search of one column, by its kind and the form in which the node holds it.

use super::groups::Groups;
use super::multiway::Multiway;
use super::offer::Ask;
use super::opening::Opening;
use super::subsets::Subsets;
use super::thresholds::Thresholds;
use super::{End, Offer};
use crate::Splits;
use crate::grow::Job;
use crate::node::{Amounts, Entry, Example, Sprout};
use crate::score::Whole;
use crate::survey::Survey;

/// A feature, and its list if it has one.
pub type Column<'a> = (usize, Option<&'a [Entry]>);

/// What the searches of all of a node's columns read.
#[derive(Clone, Copy)]
pub struct Workpiece<'a, E: Example> {
    pub sprout: &'a Sprout<E>,
    pub amounts: &'a Amounts,
    /// The node's totals.
    pub whole: &'a Whole,
    /// By tile.
    pub surveys: &'a [Option<Survey>],
}

impl<E: Example> Workpiece<'_, E> {
    /// A measure of the work of searching a column.
    pub fn effort(&self, job: &Job, (feature, list): Column) -> usize {
        let feature = &job.table.features[feature];
        match &feature.bins {
            Some(bins) if list.is_none() && feature.is_exact => bins.count() * self.sprout.slots(),
            _ => self.sprout.examples.len(),
        }
    }
}

/// The buffers of each kind of search.
#[derive(Default)]
pub struct Tools {
    /// The totals of a column that has blanks.
    whole: Whole,
    groups: Groups,
    thresholds: Thresholds,
    opening: Opening,
    multiway: Multiway,
    subsets: Subsets,
}

impl Tools {
    /// The column's best split, if it clears the bar.
    pub fn search<E: Example>(&mut self, ask: &Ask, node: &Workpiece<E>, list: Option<&[Entry]>) -> Option<Offer> {
        let Self { whole, groups, thresholds, opening, multiway, subsets } = self;
        let (feature, sprout) = (&ask.job.table.features[ask.feature], node.sprout);
        let whole = if let Some(list) = list {
            let (known, blanks) = Entry::split_blanks(list);
            if !feature.is_numeric() {
                groups.read_list(ask.judge, known, node.amounts);
            }
            let add_blanks = |totals: &mut [f64]| node.amounts.add_entries(blanks, totals);
            node.whole.with_blanks(ask.judge, (!blanks.is_empty()).then_some(add_blanks), whole)
        } else {
            let (histogram, bins) = (sprout.histogram(feature.tile), feature.bins.as_ref()?);
            groups.read_histogram(ask.judge, histogram, feature, bins.ranges.len());
            let add_blanks =
                |totals: &mut [f64]| histogram.add_bin(bins.ranges.len(), feature.lane, ask.judge.mean, totals);
            node.whole.with_blanks(ask.judge, bins.has_blanks.then_some(add_blanks), whole)
        };

        if !feature.is_numeric() {
            return match ask.job.settings.splits {
                Splits::Multiway => multiway.offer(ask, whole, groups),
                Splits::Binary if list.is_some() && multiway.rules_out(ask, whole, groups) => None,
                Splits::Binary => subsets.offer(ask, whole, groups),
            };
        }
        thresholds.begin(ask);
        match (list, &feature.bins) {
            (Some(list), _) => thresholds.of_list(ask, whole, list, &sprout.examples, node.amounts),
            (None, Some(bins)) if feature.is_exact => {
                thresholds
                    .between(ask, whole, groups, |group| bins.ranges[groups.keys[group] as usize].map(End::Number));
            }
            (None, _) => {
                let survey = node.surveys[feature.tile].as_ref()?;
                opening.search(ask, survey, (whole, groups), sprout, thresholds);
            }
        }
        thresholds.offer(ask, whole)
    }
}
