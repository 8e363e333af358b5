//! The code outputs.
