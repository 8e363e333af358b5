//! Choosing among the columns' offers.

use xigua_core::working::Standing;

use super::Job;
use crate::release8;
use crate::score::TIE;
use crate::search::Offer;

/// The contest among the offers at one node.
pub struct Contest<'a> {
    job: &'a Job<'a>,
    offers: &'a [Offer],
    weight: f64,
    /// For gain ratio, the mean gain.
    pub mean_gain: Option<f64>,
    /// The least score that ties with the best.
    winning: f64,
}

impl<'a> Contest<'a> {
    /// `weight` is the node's, and `tie` the distance at which its gains are tied.
    pub fn new(job: &'a Job<'a>, offers: &'a [Offer], weight: f64, tie: f64) -> Self {
        let mut contest = Self { job, offers, weight, mean_gain: None, winning: f64::INFINITY };
        if job.judges_by_ratio() {
            contest.mean_gain = contest.mean_gain();
            if contest.mean_gain.is_none() {
                return contest;
            }
        }
        let best = offers.iter().filter_map(|offer| contest.score(offer).ok()).fold(f64::NEG_INFINITY, f64::max);
        if !job.is_release8() || best > release8::SLACK {
            contest.winning = best - tie;
        }
        contest
    }

    /// The first column with the best score.
    pub fn winner(&self) -> Option<&'a Offer> {
        self.offers.iter().find(|offer| self.score(offer).is_ok_and(|score| score >= self.winning))
    }

    pub fn standing(&self, offer: &Offer) -> Standing {
        match self.score(offer) {
            Err(standing) => standing,
            Ok(score) if score < self.winning => Standing::Beaten,
            Ok(_) if self.winner().is_some_and(|winner| winner.feature == offer.feature) => Standing::Chosen,
            Ok(_) => Standing::Tied,
        }
    }

    /// What the offer competes with, or why it does not compete.
    pub fn score(&self, offer: &Offer) -> Result<f64, Standing> {
        let slack = if self.job.is_release8() { release8::MEAN_GAIN_SLACK } else { TIE };
        match self.mean_gain {
            _ if !self.is_usable(offer) => Err(Standing::BelowCharge),
            Some(mean) if self.gain(offer) < mean - slack => Err(Standing::BelowMeanGain),
            Some(_) => Ok(self.ratio(offer)),
            None => Ok(offer.gain),
        }
    }

    pub fn charge(&self, offer: &Offer) -> f64 {
        if self.job.is_release8() && offer.thresholds > 0 {
            release8::charge(offer.thresholds, self.weight)
        } else {
            0.0
        }
    }

    /// The gain, less any charge.
    pub fn gain(&self, offer: &Offer) -> f64 {
        let is_negligible = self.job.is_release8() && offer.gain * offer.weight < release8::SLACK;
        (if is_negligible { 0.0 } else { offer.gain.max(0.0) }) - self.charge(offer)
    }

    pub fn ratio(&self, offer: &Offer) -> f64 {
        let least = if self.job.is_release8() { release8::SLACK / self.weight } else { 0.0 };
        if offer.split_information > least { self.gain(offer) / offer.split_information } else { 0.0 }
    }

    fn is_usable(&self, offer: &Offer) -> bool {
        !self.job.is_release8() || offer.thresholds == 0 || self.gain(offer) >= release8::SLACK
    }

    fn mean_gain(&self) -> Option<f64> {
        let features = &self.job.table.features;
        let is_many_valued = |feature: usize| release8::is_many_valued(features[feature].categories, self.job.weight);
        let is_fair = !self.job.is_release8() || (0..features.len()).all(is_many_valued);
        let counted =
            self.offers.iter().filter(|offer| self.is_usable(offer) && (is_fair || !is_many_valued(offer.feature)));
        let (sum, count) = counted.fold((0.0, 0.0), |(sum, count), offer| (sum + self.gain(offer), count + 1.0));
        (count > 0.0).then(|| sum / count)
    }
}
