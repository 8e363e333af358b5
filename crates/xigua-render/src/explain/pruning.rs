//! The pruners' decisions, each with its figures before and after.

use std::mem::discriminant;

use xigua_core::working::{Decision, Grounds, PathStep, Verdict};
use xigua_core::{NodeId, Task};

use super::Explanation;
use super::page::Page;
use crate::text::{Align, Table};
use crate::wording::{self, number, percent, score, weight};

/// How much of a long cost-complexity path is listed on each side of the chosen tree.
const STEPS_AROUND: usize = 15;
const MOST_VALUES: usize = 6;

impl Explanation<'_> {
    pub(super) fn write_pruning(&self, page: &mut Page) {
        if !self.working.path.is_empty() {
            self.write_path(page);
        }
        let decisions: Vec<_> = self.decisions().collect();
        for pass in decisions.chunk_by(|a, b| discriminant(&a.grounds) == discriminant(&b.grounds)) {
            let figures = self.introduce(pass[0].grounds, page).iter().map(|&heading| (heading, Align::Right));
            let headings = [("node", Align::Right), ("branch", Align::Left)].into_iter().chain(figures);
            let mut table = Table::new(headings.chain([("verdict", Align::Left)]));
            for decision in pass {
                let node = [self.number(decision.node).to_string(), self.branch(decision.node)];
                table.push(node.into_iter().chain(self.figures(decision.grounds)).chain([self.verdict(decision)]));
            }
            page.table(table);
        }
    }

    fn branch(&self, id: NodeId) -> String {
        let condition =
            self.grown().condition(id).map(|condition| wording::condition(self.schema(), condition, MOST_VALUES));
        condition.unwrap_or_else(|| self.premises[&id].clone())
    }

    /// Says how a pruner decides, and gives the headings of its figures.
    fn introduce(&self, grounds: Grounds, page: &mut Page) -> &'static [&'static str] {
        let result = match self.schema().task() {
            Task::Classification => "The figures are the whole tree's accuracy on the validation rows.",
            Task::Regression => "The figures are the whole tree's mean squared error on the validation rows.",
        };
        let (title, sentences, headings): (_, &[&str], &[&str]) = match grounds {
            Grounds::Pre { .. } => (
                "Pre-pruning",
                &["From the root down, a split is made only if it does strictly better than a leaf.", result],
                &["as a leaf", "with the split"],
            ),
            Grounds::ReducedError { .. } => (
                "Reduced-error pruning",
                &[
                    "From the leaves up, a subtree is cut if a leaf does better. --prune-ties cuts at a tie too.",
                    result,
                ],
                &["with its subtree", "as a leaf"],
            ),
            Grounds::Collapse { .. } => (
                "Collapsing",
                &["A subtree is cut if it makes no fewer training errors than a leaf."],
                &["with its subtree", "as a leaf"],
            ),
            Grounds::ErrorBased { .. } => (
                "Error-based pruning",
                &[
                    "The figures are training errors plus an allowance for chance, which --confidence sets.",
                    "From the leaves up, the simplest choice wins that is within 0.1 of the lowest figure.",
                ],
                &["with its subtree", "as a leaf", "largest branch raised"],
            ),
            Grounds::CostComplexity { .. } => (
                "Cost-complexity pruning",
                &["A subtree is cut if the impurity that it removes for each extra leaf is no more than alpha."],
                &["worth", "alpha"],
            ),
            Grounds::MaxLeaves(_) => {
                ("The limit on leaves", &["The best tree within --max-leaves does without these subtrees."], &["limit"])
            }
        };
        page.heading(title);
        sentences.iter().for_each(|&sentence| page.say(sentence));
        headings
    }

    fn figures(&self, grounds: Grounds) -> Vec<String> {
        let result = |sum: f64, total: f64| match self.schema().task() {
            Task::Classification => format!("{} ({}/{})", percent(sum / total), weight(sum), weight(total)),
            Task::Regression => number(sum / total),
        };
        match grounds {
            Grounds::Pre { as_leaf, as_split, total } => vec![result(as_leaf, total), result(as_split, total)],
            Grounds::ReducedError { as_leaf, as_subtree, total } => {
                vec![result(as_subtree, total), result(as_leaf, total)]
            }
            Grounds::Collapse { as_leaf, as_subtree } => vec![weight(as_subtree), weight(as_leaf)],
            Grounds::ErrorBased { as_leaf, as_subtree, as_raised } => {
                [as_subtree, as_leaf, as_raised].map(score).into()
            }
            Grounds::CostComplexity { node_alpha, alpha } => vec![number(node_alpha), number(alpha)],
            Grounds::MaxLeaves(limit) => vec![limit.to_string()],
        }
    }

    fn verdict(&self, decision: &Decision) -> String {
        let is_pre = matches!(decision.grounds, Grounds::Pre { .. });
        let verdict = match decision.verdict {
            Verdict::Kept if is_pre => "split",
            Verdict::Cut if is_pre => "refused",
            Verdict::Kept => "kept",
            Verdict::Cut => "cut",
            Verdict::Raised(child) => return format!("node {} takes its place", self.number(child)),
        };
        match decision.grounds {
            Grounds::Pre { as_leaf, as_split: other, .. }
            | Grounds::ReducedError { as_leaf, as_subtree: other, .. }
                if as_leaf == other =>
            {
                format!("tie, {verdict}")
            }
            _ => verdict.to_owned(),
        }
    }

    fn write_path(&self, page: &mut Page) {
        let path = &self.working.path;
        let chosen = path.iter().position(|step| step.chosen).unwrap_or(0);
        let listed = &path[chosen.saturating_sub(STEPS_AROUND)..path.len().min(chosen + STEPS_AROUND + 1)];
        page.heading("The alpha path");
        page.say("Alpha is the price of a leaf. As it rises, the subtrees that are worth least are cut one by one.");
        page.say("Each tree is the best for any alpha from its own up to the next one's.");
        if listed.len() < path.len() {
            page.say(format!("Of {}, these are nearest the chosen one.", wording::count(path.len(), "tree", "trees")));
        }
        let error = if path[chosen].error.is_some() { "cross-validated error" } else { "" };
        let headings = ["alpha", "leaves", "impurity", error].map(|heading| (heading, Align::Right));
        let mut table = Table::new(headings.into_iter().chain([("", Align::Left)]));
        for &PathStep { alpha, leaves, impurity, error, chosen } in listed {
            let error = error.map(if self.schema().task() == Task::Regression { number } else { percent });
            let note = if chosen { "chosen" } else { "" }.to_owned();
            table.push([
                number(alpha),
                leaves.to_string(),
                self.formulas.figure(impurity),
                error.unwrap_or_default(),
                note,
            ]);
        }
        page.table(table);
    }
}
