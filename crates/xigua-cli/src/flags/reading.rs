//! The flags that say which file to read, how, and what its columns are for.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, Command};
use xigua::ingest::{self, CellRange, DayOrder, DecimalMark, Encoding, Quoting, Roles, Separator, Source, Training};
use xigua::{Model, Task, apply};

use super::{COMMAS, one_of};
use crate::{Failure, Result, progress, spelling};

const STDIN: &str = "-";

// The groups have no doc comments, which clap would take for the description of a verb.
#[derive(Args)]
pub struct Data {
    /// The table: CSV or other delimited text, XLSX, XLS, ODS, ARFF, Parquet or JSON Lines, also in a gzip or zip; - is stdin
    #[arg(value_name = "DATA", help_heading = None)]
    pub path: PathBuf,
    #[command(flatten)]
    columns: Columns,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(next_help_heading = "Columns")]
struct Columns {
    /// The column to predict: a name, or a number from 1 [default: the last]
    #[arg(long, value_name = "COLUMN")]
    target: Option<String>,
    /// Learn from these columns only; their order breaks ties
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    features: Option<Vec<String>>,
    /// Leave these columns out
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Treat these columns as categories, though they hold numbers
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    categorical: Vec<String>,
    /// Predict classes or numbers [default: numbers if the target has fractions or many values]
    #[arg(long, value_parser = one_of([("classification", Task::Classification), ("regression", Task::Regression)]))]
    task: Option<Task>,
    /// The column that says how much each row counts
    #[arg(long, value_name = "COLUMN")]
    weights: Option<String>,
    /// Hold out together the rows that share this column's value, such as a customer's
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,
    /// Hold out the latest rows by this column of numbers, dates or times
    #[arg(long, value_name = "COLUMN")]
    time: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Reading (an ordinary file needs none of these)")]
pub struct Reading {
    /// The sheet of a workbook: a name, or a number from 1 [default: the one with the data]
    #[arg(long)]
    sheet: Option<String>,
    /// The cells that hold the table, such as D14:K31
    #[arg(long)]
    range: Option<CellRange>,
    /// What stands between cells: a character, tab or space
    #[arg(long)]
    separator: Option<Separator>,
    /// How cells are quoted: double, single, backslash or none
    #[arg(long, value_name = "STYLE")]
    quoting: Option<Quoting>,
    /// The encoding of a text file, such as utf-8, gbk or windows-1252
    #[arg(long)]
    encoding: Option<Encoding>,
    /// Whether the first row names the columns; if not, they are c1, c2 and so on
    #[arg(long, value_parser = one_of([("yes", true), ("no", false)]), action = clap::ArgAction::Set)]
    header: Option<bool>,
    /// More words that mean a blank
    #[arg(long, value_name = "WORD,WORD", allow_hyphen_values = true)]
    na: Vec<String>,
    /// Words that are values, though they look like blanks, such as NA
    #[arg(long, value_name = "WORD,WORD", allow_hyphen_values = true)]
    not_na: Vec<String>,
    /// Keep values apart that differ only in letter case or spacing
    #[arg(long)]
    case_sensitive: bool,
    /// How to read a date such as 03/04/2025: day-first, month-first or year-first
    #[arg(long, value_name = "ORDER")]
    dates: Option<DayOrder>,
    /// The decimal mark of a number such as 1,234: point or comma
    #[arg(long, value_name = "MARK")]
    decimal: Option<DecimalMark>,
}

impl Data {
    pub fn weights(&self) -> Option<&str> {
        self.columns.weights.as_deref()
    }

    pub fn read(&self) -> Result<Training> {
        let Columns { target, features, ignore, categorical, task, weights, group, time } = &self.columns;
        let roles = Roles {
            target: target.clone(),
            features: features.clone(),
            ignore: ignore.clone(),
            categorical: categorical.clone(),
            task: *task,
            weights: weights.clone(),
            group: group.clone(),
            time: time.clone(),
        };
        Ok(while_reading(&self.path, |source| ingest::read(source, &self.reading.options(), &roles))?)
    }

    /// The quoted words of this group on the command line, for a command that is to read the same data.
    pub fn words(&self, matches: &ArgMatches) -> Vec<String> {
        // A word that starts with a hyphen would be taken for a flag.
        let path = self.path.to_string_lossy();
        let folder = if path.starts_with('-') && path != STDIN { "./" } else { "" };
        let mut words = vec![spelling::quoted(&format!("{folder}{path}"))];
        for flag in Self::augment_args(Command::new("")).get_arguments() {
            let (id, Some(name)) = (flag.get_id().as_str(), flag.get_long()) else { continue };
            if matches.value_source(id) == Some(clap::parser::ValueSource::CommandLine) {
                let values = matches.get_raw(id).into_iter().flatten().map(|value| value.to_string_lossy());
                let value = flag.get_action().takes_values().then(|| values.collect::<Vec<_>>().join(","));
                words.push(spelling::setting(name, value.as_deref()));
            }
        }
        words
    }
}

impl Reading {
    pub fn options(&self) -> ingest::Options {
        let words = |lists: &[String]| lists.iter().flat_map(|list| list.split(COMMAS)).map(String::from).collect();
        ingest::Options {
            sheet: self.sheet.clone(),
            range: self.range,
            separator: self.separator,
            quoting: self.quoting,
            encoding: self.encoding,
            header: self.header,
            blank_words: words(&self.na),
            value_words: words(&self.not_na),
            case_sensitive: self.case_sensitive,
            day_order: self.dates,
            decimal: self.decimal,
        }
    }
}

pub fn source(path: &Path) -> Source {
    if path == STDIN { Source::stdin() } else { Source::path(path) }
}

/// Runs `read` under a spinner, unless that would be drawn over rows that are being typed or pasted.
pub fn while_reading<T>(path: &Path, read: impl FnOnce(&Source) -> T) -> T {
    let read = || read(&source(path));
    if path == STDIN && io::stdin().is_terminal() { read() } else { progress::during("Reading", |_| read()) }
}

pub fn load_model(path: &Path) -> Result<Model> {
    let load =
        || if path == STDIN { apply::load_from(io::stdin(), Path::new("standard input")) } else { apply::load(path) };
    Ok(progress::during("Loading", |_| load())?)
}

pub fn stdin_once(inputs: &[&Path]) -> Result {
    if inputs.iter().filter(|input| **input == STDIN).count() > 1 {
        return Err(Failure::Usage("only one input can come from stdin; name a file for the other".into()));
    }
    Ok(())
}
