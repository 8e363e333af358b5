//! What can go wrong when a model is loaded, saved or applied.

use std::io;
use std::path::PathBuf;

use xigua_core::FileError;

/// A file that cannot be read or written, or a form that a model cannot take.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read.
    #[error("cannot read {path}: {cause}")]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file is not a sound model.
    #[error("{path}: {cause}{}", remedy(cause))]
    Model {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: FileError,
    },
    /// A file cannot be written. An earlier file of that name is as it was.
    #[error("cannot write {path}: {cause}")]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A writer failed.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// An output would replace an input.
    #[error("writing {output} would overwrite the input {input}; choose another name")]
    OverwritesInput {
        /// The output, as it was named.
        output: PathBuf,
        /// The input, as it was named.
        input: PathBuf,
    },
    /// An output's extension names no form that suits it.
    #[error("the extension of {path} picks the form of the file; use one of .{}", known.join(" ."))]
    UnknownExtension {
        /// The output.
        path: PathBuf,
        /// The extensions that would do.
        known: Vec<&'static str>,
    },
    /// Probabilities were asked of a regression tree.
    #[error("this tree predicts a number, so it has no probabilities; leave out --proba")]
    NoProbabilities,
    /// The view starts at a node that the tree lacks.
    #[error(transparent)]
    NoSuchNode(#[from] xigua_render::NoSuchNode),
    /// The tree cannot be written as code.
    #[error(transparent)]
    Code(#[from] xigua_render::code::Error),
    /// The tree cannot be drawn.
    #[cfg(feature = "image")]
    #[error(transparent)]
    Picture(#[from] xigua_render::picture::Error),
    /// The rows do not fit the model.
    #[error(transparent)]
    Data(#[from] xigua_core::Error),
    /// A data file cannot be read.
    #[cfg(feature = "ingest")]
    #[error(transparent)]
    Ingest(#[from] xigua_ingest::Error),
    /// The rows cannot be written as a table of this kind.
    #[cfg(feature = "ingest")]
    #[error(transparent)]
    Table(xigua_ingest::WriteError),
}

#[cfg(feature = "ingest")]
impl From<xigua_ingest::WriteError> for Error {
    fn from(error: xigua_ingest::WriteError) -> Self {
        match error {
            xigua_ingest::WriteError::Io(cause) => Self::Output(cause),
            other => Self::Table(other),
        }
    }
}

fn remedy(cause: &FileError) -> &'static str {
    match cause {
        FileError::NotAModel => "; `xigua train DATA -o model.json` makes one",
        FileError::Newer(_) => "",
        _ => "; restore the file or train again",
    }
}
