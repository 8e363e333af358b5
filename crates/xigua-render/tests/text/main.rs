//! Tests of the outputs that are text: wording, outlines, rules, worked solutions and code.

mod explain;
mod exports;
mod models;
mod outline;
mod rules;
mod wording;
