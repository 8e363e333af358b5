//! The explain outputs.
