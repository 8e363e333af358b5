//! Tests of the outputs that are text: wording, outlines, rules and code.

mod exports;
mod models;
mod outline;
mod rules;
mod wording;
