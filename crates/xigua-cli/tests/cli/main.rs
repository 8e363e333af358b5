//! Tests of the real binary.

mod applying;
mod learning;
mod manual;
mod saving;
mod scratch;
mod textbook;
