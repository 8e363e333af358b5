//! The text outputs.
