//! The model, and the check that its tree fits its schema.

use std::sync::Arc;

use rayon::prelude::*;

use super::Record;
use crate::{Blanks, Error, Labels, Node, Rule, Schema, Split, Task, Tree};

/// A tree that is known to fit its schema.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    schema: Arc<Schema>,
    tree: Tree,
    record: Record,
}

impl Model {
    /// Joins a tree to the schema of the data that it was grown on.
    pub fn new(schema: Arc<Schema>, tree: Tree) -> Result<Self, Error> {
        let nodes = tree.nodes().par_iter().with_min_len(1 << 14).enumerate();
        match nodes.find_map_first(|(id, node)| Some(Error::BadNode { node: id, reason: misfit(&schema, node)? })) {
            Some(error) => Err(error),
            None => Ok(Self { schema, tree, record: Record::default() }),
        }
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

fn misfit(schema: &Schema, node: &Node) -> Option<&'static str> {
    let labels_fit = match &node.summary.labels {
        Labels::Classes(classes) => {
            schema.task() == Task::Classification
                && ascend_below(classes.iter().map(|(code, _)| *code), schema.classes().len())
        }
        Labels::Numbers { .. } => schema.task() == Task::Regression,
    };
    if !labels_fit {
        return Some("its labels do not fit the target");
    }
    node.split.as_ref().filter(|split| !split_fits(schema, split)).map(|_| "its test does not fit its column")
}

fn split_fits(schema: &Schema, split: &Split) -> bool {
    let Some(field) = schema.features.get(split.feature) else { return false };
    let codes_fit = |codes: &[u32]| !codes.is_empty() && ascend_below(codes.iter().copied(), field.categories().len());
    let blanks_fit = match split.blanks {
        Blanks::Spread => true,
        Blanks::Learned(branch) | Blanks::Heaviest(branch) => (branch as usize) < split.branches(),
    };
    blanks_fit
        && match &split.rule {
            Rule::Threshold(threshold) => field.is_numeric() && !threshold.is_nan(),
            Rule::Values(values) => codes_fit(values),
            Rule::Groups(groups) => groups.iter().all(|group| codes_fit(group)),
            Rule::Presence => true,
        }
}

fn ascend_below(codes: impl Iterator<Item = u32>, limit: usize) -> bool {
    codes.map(|code| code as usize).chain([limit]).is_sorted_by(|a, b| a < b)
}
