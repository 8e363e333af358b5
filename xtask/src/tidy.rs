//! `cargo xtask tidy`: the house rules that rustfmt and clippy do not know.

use std::fs;
use std::path::{Path, PathBuf};

use crate::tools::root;
use crate::{Result, verdict};

/// A file that is longer than this has more than one job.
const MOST_LINES: usize = 500;

pub fn run(_: &[String]) -> Result {
    let mut faults = Vec::new();
    for path in files()? {
        let found = match path.extension().and_then(|extension| extension.to_str()) {
            Some("rs") => rust_faults(&path, &fs::read_to_string(&path)?),
            Some("md") => broken_links(&path, &fs::read_to_string(&path)?),
            _ => continue,
        };
        faults.extend(found.iter().map(|fault| format!("{}: {fault}", path.display())));
    }
    verdict(faults)
}

/// The project's files, without hidden ones and what tools made.
fn files() -> Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![root()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if !(name.starts_with('.') || name == "target" || name == "node_modules") {
                if entry.file_type()?.is_dir() { &mut folders } else { &mut files }.push(entry.path());
            }
        }
    }
    files.sort();
    Ok(files)
}

fn rust_faults(path: &Path, text: &str) -> Vec<String> {
    let is_library = path.iter().any(|part| part == "src")
        && path.starts_with(root().join("crates"))
        && !path.starts_with(root().join("crates/xigua-cli"));
    let prints = text.lines().any(|line| !line.trim_start().starts_with("//") && line.contains("println!"));
    let rules = [
        (!text.starts_with("//!"), "it must start with a `//!` line that says what it is for".into()),
        (text.lines().count() > MOST_LINES, format!("it is longer than {MOST_LINES} lines")),
        (is_library && prints, "a library must not print".into()),
    ];
    rules.into_iter().filter_map(|(is_broken, rule)| is_broken.then_some(rule)).collect()
}

fn broken_links(path: &Path, text: &str) -> Vec<String> {
    let prose = text.split('`').step_by(2);
    let links = prose.flat_map(|prose| prose.split("](").skip(1)).filter_map(|rest| rest.split([')', '#']).next());
    let is_broken = |link: &&str| !link.is_empty() && !link.contains("://") && !path.with_file_name(link).exists();
    links.filter(is_broken).map(|link| format!("the link to {link} leads nowhere")).collect()
}

#[test]
fn the_house_rules_are_kept() -> Result {
    run(&[])
}
