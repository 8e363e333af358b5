//! Searching all of a node's columns: a survey of them all, then the exact search of those that can win.

use super::column::{Column, Tools, Workpiece};
use super::offer::Ask;
use super::subsets::MOST_FOR_EVERY_SUBSET;
use super::{Offer, Thoroughness};
use crate::grow::Job;
use crate::lanes::LANES;
use crate::node::{Amounts, Example, Sprout};
use crate::score::{Judge, Whole};
use crate::survey::{Survey, best_of_lists, suits_lists};
use crate::{Splits, parallel};

/// Buffers that one thread reuses from node to node.
#[derive(Default)]
pub struct Scratch {
    amounts: Amounts,
    whole: Whole,
    /// By feature, a gain that it cannot beat.
    ceilings: Vec<f64>,
    tools: Tools,
}

/// The offers of the node's columns, in their order. Below [`Thoroughness::EachColumn`], losers may be left out.
pub fn find_offers<E: Example>(
    job: &Job,
    judge: &Judge,
    sprout: &Sprout<E>,
    thoroughness: Thoroughness,
    scratch: &mut Scratch,
) -> Vec<Offer> {
    let Scratch { amounts, whole, ceilings, tools } = scratch;
    if sprout.has_lists() {
        amounts.fill(judge, &sprout.examples);
    }
    whole.fill(judge, |all, _| sprout.add_up(judge.mean, all));

    let is_race = job.has_bounds() && thoroughness == Thoroughness::Winner;
    let surveys = parallel::map(sprout.histogram_cells(), sprout.histograms(job.table), |(tile, histogram)| {
        let is_needed = histogram.is_counted() && (is_race || (!tile.mixed.is_empty() && !job.judges_by_ratio()));
        (job.has_bounds() && is_needed).then(|| Survey::of(judge, tile, histogram, &whole.all))
    });
    let workpiece = Workpiece { sprout, amounts, whole, surveys: &surveys };
    let mut ask = Ask { job, judge, thoroughness, feature: 0, bar: f64::NEG_INFINITY };
    ceilings.clear();
    ceilings.resize(job.table.features.len(), f64::INFINITY);
    if is_race {
        let floor = note_histograms(&ask, &surveys, ceilings).max(survey_lists(&ask, &workpiece, ceilings));
        // Low enough for a cut that ties with the best of a column that ties with the winner.
        ask.bar = floor - 3.0 * judge.tie;
    }

    let runners = sprout.each_column().filter(|(feature, _)| ceilings[*feature] > ask.bar);
    let race = Race { ask, workpiece, ceilings };
    let effort = if parallel::pays(sprout.cells()) {
        runners.clone().map(|column| workpiece.effort(job, column)).sum()
    } else {
        0
    };
    if !parallel::pays(effort) {
        return race.run(runners, tools);
    }
    let runners: Vec<_> = runners.collect();
    let batches = runners.chunks((runners.len() * parallel::BLOCK).div_ceil(effort));
    let run = |batch: &[Column]| job.with_scratch(|scratch| race.run(batch.iter().copied(), &mut scratch.tools));
    parallel::map(effort, batches, run).into_iter().flatten().collect()
}

/// Writes the ceilings of the columns held as histograms, and returns a gain that one of them is sure to reach.
fn note_histograms(ask: &Ask, surveys: &[Option<Survey>], ceilings: &mut [f64]) -> f64 {
    let (table, mut floor) = (ask.job.table, f64::NEG_INFINITY);
    // One category against the rest sets a floor only where the search is sure to try it, or to do better.
    let tries_each_alone = ask.job.settings.splits == Splits::Binary && ask.judge.least == 0.0;
    for (tile, survey) in table.tiles.iter().zip(surveys) {
        let Some(survey) = survey else { continue };
        for (lane, &feature) in tile.features.iter().enumerate() {
            ceilings[feature] = survey.ceilings[lane];
            let is_thorough = ask.judge.slots <= 2 || table.features[feature].categories <= MOST_FOR_EVERY_SUBSET;
            if table.features[feature].is_numeric() || (tries_each_alone && is_thorough) {
                floor = floor.max(survey.floors[lane]);
            }
        }
    }
    floor
}

/// The same for numeric columns held as lists.
fn survey_lists<E: Example>(ask: &Ask, workpiece: &Workpiece<E>, ceilings: &mut [f64]) -> f64 {
    let sprout = workpiece.sprout;
    // Of two rows, the first column that varies makes a perfect split.
    if !sprout.has_lists() || sprout.examples.len() <= 2 || !suits_lists(ask.judge) {
        return f64::NEG_INFINITY;
    }
    let numeric = sprout.each_column().filter(|(feature, _)| ask.job.table.features[*feature].is_numeric());
    let mut lists = numeric.filter_map(|(feature, list)| Some((feature, list?)));
    let batches = std::iter::from_fn(|| {
        // Spare lanes repeat the first list; a batch with too many of them is not worth a survey.
        let mut batch = [lists.next()?; LANES];
        let others = batch[1..].iter_mut().zip(&mut lists).map(|(lane, list)| *lane = list).count();
        (others >= 2 || sprout.examples.len() < 16).then_some(batch)
    });
    let gains = parallel::map(sprout.cells(), batches, |batch| {
        let gains = best_of_lists(ask.judge, batch.map(|(_, list)| list), workpiece.amounts, &workpiece.whole.all);
        (batch.map(|(feature, _)| feature as u32), gains)
    });
    let gains = gains.iter().flat_map(|(features, gains)| features.iter().zip(gains));
    gains.fold(f64::NEG_INFINITY, |floor, (&feature, &gain)| {
        ceilings[feature as usize] = gain;
        floor.max(gain)
    })
}

struct Race<'a, E: Example> {
    ask: Ask<'a>,
    workpiece: Workpiece<'a, E>,
    ceilings: &'a [f64],
}

impl<E: Example> Race<'_, E> {
    /// Searches `columns` in turn. When only the winner is wanted, a column must beat those before it, since it would
    /// lose a tie with them.
    fn run<'c>(&self, columns: impl Iterator<Item = Column<'c>>, tools: &mut Tools) -> Vec<Offer> {
        let (mut offers, mut ask) = (Vec::new(), self.ask);
        let (perfect, rounding) = (ask.judge.perfect_gain(self.workpiece.whole), ask.judge.tie / 16.0);
        for (feature, list) in columns {
            ask.feature = feature;
            if self.ceilings[feature] <= ask.bar + rounding {
                continue;
            }
            let Some(offer) = tools.search(&ask, &self.workpiece, list) else { continue };
            if ask.thoroughness == Thoroughness::Winner {
                ask.bar = offer.gain;
            }
            offers.push(offer);
            if ask.bar + rounding >= perfect {
                break;
            }
        }
        offers
    }
}
