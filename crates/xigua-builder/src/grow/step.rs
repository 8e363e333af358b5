//! One step of growth: a node gets its split and its children, or becomes a leaf.

use xigua_core::Node;
use xigua_core::working::{NodeWorking, Stop};

use super::choice::Contest;
use super::split::{send_blanks, split_of};
use super::{Job, working};
use crate::node::{Child, Example};
use crate::score::Judge;
use crate::search::{Scratch, Thoroughness, find_offers};

pub struct Step<E: Example> {
    pub node: Node,
    pub working: Option<Box<NodeWorking>>,
    pub children: Vec<Child<E>>,
}

pub fn step<E: Example>(job: &Job, child: Child<E>, depth: usize, scratch: &mut Scratch) -> Step<E> {
    let detail = job.detail.filter(|detail| detail.max_depth.is_none_or(|most| depth <= most));
    let mut sprout = match child {
        Child::Sprout(sprout) => sprout,
        Child::Leaf { summary, examples, stop } => {
            let working = detail.map(|_| working::of_rows(job, &summary, &examples, Some(stop)));
            return Step { node: Node { summary, split: None }, working, children: Vec::new() };
        }
    };
    let thoroughness = match detail {
        Some(detail) if detail.cuts => Thoroughness::EveryCut,
        Some(_) => Thoroughness::Ties,
        None if job.judges_by_ratio() => Thoroughness::EachColumn,
        None => Thoroughness::Winner,
    };
    sprout.complete(job.table);
    let judge = Judge::new(&job.settings, &sprout.targets, sprout.scale);
    let offers = find_offers(job, &judge, &sprout, thoroughness, scratch);
    let contest = Contest::new(job, &offers, judge.weight, judge.tie);
    let winner = contest.winner();
    let mut split = winner.map(|offer| split_of(job, offer.feature, &offer.shape, &sprout.examples));

    let working = detail.map(|detail| {
        let stop = split.is_none().then(|| match offers.is_empty() {
            true => working::why_no_offer(job, &sprout.examples),
            false => Stop::NoGain,
        });
        let mut working = working::of_rows(job, &sprout.targets.summary, &sprout.examples, stop);
        working.mean_gain = contest.mean_gain;
        working.candidates =
            working::Scene { job, judge: &judge, contest: &contest, sprout: &sprout, detail }.candidates(&offers);
        working
    });
    let mut children = Vec::new();
    if let Some(split) = &mut split {
        children = sprout.divide(job, split, winner.and_then(|offer| offer.shape.entries_below()));
        send_blanks(split, children.iter().map(|child| child.summary().weight));
    }
    Step { node: Node { summary: sprout.targets.summary, split }, working, children }
}
