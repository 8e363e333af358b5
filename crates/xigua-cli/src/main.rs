//! The `xigua` command.
fn main() {}
