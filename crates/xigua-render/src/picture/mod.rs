//! The picture outputs.
