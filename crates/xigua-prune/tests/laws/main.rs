//! The pruners against slow, plain statements of their rules, on random trees.

mod cost_complexity;
mod deep;
mod error_based;
mod merge;
mod plain;
mod validation;
