//! Writing down what the search and the contest at a node came to. It runs only when a working is asked for.

use xigua_core::working::{Branch, Candidate, Cut, Detail, NodeWorking, Standing, Stop};
use xigua_core::{Blanks, Division, Row, Summary, Value};

use super::Job;
use super::choice::Contest;
use super::split::{send_blanks, split_of};
use crate::node::{Example, Sprout};
use crate::score::Judge;
use crate::search::{Offer, Shape};

/// The working of a node, without candidates.
pub fn of_rows<E: Example>(job: &Job, summary: &Summary, examples: &[E], stop: Option<Stop>) -> Box<NodeWorking> {
    let listed = if examples.len() <= NodeWorking::LISTED_ROWS { examples } else { &[] };
    let mut rows: Vec<Row> = listed.iter().map(|example| example.row()).collect();
    rows.sort_by_key(|row| row.index);
    let impurity = job.settings.criterion.impurity(summary);
    Box::new(NodeWorking { rows, impurity, candidates: Vec::new(), mean_gain: None, stop })
}

/// Either no column varies, or none can leave enough weight in two branches.
pub fn why_no_offer<E: Example>(job: &Job, examples: &[E]) -> Stop {
    let varies = job.table.features.iter().any(|feature| {
        let mut known =
            examples.iter().map(|example| feature.get(example.index())).filter(|value| *value != Value::Missing);
        known.next().is_some_and(|first| known.any(|value| value != first))
    });
    if varies { Stop::MinLeaf } else { Stop::NoSplit }
}

/// A node just after its contest.
pub struct Scene<'a, E: Example> {
    pub job: &'a Job<'a>,
    pub judge: &'a Judge,
    pub contest: &'a Contest<'a>,
    pub sprout: &'a Sprout<E>,
    pub detail: Detail,
}

impl<E: Example> Scene<'_, E> {
    pub fn candidates(&self, offers: &[Offer]) -> Vec<Candidate> {
        let mut shown: Vec<&Offer> = offers.iter().collect();
        if let Some(most) = self.detail.max_candidates {
            let rank = |offer| match self.contest.standing(offer) {
                Standing::Chosen => f64::INFINITY,
                _ => self.contest.score(offer).unwrap_or(f64::NEG_INFINITY),
            };
            shown.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
            shown.truncate(most);
            shown.sort_by_key(|offer| offer.feature);
        }
        shown.into_iter().map(|offer| self.candidate(offer)).collect()
    }

    fn candidate(&self, offer: &Offer) -> Candidate {
        let (job, data, examples) = (self.job, self.job.table.data, &self.sprout.examples);
        let (criterion, summary) = (job.settings.criterion, &self.sprout.targets.summary);
        let split_of = |shape: &Shape| split_of(job, offer.feature, shape, examples);
        let mut split = split_of(&offer.shape);

        let is_spread = |row: &Row| {
            split.blanks == Blanks::Spread
                && job.table.features[offer.feature].get(row.index as usize) == Value::Missing
        };
        let scored: Vec<Row> = examples.iter().map(|example| example.row()).filter(|row| !is_spread(row)).collect();
        let known = Summary::of(data, &scored);
        let (known_share, impurity_before) = (known.weight / summary.weight, criterion.impurity(&known));
        let mut branches = Vec::new();
        if self.detail.max_candidates.is_none() {
            let branch = |summary| Branch { impurity: criterion.impurity(&summary), summary };
            let division = Division::of_training(&split, data, &scored);
            branches.extend(division.branches.iter().map(|rows| branch(Summary::of(data, rows))));
            send_blanks(&mut split, branches.iter().map(|branch| branch.summary.weight));
        }

        let unscaled = |gain: f64| gain / self.judge.scale.per_target.powi(2);
        let after = |gain: f64| (impurity_before - unscaled(gain.max(0.0)) / known_share).max(0.0);
        let cut = |(shape, gain): &(_, f64)| Cut {
            split: split_of(shape),
            gain: unscaled(gain.max(0.0)),
            impurity_after: after(*gain),
        };
        let tied = offer.cuts.iter().filter(|(_, gain)| *gain >= offer.gain - self.judge.tie);
        Candidate {
            split,
            branches,
            known_share,
            impurity_before,
            impurity_after: after(offer.gain),
            gain: unscaled(self.contest.gain(offer)),
            charge: self.contest.charge(offer),
            split_information: offer.split_information,
            ratio: unscaled(self.contest.ratio(offer)),
            standing: self.contest.standing(offer),
            tied_cuts: tied.skip(1).map(|(shape, _)| split_of(shape)).collect(),
            cuts: offer.cuts.iter().filter(|_| self.detail.cuts).map(cut).collect(),
        }
    }
}
