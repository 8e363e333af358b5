//! Searching all of a node's columns: first whatever is cheap, then the rest where it could still win.

use super::groups::Groups;
use super::labels::Labels;
use super::multiway::Multiway;
use super::offer::Ask;
use super::opening::Opening;
use super::subsets::Subsets;
use super::thresholds::Thresholds;
use super::{End, Offer, Thoroughness};
use crate::grow::Job;
use crate::node::{Entry, Example, Source, Sprout};
use crate::score::{Formula, Judge, Whole};
use crate::{Splits, parallel};

/// Trying the subsets of more categories than this waits until the other columns have set a bar.
const MOST_CHEAP_CATEGORIES: usize = 5;

/// Buffers that one thread reuses from node to node.
#[derive(Default)]
pub struct Scratch {
    labels: Labels,
    /// The node's totals.
    whole: Whole,
    tools: Tools,
}

#[derive(Default)]
struct Tools {
    whole: Whole,
    groups: Groups,
    thresholds: Thresholds,
    opening: Opening,
    multiway: Multiway,
    subsets: Subsets,
}

/// A feature, and its list if it has one.
type Column<'a> = (usize, Option<&'a [Entry]>);

/// What a pass over some columns found.
#[derive(Default)]
struct Findings<'a> {
    offers: Vec<Offer>,
    /// Columns whose search was put off, each with the least and the most that it can gain.
    put_off: Vec<(Column<'a>, [f64; 2])>,
    /// Features whose bins had mostly to be opened.
    spent: Vec<usize>,
}

/// The offers of the node's columns, in their order. Below [`Thoroughness::EachColumn`], losers may be left out.
pub fn find_offers<E: Example>(
    job: &Job,
    judge: &Judge,
    sprout: &mut Sprout<E>,
    thoroughness: Thoroughness,
    scratch: &mut Scratch,
) -> Vec<Offer> {
    let Scratch { labels, whole, tools } = scratch;
    let mut perfect = f64::INFINITY;
    if sprout.has_lists() {
        labels.fill(judge, &sprout.examples);
        whole.fill(judge, |all, _| labels.add(0..sprout.examples.len(), all));
        if !matches!(judge.formula, Formula::Custom(_)) {
            perfect = job.settings.criterion.impurity(&sprout.targets.summary) * judge.scale.per_target.powi(2);
        }
    }
    let ask = Ask { job, judge, thoroughness, feature: 0, bar: f64::NEG_INFINITY };
    let search = Search { ask, sprout, labels, whole, perfect, may_put_off: thoroughness == Thoroughness::Winner };
    let mut found = search.all(sprout.search_effort(), sprout.each_column(), tools);

    if !found.put_off.is_empty() {
        let floors = found.put_off.iter().map(|(_, [floor, _])| *floor);
        let bar = found.offers.iter().map(|offer| offer.gain).chain(floors).fold(ask.bar, f64::max) - 2.0 * judge.tie;
        found.put_off.retain(|(_, [_, ceiling])| *ceiling > bar);
        let effort = found.put_off.len() * sprout.examples.len();
        let search = Search { ask: Ask { bar, ..ask }, may_put_off: false, ..search };
        let rest = search.all(effort, found.put_off.iter().map(|(column, _)| *column), tools);
        found.offers.extend(rest.offers);
        found.offers.sort_by_key(|offer| offer.feature);
        found.spent = rest.spent;
    }
    let Findings { offers, spent, .. } = found;
    for (feature, source) in sprout.columns.iter_mut().filter(|_| !spent.is_empty()) {
        *source = if spent.binary_search(&(*feature as usize)).is_ok() { Source::SpentHistogram } else { *source };
    }
    offers
}

#[derive(Clone, Copy)]
struct Search<'a, E: Example> {
    ask: Ask<'a>,
    sprout: &'a Sprout<E>,
    labels: &'a Labels,
    whole: &'a Whole,
    /// The gain of a split that leaves no impurity.
    perfect: f64,
    may_put_off: bool,
}

impl<'a, E: Example> Search<'a, E> {
    /// Searches `columns`, in parallel if the `effort` pays. The batches do not depend on the number of threads.
    fn all(&self, effort: usize, columns: impl Iterator<Item = Column<'a>>, tools: &mut Tools) -> Findings<'a> {
        if !parallel::pays(effort) {
            return self.in_turn(columns, tools);
        }
        let columns: Vec<_> = columns.collect();
        let batches = columns.chunks((columns.len() * parallel::BLOCK).div_ceil(effort));
        let search = |batch: &[Column<'a>]| {
            self.ask.job.with_scratch(|scratch| self.in_turn(batch.iter().copied(), &mut scratch.tools))
        };
        parallel::map(effort, batches, search).into_iter().fold(Findings::default(), |mut all, found| {
            all.offers.extend(found.offers);
            all.put_off.extend(found.put_off);
            all.spent.extend(found.spent);
            all
        })
    }

    /// A column matters only if it beats those before it, since it would lose a tie with them.
    fn in_turn(&self, columns: impl Iterator<Item = Column<'a>>, tools: &mut Tools) -> Findings<'a> {
        let (mut found, mut ask) = (Findings::default(), self.ask);
        for column in columns {
            ask.feature = column.0;
            let assured = self.column(&ask, column, tools, &mut found);
            if ask.thoroughness == Thoroughness::Winner && assured > ask.bar {
                ask.bar = assured;
                if assured >= self.perfect - ask.judge.tie / 2.0 {
                    break;
                }
            }
        }
        found
    }

    /// Adds what one column has to `found`, and returns a gain that it is sure to reach.
    #[inline]
    fn column(&self, ask: &Ask, column: Column<'a>, tools: &mut Tools, found: &mut Findings<'a>) -> f64 {
        let Tools { whole: own_whole, groups, thresholds, opening, multiway, subsets } = tools;
        let (feature, examples) = (&ask.job.table.features[ask.feature], &self.sprout.examples[..]);
        let histogram = || self.sprout.histogram(ask.job.table, ask.feature);
        let mut put_off = |gains: [f64; 2]| {
            found.put_off.extend((gains[1] > ask.bar).then_some((column, gains)));
            gains[0]
        };
        let offer = match (column.1, &feature.bins) {
            (Some(list), _) if feature.is_numeric() => {
                let whole = self.whole_of(list, own_whole);
                thresholds.begin(ask);
                thresholds.of_list(ask, whole, list, examples, self.labels);
                thresholds.offer(ask, whole)
            }
            (None, Some(bins)) if feature.is_numeric() => {
                groups.read_histogram::<_, true>(ask.judge, bins, histogram(), own_whole);
                thresholds.begin(ask);
                if feature.is_exact {
                    let extremes = |group: usize| bins.ranges[groups.keys[group] as usize].map(End::Number);
                    thresholds.between(ask, own_whole, groups, extremes);
                } else if self.may_put_off {
                    return put_off(opening.survey(ask, bins, own_whole, groups));
                } else if opening.search(ask, bins, (own_whole, groups), examples, thresholds) > examples.len() / 3 {
                    found.spent.push(ask.feature);
                }
                thresholds.offer(ask, own_whole)
            }
            (list, bins) => {
                let whole = match (list, bins) {
                    (None, Some(bins)) => {
                        groups.read_histogram::<_, false>(ask.judge, bins, histogram(), own_whole);
                        own_whole
                    }
                    _ => {
                        let list = list.unwrap_or_default();
                        groups.read_list(ask.judge, Entry::split_blanks(list).0, self.labels);
                        self.whole_of(list, own_whole)
                    }
                };
                let is_costly = ask.judge.slots > 2 && groups.keys.len() > MOST_CHEAP_CATEGORIES;
                if ask.job.settings.splits == Splits::Multiway {
                    multiway.offer(ask, whole, groups)
                } else if self.may_put_off {
                    let ceiling = multiway.finest_gain(ask, whole, groups) + ask.judge.tie;
                    if is_costly || ceiling <= ask.bar {
                        return put_off([f64::NEG_INFINITY, ceiling]);
                    }
                    subsets.offer(ask, whole, groups)
                } else {
                    subsets.offer(ask, whole, groups)
                }
            }
        };
        let Some(offer) = offer else { return f64::NEG_INFINITY };
        let gain = offer.gain;
        found.offers.push(offer);
        gain
    }

    /// The node's totals, or `own` filled for a list that has blanks.
    #[inline]
    fn whole_of<'w>(&'w self, list: &[Entry], own: &'w mut Whole) -> &'w Whole {
        let blanks = Entry::split_blanks(list).1;
        if blanks.is_empty() {
            return self.whole;
        }
        own.fill(self.ask.judge, |all, blank| {
            all.copy_from_slice(&self.whole.all);
            self.labels.add_entries(blanks, blank);
        });
        own
    }
}
