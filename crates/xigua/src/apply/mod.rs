//! Putting a model to work.
