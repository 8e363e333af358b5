//! The exact search of one column: reads its totals from a histogram or a sorted list, and picks the search for its
//! kind of split.

use super::candidate::{Query, SplitCandidate};
use super::categories::{MultiwaySearch, SubsetSearch};
use super::thresholds::ThresholdSearch;
use super::{BinContents, NodeRows};
use crate::score::NodeTotals;
use crate::settings::Splits;
use crate::totals::{BinTotals, Entry};

/// The buffers of each kind of search.
#[derive(Default)]
pub struct ColumnSearch {
    with_missing: NodeTotals,
    by_bin: BinTotals,
    contents: BinContents,
    thresholds: ThresholdSearch,
    multiway: MultiwaySearch,
    subsets: SubsetSearch,
}

impl ColumnSearch {
    /// The column's best split, if it beats the query's gain.
    pub fn run(&mut self, query: &Query, rows: &impl NodeRows, list: Option<&[Entry]>) -> Option<SplitCandidate> {
        let Self { with_missing, by_bin, contents, thresholds, multiway, subsets } = self;
        let (feature, scorer, mut query) = (&query.layout.features[query.feature], query.scorer, *query);
        if let Some(list) = list {
            let (known, missing) = Entry::split_missing(list);
            if !feature.is_numeric {
                by_bin.read_list(known, query.by_row, scorer.classes);
            }
            if !missing.is_empty() {
                query.totals = with_missing.fill(scorer, |all, totals| {
                    all.copy_from_slice(&query.totals.scored);
                    query.by_row.add_to(missing, totals);
                });
            }
        } else {
            let (histogram, bins) = (&rows.histograms()[feature.group], feature.bins.as_ref()?);
            by_bin.read_histogram(histogram, feature, scorer.mean);
            if bins.has_missing {
                query.totals = with_missing.fill(scorer, |all, totals| {
                    all.copy_from_slice(&query.totals.scored);
                    histogram.add_bin_to(bins.ranges.len(), feature.lane, scorer.mean, totals);
                });
            }
        }

        if !feature.is_numeric {
            return match query.policy.settings.splits {
                Splits::Multiway => multiway.best_split(&query, by_bin),
                Splits::Binary if list.is_some() && multiway.rules_out_subsets(&query, by_bin) => None,
                Splits::Binary => subsets.best_split(&query, by_bin),
            };
        }
        thresholds.begin(&query);
        if let Some(list) = list {
            thresholds.try_list(&query, list);
        } else {
            thresholds.try_bins(&query, by_bin, rows, contents);
        }
        thresholds.best_split(&query, list.is_some())
    }
}
