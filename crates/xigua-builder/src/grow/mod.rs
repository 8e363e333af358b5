//! Growing a tree top down. [`grow_node`] is one step: search each column, choose a split, partition the rows.
//!
//! `schedule` decides which thread grows which node, `split` makes the chosen candidate a readable split, and `working`
//! records every column's scores (the *working*), so that a tree can be explained.

mod schedule;
mod split;
mod working;

pub use schedule::{Progress, Scheduler};
use split::{default_to_heaviest, to_split};
use working::SearchRecord;
use xigua_core::Node;
use xigua_core::working::{Detail, NodeWorking};

use crate::rows::{NewNode, Sample, TrainingInput};
use crate::score::SplitScorer;
use crate::search::{Buffers, CandidateRule, Choice, NodeRows, Splitter, Wanted};

/// The finished node, its working if there is a `detail`, and its children.
fn grow_node<'a, S: Sample>(
    input: &TrainingInput,
    splitter: &Splitter,
    node: NewNode<'a, S>,
    detail: Option<Detail>,
    buffers: &mut Buffers,
) -> (Node, Option<Box<NodeWorking>>, Vec<NewNode<'a, S>>) {
    let mut node = match node {
        NewNode::Open(node) => node,
        NewNode::Leaf { summary, samples, stop } => {
            let working = detail.map(|_| Box::new(working::of_rows(input, &summary, &samples, Some(stop))));
            return (Node { summary, split: None }, working, Vec::new());
        }
    };
    let wanted = match detail {
        Some(detail) if detail.cuts => Wanted::EveryCut,
        Some(_) => Wanted::Ties,
        None if input.policy.by_ratio => Wanted::EveryColumn,
        None => Wanted::BestColumn,
    };
    node.prepare();
    let scorer = SplitScorer::new(&input.policy, &node.targets, node.scale);
    let candidates = splitter.candidates(&scorer, &node, wanted, buffers);
    let choice = Choice::new(&input.policy, &scorer, &candidates);
    let working =
        detail.map(|detail| SearchRecord { input, node: &node, scorer: &scorer, choice: &choice, detail }.working());

    let Some(winner) = choice.winner() else {
        return (Node { summary: node.targets.summary, split: None }, working, Vec::new());
    };
    let mut split = to_split(input, &node.samples, winner.feature, &winner.rule);
    let entries_below = if let CandidateRule::Gap { entries_below, .. } = winner.rule { entries_below } else { None };
    let children = node.partition(&split, entries_below);
    default_to_heaviest(&mut split, children.iter().map(NewNode::weight));
    (Node { summary: node.targets.summary, split: Some(split) }, working, children)
}
