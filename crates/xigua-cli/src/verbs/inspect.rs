//! `xigua inspect`: all that was decided in reading a file.

use xigua::Task;
use xigua::core::Notation;
use xigua::ingest::{ColumnReport, Inspection};
use xigua::messages::{Argument, message};
use xigua::render::summary::Summary;
use xigua::render::text::{Align, Table};
use xigua::render::wording::weight;

use crate::flags::Data;
use crate::{Result, console, progress};

const EXAMPLES: &str = "\
Examples:
  xigua inspect datasets/watermelon-3.0.xlsx
  xigua inspect datasets/loan.csv --target 有工作 --json";

const MOST_CLASSES: usize = 10;

/// Say how a file is read: its encoding, separator and header, and each column's kind and role
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Inspect {
    #[command(flatten)]
    data: Data,
}

impl Inspect {
    pub fn run(&self, json: bool) -> Result {
        let training = self.data.read()?;
        console::notices(&training.report.notices);
        let inspection = progress::during("Counting", |_| training.inspect());
        if json {
            return console::json(&inspection);
        }
        console::print(format_args!("{}\n{}", summary(&inspection), columns(&inspection.columns)))
    }
}

fn summary(inspection: &Inspection) -> Summary {
    let report = &inspection.report;
    let mut summary = Summary::default();
    summary.add("Format", report.format);
    summary.add("Encoding", or_nothing(&report.encoding));
    summary.add("Separator", or_nothing(&report.separator));
    summary.add("Sheet", or_nothing(&report.sheet));
    summary.add("Range", or_nothing(&report.range));
    summary.add("Header", if report.header { "yes" } else { "no" });
    summary.add("Rows", weight(report.rows as f64));
    let task = if inspection.task == Task::Regression { "regression" } else { "classification" };
    summary.add("Target", format!("{} ({task})", inspection.target));
    let classes = inspection.classes.iter().map(|(class, rows)| format!("{class} ({})", weight(*rows as f64)));
    summary.add("Classes", message!("verbatim", text = Argument::first_few(classes, MOST_CLASSES)));
    summary
}

fn or_nothing(value: &Option<impl ToString>) -> String {
    value.as_ref().map(ToString::to_string).unwrap_or_default()
}

fn columns(columns: &[ColumnReport]) -> Table {
    let (left, right) = (Align::Left, Align::Right);
    let mut table = Table::new([
        ("column", left),
        ("kind", left),
        ("role", left),
        ("blanks", right),
        ("distinct", right),
        ("values", left),
    ]);
    for column in columns {
        let kind = match column.notation {
            Some(Notation::Date) => "date".to_owned(),
            Some(Notation::DateTime) => "date and time".to_owned(),
            Some(Notation::Time) => "time".to_owned(),
            Some(Notation::Number) | None => column.kind.to_string(),
        };
        let role =
            column.reason.as_ref().map_or(column.role.to_string(), |reason| format!("{} ({reason})", column.role));
        let values = match column.notation {
            Some(_) => column.examples.join(" to "),
            None if column.distinct > column.examples.len() => column.examples.join(", ") + ", …",
            None => column.examples.join(", "),
        };
        table.push([
            column.name.clone(),
            kind,
            role,
            weight(column.missing as f64),
            weight(column.distinct as f64),
            values,
        ]);
    }
    table
}
