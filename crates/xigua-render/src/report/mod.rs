//! The report outputs.
