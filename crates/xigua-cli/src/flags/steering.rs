//! The flags that steer a tree, as they are typed.

use clap::Args;
use xigua::{Direction, Learner, SplitFirst};

use super::COMMAS;

const EQUALS: [char; 2] = ['=', '＝'];

/// Named, since clap would take a nested `Vec` for several values.
type Directions = Vec<(String, Direction)>;

#[derive(Args)]
#[command(next_help_heading = "Steering")]
pub struct Steering {
    /// The positive class's probability, or the number, never moves against these, as in debt=up,income=down
    #[arg(long, value_name = "COLUMN=up|down", value_parser = directions)]
    monotone: Vec<Directions>,
    /// An order for a column's categories, which its splits keep, as in size=low,medium,high; repeatable
    #[arg(long, value_name = "COLUMN=A,B,C", value_parser = order)]
    ordered: Vec<(String, Vec<String>)>,
    /// The root's question: this column, at its best split or at this threshold
    #[arg(long, value_name = "COLUMN[=THRESHOLD]")]
    split_first: Option<String>,
    /// Give thresholds at most this many significant digits
    #[arg(long, value_name = "DIGITS", allow_negative_numbers = true)]
    round: Option<u32>,
}

impl Steering {
    /// The default learner, steered by these flags.
    pub fn learner(&self) -> Learner {
        let split_first = self.split_first.as_deref().map(|text| {
            let (column, threshold) =
                text.split_once(EQUALS).map_or((text, None), |(column, rest)| (column, Some(rest)));
            SplitFirst { column: column.trim().into(), threshold: threshold.map(|text| text.trim().into()) }
        });
        let (monotone, ordered) = (self.monotone.concat(), self.ordered.clone());
        Learner { monotone, ordered, split_first, round: self.round, ..Learner::default() }
    }
}

fn directions(text: &str) -> Result<Directions, &'static str> {
    super::costs::pairs(text).ok_or("write each column with up or down, as in debt=up,income=down")
}

fn order(text: &str) -> Result<(String, Vec<String>), &'static str> {
    let usage = "write a column and its categories from low to high, as in size=low,medium,high";
    let (column, list) = text.split_once(EQUALS).ok_or(usage)?;
    // As in CSV, a comma between double quotes belongs to its category.
    let mut is_quoted = false;
    let items = list.split(|letter| {
        is_quoted ^= letter == '"';
        !is_quoted && COMMAS.contains(&letter)
    });
    let unquoted = |item: &str| match item.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) => inner.replace("\"\"", "\""),
        None => item.to_owned(),
    };
    Ok((column.trim().into(), items.map(str::trim).map(unquoted).collect()))
}
