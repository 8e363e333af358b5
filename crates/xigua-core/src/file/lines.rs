//! The layout of the model file: a line for each field, feature and node, so that `grep` and `diff` work on it.

use std::io::{Result, Write};

use serde_json::ser::Formatter;

#[derive(Default)]
pub struct Lines {
    /// How many objects and arrays are open.
    depth: usize,
}

impl Lines {
    const IN_FILE: usize = 1;
    const IN_LIST: usize = 2;

    fn separate<W: ?Sized + Write>(&self, writer: &mut W, first: bool, breaks_at: usize) -> Result<()> {
        if !first {
            writer.write_all(b",")?;
        }
        self.break_line(writer, breaks_at)
    }

    fn break_line<W: ?Sized + Write>(&self, writer: &mut W, breaks_at: usize) -> Result<()> {
        if self.depth == breaks_at { writer.write_all(b"\n") } else { Ok(()) }
    }
}

impl Formatter for Lines {
    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> Result<()> {
        self.depth += 1;
        writer.write_all(b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> Result<()> {
        self.separate(writer, first, Self::IN_FILE)
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> Result<()> {
        self.break_line(writer, Self::IN_FILE)?;
        self.depth -= 1;
        writer.write_all(b"}")
    }

    fn begin_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> Result<()> {
        self.depth += 1;
        writer.write_all(b"[")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> Result<()> {
        self.separate(writer, first, Self::IN_LIST)
    }

    fn end_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> Result<()> {
        self.break_line(writer, Self::IN_LIST)?;
        self.depth -= 1;
        writer.write_all(b"]")
    }
}
