//! Times xigua and its peers in turn, on the same machine and data, and prints the ratios.

use std::process::Command;

use crate::{Result, tools};

/// The arguments go to `bench/run.py`; `--help` lists them.
pub fn run(args: &[String]) -> Result {
    let folder = tools::root().join("xtask").join("bench");
    let mut bench = Command::new(tools::python("bench", &folder.join("requirements.txt"))?);
    bench.arg("-B").arg(folder.join("run.py")).arg("--xigua").arg(tools::xigua()?);
    tools::run(bench.arg("--data").arg(tools::target().join("bench")).args(args))
}
