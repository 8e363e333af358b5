//! Development tasks: `cargo xtask NAME`.

mod accuracy;
mod bench;
mod databases;
mod graph;
mod licences;
mod metadata;
mod tidy;
mod tools;

use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A task's name, what it does, and its code, which gets the arguments after the name.
type Task = (&'static str, &'static str, fn(&[String]) -> Result);

const TASKS: &[Task] = &[
    ("accuracy", "Cross-validate xigua beside its peers' figures", accuracy::run),
    ("bench", "Time xigua against its peers", bench::run),
    ("databases", "Run exported SQL and Python on real engines", databases::run),
    ("graph", "Check which crate depends on which", graph::run),
    ("licences", "Check the licences of the dependencies and the font", licences::run),
    ("tidy", "Check the house rules", tidy::run),
];

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let Some((_, _, run)) = TASKS.iter().find(|(name, ..)| args.first().is_some_and(|first| first == name)) else {
        eprintln!("Usage: cargo xtask TASK\n");
        TASKS.iter().for_each(|(name, about, _)| eprintln!("  {name:<10} {about}"));
        return ExitCode::from(2);
    };
    match run(&args[1..]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Fails with all the faults that a check found, if there are any.
fn verdict(faults: Vec<String>) -> Result {
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}
