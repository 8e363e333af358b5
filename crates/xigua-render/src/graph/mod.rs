//! The graph outputs.
