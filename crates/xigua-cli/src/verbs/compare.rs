//! `xigua compare`: several learners, cross-validated on the same folds.

use clap::ArgMatches;
use serde_json::json;
use xigua::render::text::{Align, Table};
use xigua::render::wording::{self, duration, safe};
use xigua::{Comparison, Task};

use crate::flags::Learning;
use crate::summary::{baseline, score, score_name};
use crate::{Failure, Result, console, spelling};

const EXAMPLES: &str = "\
Examples:
  xigua compare datasets/watermelon-3.0.csv --folds 5
  xigua compare datasets/loan.csv --algorithm cart --max-leaves 4";

/// Cross-validate the algorithms and ways of pruning on the same folds, and name the best
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Compare {
    /// The number of folds
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(2..))]
    folds: u32,
    #[command(flatten)]
    learning: Learning,
}

impl Compare {
    pub fn run(&self, json: bool, matches: &ArgMatches) -> Result {
        if matches.contains_id("validation") {
            let message = "compare holds out rows of its own, so it takes no --validation; evaluate judges on a file";
            return Err(Failure::Usage(message.into()));
        }
        let input = self.learning.prepare()?;
        let task = input.training.dataset.schema().task();
        let rivals = input.learner.rivals(task);
        let comparison =
            input.run("Comparing", |data, extras| xigua::compare(data, &rivals, self.folds as usize, &extras))?;
        let winner = &comparison.entries[comparison.winner];
        let settings = winner.learner.settings();
        let words = self.learning.data.words(matches).into_iter().chain(spelling::flags(&settings));
        let command = words.fold("xigua train".to_owned(), |command, word| command + " " + &word);
        if json {
            return console::json(
                &json!({ "entries": comparison.entries, "winner": comparison.winner, "command": command }),
            );
        }
        let baseline = baseline(&winner.result.evaluation).map_or(String::new(), |baseline| format!("; {baseline}"));
        let method = format!("By {}-fold cross-validation, ± one standard error{baseline}.", winner.result.folds);
        let choice = "* is the smallest tree within one standard error of the best. To train it:";
        console::print(format_args!("{}\n{method}\n{choice}\n\n{}\n", table(&comparison, task), safe(&command)))
    }
}

fn table(comparison: &Comparison, task: Task) -> Table {
    let figures = [score_name(task), "±", "leaves", "time a tree"].map(|heading| (heading, Align::Right));
    let mut table = Table::new([("", Align::Left), ("learner", Align::Left)].into_iter().chain(figures));
    for (place, entry) in comparison.entries.iter().enumerate() {
        let result = &entry.result;
        table.push([
            if place == comparison.winner { "*" } else { "" }.to_owned(),
            console::word(&entry.name),
            score(task, result.score),
            score(task, result.error),
            if result.leaves < 1000.0 { format!("{:.1}", result.leaves) } else { wording::weight(result.leaves) },
            duration(result.seconds),
        ]);
    }
    table
}
