//! Writing a file so that it appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::Error;

/// A place that has been checked for an output.
///
/// The bytes go to a file without a name, which the system removes however the process ends. It takes the place of
/// any earlier file only once it is complete and on the disk.
///
/// ```
/// use xigua::apply::Destination;
///
/// let folder = tempfile::tempdir()?;
/// let (data, notes) = (folder.path().join("data.csv"), folder.path().join("notes.txt"));
/// std::fs::write(&data, "a,b")?;
/// Destination::new(&notes, &[&data])?.write(|file| Ok(file.write_all(b"ripe")?))?;
/// assert!(Destination::new(&data, &[&data]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Destination {
    /// As it was named.
    path: PathBuf,
    /// With links followed, so that they stay links.
    target: PathBuf,
}

impl Destination {
    /// Checks that `path` can be written and is none of `inputs`, under any name. The input `-` is stdin.
    pub fn new(path: impl AsRef<Path>, inputs: &[&Path]) -> Result<Self, Error> {
        let path = path.as_ref();
        if let Some(input) = inputs.iter().find(|input| is_same_file(path, input).unwrap_or(false)) {
            return Err(Error::OverwritesInput { output: path.into(), input: input.into() });
        }
        let target = writable_target(path).map_err(|cause| Error::Write { path: path.into(), cause })?;
        Ok(Self { path: path.into(), target })
    }

    /// The path, as it was named.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Saves what `fill` writes. If anything fails, an earlier file is as it was.
    pub fn write<T>(&self, fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, Error>) -> Result<T, Error> {
        self.fill_and_publish(fill).map_err(|error| match error {
            Error::Output(cause) => Error::Write { path: self.path.clone(), cause },
            other => other,
        })
    }

    fn fill_and_publish<T>(&self, fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, Error>) -> Result<T, Error> {
        let is_stream = is_stream(&self.target);
        let file = if is_stream { File::create(&self.target) } else { tempfile::tempfile_in(folder(&self.target)) };
        let mut writer = BufWriter::with_capacity(1 << 16, file?);
        let result = fill(&mut writer)?;
        writer.flush()?;
        if !is_stream {
            publish(writer.get_ref(), &self.target)?;
        }
        Ok(result)
    }
}

fn is_same_file(output: &Path, input: &Path) -> io::Result<bool> {
    // Opening a named pipe to identify it would wait for its other end.
    if !output.is_file() || is_stream(input) {
        return Ok(false);
    }
    Ok(Handle::from_path(output)? == if input == "-" { Handle::stdin()? } else { Handle::from_path(input)? })
}

/// Whether this is a pipe or a device, which must be written to and not replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn writable_target(path: &Path) -> io::Result<PathBuf> {
    if is_stream(path) {
        return Ok(path.into());
    }
    let target = match fs::canonicalize(path) {
        Ok(target) if target.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(target) if target.metadata()?.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(target) => target,
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        Err(_) => fs::read_link(path).map_or_else(|_| path.into(), |link| folder(path).join(link)),
    };
    if !folder(&target).is_dir() {
        return Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist"));
    }
    // The cause names a temporary file, which would only puzzle.
    tempfile::tempfile_in(folder(&target)).map_err(|error| io::Error::from(error.kind()))?;
    Ok(target)
}

/// Gives a nameless file the name `target`, in one step.
fn publish(file: &File, target: &Path) -> io::Result<()> {
    let permissions = fs::metadata(target).ok().map(|earlier| earlier.permissions());
    let settle = |file: &File| {
        // Some file systems keep no permissions, which is no reason to lose the output.
        _ = permissions.clone().map(|permissions| file.set_permissions(permissions));
        file.sync_all()
    };
    settle(file)?;
    let folder = folder(target);
    let named = match tempfile::Builder::new().make_in(folder, |name| link(file, name)) {
        Ok(linked) => linked.into_temp_path(),
        Err(_) => {
            let mut copy = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
            let mut file = file;
            file.rewind()?;
            io::copy(&mut file, copy.as_file_mut())?;
            settle(copy.as_file())?;
            copy.into_temp_path()
        }
    };
    Ok(named.persist(target)?)
}

/// Names a nameless file without copying it.
#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    use std::os::fd::AsRawFd;

    Ok(linkat(CWD, format!("/proc/self/fd/{}", file.as_raw_fd()), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
