//! The split with a branch for each category.

use xigua_core::Rule;

use super::groups::Groups;
use super::offer::Ask;
use super::{Offer, Shape};
use crate::score::Whole;

#[derive(Default)]
pub struct Multiway {
    purities: Vec<f64>,
    with_blanks: Vec<f64>,
}

impl Multiway {
    /// Whether no grouping of the categories can clear the bar, since they do not even when all are apart.
    pub fn rules_out(&mut self, ask: &Ask, whole: &Whole, groups: &Groups) -> bool {
        ask.bar.is_finite() && self.finest_gain(ask, whole, groups) + ask.judge.tie <= ask.bar
    }

    fn finest_gain(&mut self, ask: &Ask, whole: &Whole, groups: &Groups) -> f64 {
        ask.judge.purities(&groups.totals, whole.frame(0.0).base, &mut self.purities);
        let blanks = if whole.places_blanks() { ask.judge.purity(&whole.blank) } else { 0.0 };
        ask.judge.gain(whole, self.purities.iter().sum::<f64>() + blanks)
    }

    pub fn offer(&mut self, ask: &Ask, whole: &Whole, groups: &Groups) -> Option<Offer> {
        let gain = self.finest_gain(ask, whole, groups);
        let weights = groups.totals.plane(0);
        let heavy = weights.iter().filter(|&&weight| weight > ask.judge.least).count();
        if whole.places_blanks() {
            return self.place_blanks(ask, whole, groups, heavy);
        }
        (heavy >= 2 && gain > ask.bar).then(|| ask.offer(whole, Shape::Values { blanks: None }, gain, weights))
    }

    /// Tries the blanks with each category in turn, and then against them all.
    fn place_blanks(&mut self, ask: &Ask, whole: &Whole, groups: &Groups, heavy: usize) -> Option<Offer> {
        let (judge, weights, blank) = (ask.judge, groups.totals.plane(0), whole.blank[0]);
        judge.purities(&groups.totals, &whole.blank, &mut self.with_blanks);
        let apart: f64 = self.purities.iter().sum();
        let joined = (0..weights.len()).map(|group| {
            let becomes_heavy = weights[group] <= judge.least && weights[group] + blank > judge.least;
            (heavy + usize::from(becomes_heavy) >= 2, apart - self.purities[group] + self.with_blanks[group])
        });
        let known: Vec<f64> = whole.all.iter().zip(&whole.blank).map(|(all, blank)| all - blank).collect();
        let against = (known[0].min(blank) > judge.least, judge.purity(&known) + judge.purity(&whole.blank));
        let gain = |(is_open, purity)| if is_open { judge.gain(whole, purity) } else { f64::NEG_INFINITY };
        let gains: Vec<f64> = joined.chain([against]).map(gain).collect();

        let best = gains.iter().copied().reduce(f64::max).filter(|&best| best > ask.bar)?;
        let winner = gains.iter().position(|&gain| gain >= best - judge.tie)?;
        let Some(&category) = groups.keys.get(winner) else {
            return Some(ask.offer(
                whole,
                Shape::Ready { rule: Rule::Presence, blanks: Some(1) },
                best,
                &[known[0], blank],
            ));
        };
        let mut weights = weights.to_vec();
        weights[winner] += blank;
        Some(ask.offer(whole, Shape::Values { blanks: Some(category) }, best, &weights))
    }
}
