//! Text and numbers in Python's syntax.

use crate::wording::safe;

/// A string literal.
pub(crate) fn string(text: &str) -> String {
    // The escapes that `safe` writes are Python's own.
    format!("'{}'", safe(&text.replace('\\', r"\\").replace('\'', r"\'")))
}

/// A literal that Python reads as exactly this number.
pub(crate) fn float(number: f64) -> String {
    // `inf` is a name that would need importing; a literal too large for a float is the same value.
    format!("{number:?}").replace("inf", "1e999")
}
