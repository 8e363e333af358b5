//! One node's section: its rows, and its split or the reason that it has none.

use xigua_core::working::{NodeWorking, Stop};
use xigua_core::{Labels, NodeId, Prediction, Row, Summary};

use super::Explanation;
use super::page::Page;
use crate::wording;

const MOST_CLASSES: usize = 20;

impl Explanation<'_> {
    pub(super) fn write_node(&self, id: NodeId, node: &NodeWorking, page: &mut Page) {
        let summary = &self.grown().nodes()[id].summary;
        let fate = if self.numbering.survives(id) { "" } else { " (pruned away)" };
        page.heading(format!("Node {}{fate}: {}", self.number(id), self.premises[&id]));
        if !summary.is_empty() {
            page.say(format!("It holds {}: {}.", wording::rows(summary.weight), self.labels(summary)));
        }
        if !node.rows.is_empty() {
            let names: Vec<_> = node.rows.iter().map(|row| self.weighted_name(row)).collect();
            page.say(format!("{}: {}.", if names.len() == 1 { "Row" } else { "Rows" }, names.join(", ")));
        }
        if let Some(parent) = self.grown().parent(id).filter(|&up| fate.is_empty() && !self.numbering.survives(up)) {
            page.say(format!(
                "Pruning later raises it to the place of node {}, with all those rows.",
                self.number(parent)
            ));
        }
        if !matches!(node.stop, Some(Stop::Empty | Stop::Pure)) {
            page.formula(self.formulas.impurity(summary, node.impurity));
        }
        if !node.candidates.is_empty() {
            self.write_candidates(node, summary.weight, page);
            self.write_choice(node, summary.weight, page);
        }
        match node.stop {
            Some(stop) => page.say(format!("It is a leaf because {}.", reason(stop))),
            None if self.numbering.is_refused(id) => page.say("Pre-pruning refuses this split, so it stays a leaf."),
            None if self.ends_as_leaf(id) => page.say("Pruning later makes it a leaf."),
            None => return,
        }
        self.write_answer(id, page);
        let finished = self.ends_as_leaf(id).then(|| self.model.tree().prediction(self.number(id)));
        if let Some(changed) = finished.filter(|&finished| finished != self.grown().prediction(id)) {
            page.say(format!(
                "The rows that raising brings change that to {}.",
                wording::prediction(self.model, changed)
            ));
        }
    }

    fn ends_as_leaf(&self, id: NodeId) -> bool {
        self.numbering.survives(id) && self.model.tree().nodes()[self.number(id)].split.is_none()
    }

    fn labels(&self, summary: &Summary) -> String {
        let count =
            |&(class, weight): &_| format!("{} {}", wording::class(self.schema(), class), wording::weight(weight));
        match &summary.labels {
            Labels::Numbers { mean, .. } => format!("mean {}", wording::amount(self.model, *mean)),
            Labels::Classes(classes) if classes.len() > MOST_CLASSES => {
                wording::count(classes.len(), "class", "classes")
            }
            Labels::Classes(classes) => classes.iter().map(count).collect::<Vec<_>>().join(", "),
        }
    }

    fn weighted_name(&self, row: &Row) -> String {
        let name = wording::safe(&self.row_name(row)).into_owned();
        if row.weight == 1.0 { name } else { format!("{name} (weight {})", wording::weight(row.weight)) }
    }

    fn write_answer(&self, id: NodeId, page: &mut Page) {
        let grown = self.grown();
        let prediction = grown.prediction(id);
        let answer = wording::prediction(self.model, prediction);
        page.say(match grown.parent(id).filter(|_| grown.nodes()[id].summary.is_empty()) {
            Some(parent) => format!("It predicts {answer}, as its parent, node {}, would.", self.number(parent)),
            None => format!("It predicts {answer}."),
        });
        let Prediction::Class(winner) = prediction else { return };
        let tied = tied_classes(grown.evidence(id), winner);
        if !tied.is_empty() {
            let names = wording::list(tied.into_iter().map(|class| wording::class(self.schema(), class)));
            page.say(format!("That is a tie with {names}; the class seen first in the file wins."));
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

/// Why a node is a leaf, as words to follow "because".
fn reason(stop: Stop) -> &'static str {
    match stop {
        Stop::Empty => "no training row came here",
        Stop::Pure => "all its rows have the same target",
        Stop::Slivers => "there is little to set apart but small pieces of rows with blanks",
        Stop::MaxDepth => "it is at the depth limit (--max-depth)",
        Stop::MinLeaf => "no split leaves enough rows in two branches (--min-leaf)",
        Stop::NoSplit => "no feature has two different values among its rows",
        Stop::NoGain => "no split gains enough under J48's rules (--algorithm c45 would split it)",
    }
}
