//! The tables at a node: every cut, every branch, and every feature's score.

use xigua_core::working::{Candidate, Measure, NodeWorking, Standing};

use super::Explanation;
use super::formulas::{has_blanks, known_weight};
use super::page::Page;
use crate::text::{Align, Table, label_cells, label_headings};
use crate::wording::{self, score, weight};

/// With more branches than this among all features, only the chosen feature's are listed.
const MOST_BRANCHES: usize = 40;
const MOST_VALUES: usize = 6;

/// A heading, and how to fill the column under it.
type Column<'a> = (String, &'a dyn Fn(&Candidate) -> String);

impl Explanation<'_> {
    pub(super) fn write_candidates(&self, node: &NodeWorking, total: f64, page: &mut Page) {
        for candidate in node.candidates.iter().filter(|candidate| !candidate.cuts.is_empty()) {
            page.table(self.cuts(candidate));
        }
        let all: Vec<_> = node.candidates.iter().collect();
        let chosen = all.iter().copied().filter(|candidate| candidate.standing == Standing::Chosen).collect();
        let fits = |listed: &Vec<&Candidate>| {
            (1..=MOST_BRANCHES).contains(&listed.iter().map(|candidate| candidate.branches.len()).sum())
        };
        if let Some(listed) = [all, chosen].into_iter().find(fits) {
            page.table(self.branches(&listed));
        }
        page.table(self.scores(node, total));
        self.write_unscored(node, page);
        if node.candidates.iter().any(has_blanks) {
            page.say(
                "A feature with blanks is scored on its known rows, and the gain is multiplied by their share, ρ.",
            );
        }
    }

    fn write_unscored(&self, node: &NodeWorking, page: &mut Page) {
        // A working without branches keeps only the best few features, so the others may well have a split.
        if node.candidates.iter().any(|candidate| candidate.branches.is_empty()) {
            return;
        }
        let is_scored = |feature: &usize| node.candidates.binary_search_by_key(feature, |of| of.split.feature).is_ok();
        let unscored: Vec<_> = (0..self.schema().features.len()).filter(|feature| !is_scored(feature)).collect();
        if !unscored.is_empty() {
            let names = wording::list(unscored.into_iter().map(|feature| wording::feature(self.schema(), feature)));
            page.say(format!("Left out for having no split here: {names}."));
        }
    }

    fn cuts(&self, candidate: &Candidate) -> Table {
        let heading = format!("cuts of {}", wording::feature(self.schema(), candidate.split.feature));
        let (after, gain) = ((self.after_heading(), Align::Right), ("gain".to_owned(), Align::Right));
        let mut table = Table::new([(heading, Align::Left), after, gain, (String::new(), Align::Left)]);
        let mut ties = candidate.tied_cuts.iter().peekable();
        for cut in &candidate.cuts {
            let is_tie = ties.next_if(|tie| tie.rule == cut.split.rule).is_some();
            let note = if cut.split.rule == candidate.split.rule {
                "best"
            } else if is_tie {
                "tie"
            } else {
                ""
            };
            let sides = (0..cut.split.branches()).map(|to| wording::edge(self.schema(), cut.split.condition(to), 16));
            let figures = [cut.impurity_after, cut.gain].map(|figure| self.formulas.figure(figure));
            table.push([sides.collect::<Vec<_>>().join(" | ")].into_iter().chain(figures).chain([note.to_owned()]));
        }
        table
    }

    fn branches(&self, candidates: &[&Candidate]) -> Table {
        let words = ["feature", "branch"].map(|heading| (heading.to_owned(), Align::Left));
        let impurity = (self.formulas.impurity_name().to_owned(), Align::Right);
        let mut table = Table::new(words.into_iter().chain(label_headings(self.model)).chain([impurity]));
        for Candidate { split, branches, .. } in candidates {
            let mut name = wording::feature(self.schema(), split.feature);
            for (position, branch) in branches.iter().enumerate() {
                let words =
                    [std::mem::take(&mut name), wording::edge(self.schema(), split.condition(position), MOST_VALUES)];
                let impurity = (!branch.summary.is_empty()).then(|| self.formulas.figure(branch.impurity));
                table.push(words.into_iter().chain(label_cells(self.model, &branch.summary)).chain(impurity));
            }
        }
        table
    }

    fn scores(&self, node: &NodeWorking, total: f64) -> Table {
        let figure = |value| self.formulas.figure(value);
        let any_blanks = node.candidates.iter().any(has_blanks);
        let any_charge = node.candidates.iter().any(|candidate| candidate.charge > 0.0);
        let uses_ratio = self.formulas.uses_ratio();
        let columns: [(bool, Column<'_>); 8] = [
            (any_blanks, (format!("{} known", self.formulas.impurity_name()), &|of| figure(of.impurity_before))),
            (true, (self.after_heading(), &|of| figure(of.impurity_after))),
            (any_blanks, ("gain known".into(), &|of| figure(of.impurity_before - of.impurity_after))),
            (any_blanks, ("ρ".into(), &|of| format!("{}/{}", weight(known_weight(of)), weight(total)))),
            (any_charge, ("charge".into(), &|of| score(of.charge))),
            (true, ("gain".into(), &|of| figure(of.gain))),
            (uses_ratio, ("IV".into(), &|of| score(of.split_information))),
            (uses_ratio, ("ratio".into(), &|of| score(of.ratio))),
        ];
        let columns: Vec<_> = columns.into_iter().filter_map(|(wanted, column)| wanted.then_some(column)).collect();
        let headings = columns.iter().map(|(heading, _)| (heading.as_str(), Align::Right));
        let mut table = Table::new([("split", Align::Left)].into_iter().chain(headings).chain([("", Align::Left)]));
        let is_tie = node.candidates.iter().any(|candidate| candidate.standing == Standing::Tied);
        for candidate in &node.candidates {
            let note = match candidate.standing {
                Standing::Chosen if is_tie => "tie, chosen",
                Standing::Chosen => "chosen",
                Standing::Tied => "tie",
                Standing::Beaten => "",
                Standing::BelowMeanGain => "below the mean gain",
                Standing::BelowCharge => "gains less than its charge",
            };
            let figures = columns.iter().map(|(_, cell)| cell(candidate));
            table.push(
                [wording::split(self.schema(), &candidate.split)].into_iter().chain(figures).chain([note.into()]),
            );
        }
        table
    }

    fn after_heading(&self) -> String {
        match self.working.measure {
            Measure::Gini => "Gini index".to_owned(),
            _ => format!("{} after", self.formulas.impurity_name()),
        }
    }
}
