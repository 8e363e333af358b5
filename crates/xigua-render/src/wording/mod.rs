//! The wording outputs.
