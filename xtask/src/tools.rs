//! What the tasks share: folders, commands, Python environments and the built binary.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::Result;

/// The root of the repository.
pub fn root() -> PathBuf {
    let mut folder = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    folder.pop();
    folder
}

/// The folder that cargo builds into.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// The cargo that runs this task, in the root of the repository.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// Runs a command on this terminal, and fails if it does.
pub fn run(command: &mut Command) -> Result {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// Runs a command and gives its stdout.
pub fn output(command: &mut Command) -> Result<String> {
    let done = command.stderr(Stdio::inherit()).output();
    let done = done.map_err(|error| format!("cannot start {:?}: {error}", command.get_program()))?;
    if !done.status.success() {
        return Err(format!("{command:?} failed: {}", done.status).into());
    }
    Ok(String::from_utf8(done.stdout)?)
}

/// The interpreter of the virtual environment `target/venv/NAME`, with `requirements` installed.
pub fn python(name: &str, requirements: &Path) -> Result<PathBuf> {
    let folder = target().join("venv").join(name);
    let (system, inside) = if cfg!(windows) { ("python", "Scripts/python.exe") } else { ("python3", "bin/python") };
    let (python, installed) = (folder.join(inside), folder.join("requirements.txt"));
    let wanted = fs::read(requirements).map_err(|error| format!("{}: {error}", requirements.display()))?;
    if fs::read(&installed).ok().as_ref() != Some(&wanted) {
        run(Command::new(system).args(["-m", "venv"]).arg(&folder))?;
        run(Command::new(&python).args(["-m", "pip", "install", "--quiet", "--requirement"]).arg(requirements))?;
        fs::write(installed, wanted)?;
    }
    Ok(python)
}

/// The binary that the variable `XIGUA` names, or else a fresh release build.
pub fn xigua() -> Result<PathBuf> {
    if let Some(path) = env::var_os("XIGUA") {
        return Ok(std::path::absolute(path)?);
    }
    run(cargo().args(["build", "--release", "--package", "xigua-cli"]))?;
    Ok(target().join("release").join(format!("xigua{}", env::consts::EXE_SUFFIX)))
}
