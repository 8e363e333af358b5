//! When two cells mean the same, and when a cell means nothing.

/// The reading choices that a model must remember.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Spelling {
    /// Values that differ in letter case or spacing are different values.
    pub case_sensitive: bool,
}

/// The form in which values that differ only in letter case or spacing are equal.
pub fn fold(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
