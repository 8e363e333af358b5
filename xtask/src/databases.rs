//! Runs exported SQL and Python on real engines, and compares their answers with those of `predict`.

use std::process::Command;

use crate::{Result, tools};

/// The engines that need neither a server nor Java.
const EMBEDDED: [&str; 3] = ["python", "sqlite", "duckdb"];
const SERVERS: [&str; 3] = ["postgres", "mysql", "spark"];

/// The arguments are names of engines, all by default, and perhaps `--match TEXT` to choose among the cases.
pub fn run(args: &[String]) -> Result {
    let names_any = |engines: [&str; 3]| args.iter().any(|arg| engines.contains(&arg.as_str()));
    let wants_all = !names_any(EMBEDDED) && !names_any(SERVERS);
    let folder = tools::root().join("xtask").join("databases");
    let python = if wants_all || names_any(SERVERS) {
        tools::python("database-servers", &folder.join("requirements-servers.txt"))?
    } else {
        tools::python("databases", &folder.join("requirements.txt"))?
    };
    let mut agree = Command::new(python);
    agree.arg("-B").arg(folder.join("agree.py")).arg("--xigua").arg(tools::xigua()?).args(args);
    if wants_all {
        agree.args(EMBEDDED).args(SERVERS);
    }
    tools::run(&mut agree)
}
