//! A tree with the names of its columns: what is saved, drawn and asked.

mod checks;
mod descent;
mod predict;
mod record;

use std::sync::Arc;

pub use self::predict::{Answer, Predictions};
pub use self::record::{Cell, Confusion, Measured, Record, RunnerUp, Settings};
use crate::{Error, Schema, Tree};

/// A tree that is known to fit its schema.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    schema: Arc<Schema>,
    tree: Tree,
    record: Record,
}

impl Model {
    /// Joins a tree to the schema of the data that it was grown on. What this accepts can be saved and loaded.
    pub fn new(schema: Arc<Schema>, tree: Tree) -> Result<Self, Error> {
        checks::check(&schema, &tree)?;
        Ok(Self { schema, tree, record: Record::default() })
    }

    /// Adds what training noted.
    pub fn with_record(self, record: Record) -> Self {
        Self { record, ..self }
    }

    /// The names and kinds of the columns.
    pub fn schema(&self) -> &Arc<Schema> {
        &self.schema
    }

    /// The tree.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The tree, without its names.
    pub fn into_tree(self) -> Tree {
        self.tree
    }

    /// What training noted.
    pub fn record(&self) -> &Record {
        &self.record
    }
}
