//! Graphs, pictures and the report, read back by the programs that people open them with.

#![cfg(feature = "image")]

mod boundary;
mod browser;
mod explorer;
mod graphs;
mod models;
mod overlap;
mod pictures;
mod report;
mod slides;
