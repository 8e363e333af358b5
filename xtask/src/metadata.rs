//! What cargo knows about the workspace and its dependencies.

use std::collections::BTreeMap;

use crate::Result;
use crate::tools::{cargo, output};

/// The name and licence of each crate that is compiled into `package`, itself included.
///
/// `flags` go to `cargo tree`. Unlike `cargo metadata`, it resolves features as a build of that one package would.
pub fn dependencies(package: &str, flags: &[&str]) -> Result<BTreeMap<String, String>> {
    let format = ["--edges", "normal,build", "--prefix", "none", "--format", "{p}|{l}|"];
    let tree = output(cargo().args(["tree", "--quiet", "--package", package]).args(format).args(flags))?;
    let entry = |line: &str| Some((line.split(' ').next()?.to_owned(), line.rsplit('|').nth(1)?.to_owned()));
    Ok(tree.lines().filter_map(entry).collect())
}

/// The names of the published crates.
pub fn crates() -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in std::fs::read_dir(crate::tools::root().join("crates"))? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    Ok(names)
}
