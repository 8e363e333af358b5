//! Why one split won: its arithmetic, the ties that it survived, and what became of blanks.

use xigua_core::Rule;
use xigua_core::working::{Candidate, Measure, NodeWorking, Standing};

use super::Explanation;
use super::formulas::{has_blanks, known_weight};
use super::page::Page;
use crate::wording::{self, list, weight};

const MOST_VALUES: usize = 8;
/// With more features than this, a `--features` list is too long to be worth printing.
const MOST_FLAG_FEATURES: usize = 30;

impl Explanation<'_> {
    pub(super) fn write_choice(&self, node: &NodeWorking, total: f64, page: &mut Page) {
        if let Some(mean) = node.mean_gain {
            page.say(format!("The mean gain is {}.", wording::score(mean)));
        }
        let Some(chosen) = node.candidates.iter().find(|of| of.standing == Standing::Chosen) else { return };
        let merit = match self.working.measure {
            Measure::GainRatio | Measure::CorrectedGainRatio => "of those that reach it, none has a higher ratio",
            Measure::Gini if !node.candidates.iter().any(has_blanks) => "none has a lower Gini index",
            _ => "none has a higher gain",
        };
        page.say(format!("The split is on {}: {merit}.", wording::split(self.schema(), &chosen.split)));
        self.formulas.work_out(chosen, total, page);
        self.write_tied_cuts(chosen, page);
        let tied = node.candidates.iter().filter(|candidate| candidate.standing == Standing::Tied);
        self.write_tied_features(chosen.split.feature, &tied.map(|tie| tie.split.feature).collect::<Vec<_>>(), page);
        if has_blanks(chosen) {
            self.write_spread(chosen, page);
        }
    }

    fn write_tied_cuts(&self, chosen: &Candidate, page: &mut Page) {
        if !chosen.tied_cuts.is_empty() {
            let cuts = list(chosen.tied_cuts.iter().map(|cut| wording::split(self.schema(), cut)));
            let is_threshold = matches!(chosen.split.rule, Rule::Threshold(_));
            let rule = if is_threshold { "the smallest threshold" } else { "the grouping that is tried first" };
            page.say(format!("It is a tie with {cuts}; {rule} wins."));
        }
    }

    fn write_tied_features(&self, winner: usize, rivals: &[usize], page: &mut Page) {
        let Some(&rival) = rivals.first() else { return };
        let name = |feature| wording::feature(self.schema(), feature);
        let names = list(rivals.iter().copied().map(name));
        page.say(format!("It is a tie with {names}; the feature that comes first wins."));
        if self.schema().features.len() > MOST_FLAG_FEATURES {
            return page.say(format!("To prefer {}, list it before {} in --features.", name(rival), name(winner)));
        }
        for &rival in rivals.iter().take(2) {
            page.say(format!("To prefer {}:", name(rival)));
            page.verbatim(format!("--features {}", shell_word(&self.order_preferring(rival, winner).join(","))));
        }
    }

    /// The features, with `rival` moved to just before `winner`.
    fn order_preferring(&self, rival: usize, winner: usize) -> Vec<String> {
        let mut order: Vec<_> = (0..self.schema().features.len()).filter(|&feature| feature != rival).collect();
        order.insert(winner.min(order.len()), rival);
        order.into_iter().map(|feature| wording::feature(self.schema(), feature)).collect()
    }

    fn write_spread(&self, chosen: &Candidate, page: &mut Page) {
        let known = weight(known_weight(chosen));
        let taken: Vec<_> = chosen.branches.iter().enumerate().filter(|(_, to)| !to.summary.is_empty()).collect();
        let shares = taken.iter().map(|(position, branch)| {
            let edge = wording::edge(self.schema(), chosen.split.condition(*position), MOST_VALUES);
            format!("{}/{known} to {edge}", weight(branch.summary.weight))
        });
        let name = wording::feature(self.schema(), chosen.split.feature);
        page.say(format!("A row with a blank {name} shares its weight among the branches: {}.", list(shares)));
    }
}

/// The text as one word of a POSIX shell command.
fn shell_word(text: &str) -> String {
    if text.chars().all(|character| character.is_alphanumeric() || ",._-".contains(character)) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
