//! The model file: JSON with one node a line.
//!
//! The file has types of its own (`wire`), so that the types in memory can change while the format does not.

mod decode;
mod encode;
mod lines;
mod record;
mod scalar;
mod wire;

use std::io;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::messages::{Message, Worded, message};
use crate::{Error, Model};

/// Why some bytes are not a model.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum FileError {
    /// The bytes are not JSON, or JSON without a `format_version`.
    NotAModel,
    /// The bytes are the JSON of a worked solution, which holds no model.
    Working,
    /// The format is one that this version does not know.
    Newer(u64),
    /// The bytes end too soon.
    Truncated,
    /// A field is absent or of the wrong type, or the JSON is broken. The text gives the line.
    Malformed(String),
    /// A column lists a category twice.
    RepeatedCategory {
        /// The column's name.
        column: String,
        /// The category.
        category: String,
    },
    /// The nodes do not form a tree, or contradict the columns or each other.
    Inconsistent(Error),
}

impl Worded for FileError {
    fn message(&self) -> Message {
        match self {
            Self::NotAModel => message!("not-a-model"),
            Self::Working => message!("model-is-working"),
            Self::Newer(format) => message!("model-is-newer", format, known = Model::FORMAT_VERSION),
            Self::Truncated => message!("model-cut-short"),
            Self::Malformed(cause) => message!("model-damaged", cause),
            Self::RepeatedCategory { column, category } => {
                message!("model-damaged", cause = message!("category-listed-twice", column, category))
            }
            Self::Inconsistent(cause) => message!("model-damaged", cause),
        }
    }
}

impl Model {
    /// The format of the model files that this version writes. It also reads all earlier ones.
    pub const FORMAT_VERSION: u64 = 2;

    /// Writes the model file. Give it a buffered writer.
    pub fn write_json(&self, mut writer: impl io::Write) -> io::Result<()> {
        self.serialize(&mut serde_json::Serializer::with_formatter(&mut writer, lines::Lines::default()))?;
        writer.write_all(b"\n")
    }

    /// The text of the model file, from which [`from_json`](Self::from_json) gives this model, but for the
    /// categories that no split names.
    ///
    /// ```
    /// use xigua_core::{Column, Dataset, Model, Node, Summary, Tree};
    ///
    /// let data = Dataset::new(vec![], Column::numbers("price", [0.1, 0.2]))?;
    /// let leaf = Node { summary: Summary::of(&data, &data.labelled_rows()), split: None };
    /// let model = Model::new(data.schema().clone(), Tree::from_preorder(vec![leaf])?)?;
    /// assert_eq!(Model::from_json(model.to_json())?, model);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        self.write_json(&mut bytes).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }

    /// Reads a model file, and checks that all of it holds together.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, FileError> {
        let json = json.as_ref();
        // Editors on Windows add a byte-order mark.
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        decode::model(serde_json::from_slice(json).map_err(|error| diagnose(json, &error))?)
    }
}

/// A newer format may have any shape, so the version is looked at before the shape is blamed.
fn diagnose(json: &[u8], error: &serde_json::Error) -> FileError {
    #[derive(Deserialize)]
    struct Version {
        format_version: Option<u64>,
        alpha_path: Option<serde::de::IgnoredAny>,
    }

    if !json.trim_ascii_start().starts_with(b"{") {
        return FileError::NotAModel;
    }
    match serde_json::from_slice(json) {
        Ok(Version { format_version: None, alpha_path: Some(_) }) => FileError::Working,
        Ok(Version { format_version: None, .. }) => FileError::NotAModel,
        Ok(Version { format_version: Some(version), .. }) if version > Model::FORMAT_VERSION => {
            FileError::Newer(version)
        }
        _ if error.is_eof() => FileError::Truncated,
        _ => FileError::Malformed(error.to_string()),
    }
}

/// Gives the fields of the model file.
impl Serialize for Model {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        encode::file(self).serialize(serializer)
    }
}

/// Reads the fields of the model file from any self-describing format, with the checks of [`Model::from_json`].
impl<'de> Deserialize<'de> for Model {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        decode::model(wire::File::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
