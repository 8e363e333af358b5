//! One node's section: its rows, and its split or the reason that it has none.

use xigua_core::messages::message;
use xigua_core::working::{NodeWorking, Stop};
use xigua_core::{Labels, NodeId, Prediction, Row, Summary};

use super::Explanation;
use super::document::Document;
use crate::wording;

const MAX_CLASSES: usize = 20;

impl Explanation<'_> {
    pub(super) fn write_node(&self, id: NodeId, node: &NodeWorking, out: &mut Document) {
        let summary = &self.grown().nodes()[id].summary;
        let fate = match self.numbering.merged_into(id) {
            Some(leaf) => self.word(message!("explain-merged-heading", leaf = self.number(leaf))),
            None if self.numbering.survives(id) => String::new(),
            None => " (pruned away)".to_owned(),
        };
        out.heading(format!("Node {}{fate}: {}", self.number(id), self.rules[&id]));
        if !summary.is_empty() {
            out.say(format!("It holds {}: {}.", wording::rows(summary.weight), self.labels(summary)));
        }
        if !node.rows.is_empty() {
            let names: Vec<_> = node.rows.iter().map(|row| self.weighted_name(row)).collect();
            out.say(format!("{}: {}.", if names.len() == 1 { "Row" } else { "Rows" }, names.join(", ")));
        }
        if let Some(parent) = self.grown().parent(id).filter(|&up| fate.is_empty() && !self.numbering.survives(up)) {
            out.say(format!(
                "Pruning later raises it to the place of node {}, with all those rows.",
                self.number(parent)
            ));
        }
        if !matches!(node.stop, Some(Stop::Empty | Stop::Pure)) {
            out.formula(self.formulas.impurity(summary, node.impurity));
        }
        if !node.candidates.is_empty() {
            self.write_candidates(node, summary.weight, out);
            self.write_choice(node, summary.weight, out);
        }
        match node.stop {
            Some(stop) => out.say(self.word(message!("explain-leaf", stop = <&str>::from(stop)))),
            None if self.numbering.is_refused(id) => out.say("Pre-pruning refuses this split, so it stays a leaf."),
            None if self.ends_as_leaf(id) => out.say("Pruning later makes it a leaf."),
            None => return,
        }
        self.write_answer(id, out);
        let finished = (self.numbering.survives(id) && self.ends_as_leaf(id))
            .then(|| self.model.tree().prediction(self.number(id)));
        if let Some(changed) = finished.filter(|&finished| finished != self.grown().prediction(id)) {
            out.say(format!(
                "The rows that raising brings change that to {}.",
                wording::prediction(self.model, changed)
            ));
        }
        self.write_merge(id, out);
    }

    /// What the leaf is in the finished tree, if others are merged into it.
    fn write_merge(&self, id: NodeId, out: &mut Document) {
        let (tree, leaf) = (self.model.tree(), self.number(id));
        let others: Vec<_> = self.numbering.merged_with(id).map(|other| self.number(other).to_string()).collect();
        if !others.is_empty() {
            let (summary, rule) =
                (&tree.nodes()[leaf].summary, wording::path(self.schema(), &tree.path_conditions(leaf)));
            let (count, rows, labels) = (others.len(), wording::rows(summary.weight), self.labels(summary));
            let others = wording::list(others.into_iter());
            out.say(self.word(message!("explain-merged-leaf", count, others, leaf, rule, rows, labels)));
        }
    }

    fn ends_as_leaf(&self, id: NodeId) -> bool {
        let id = self.numbering.merged_into(id).unwrap_or(id);
        self.numbering.survives(id) && self.model.tree().nodes()[self.number(id)].split.is_none()
    }

    fn labels(&self, summary: &Summary) -> String {
        let count =
            |&(class, weight): &_| format!("{} {}", wording::class(self.schema(), class), wording::weight(weight));
        match &summary.labels {
            Labels::Numbers { mean, .. } => format!("mean {}", wording::amount(self.model, *mean)),
            Labels::Classes(classes) if classes.len() > MAX_CLASSES => {
                wording::count(classes.len(), "class", "classes")
            }
            Labels::Classes(classes) => classes.iter().map(count).collect::<Vec<_>>().join(", "),
        }
    }

    fn weighted_name(&self, row: &Row) -> String {
        let name = wording::safe(&self.row_name(row)).into_owned();
        if row.weight == 1.0 { name } else { format!("{name} (weight {})", wording::weight(row.weight)) }
    }

    fn write_answer(&self, id: NodeId, out: &mut Document) {
        let grown = self.grown();
        let prediction = grown.prediction(id);
        let answer = wording::prediction(self.model, prediction);
        out.say(match grown.parent(id).filter(|_| grown.nodes()[id].summary.is_empty()) {
            Some(parent) => format!("It predicts {answer}, as its parent, node {}, would.", self.number(parent)),
            None => format!("It predicts {answer}."),
        });
        let Prediction::Class(winner) = prediction else { return };
        let tied = tied_classes(grown.evidence(id), winner);
        if !tied.is_empty() {
            let names = wording::list(tied.into_iter().map(|class| wording::class(self.schema(), class)));
            out.say(format!("That is a tie with {names}; the class seen first in the file wins."));
        }
    }
}

/// The other classes that would have won had they come first.
fn tied_classes(summary: &Summary, winner: u32) -> Vec<u32> {
    let Some(&best) = summary.classes().iter().find(|(class, _)| *class == winner) else { return Vec::new() };
    let would_win =
        |&rival: &(u32, f64)| xigua_core::heaviest_class([rival, best].into_iter(), summary.weight).0 != winner;
    summary.classes().iter().copied().filter(would_win).map(|(class, _)| class).collect()
}
