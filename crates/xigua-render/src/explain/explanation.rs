//! What is to be explained, and the order in which it is told.

use std::collections::HashMap;

use xigua_core::working::{Decision, NodeWorking, Working};
use xigua_core::{Model, NodeId, Row, Schema, Tree};

use super::formulas::Formulas;
use super::numbering::Numbering;
use super::page::Page;
use crate::NoSuchNode;
use crate::text::{self, Shown, View};

/// What to explain, and what to call the rows.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    /// The nodes to work through. Its root may be a node that was pruned away.
    pub view: View,
    /// The id of each row of the dataset. Without them, rows count from 1.
    pub row_names: Option<&'a [String]>,
}

/// The worked solution of one tree.
#[derive(Debug)]
pub struct Explanation<'a> {
    pub(super) model: &'a Model,
    pub(super) working: &'a Working,
    pub(super) formulas: Formulas,
    pub(super) numbering: Numbering,
    pub(super) shown: Shown,
    /// The rule of each node that is shown, by its id in the grown tree.
    pub(super) premises: HashMap<NodeId, String>,
    options: Options<'a>,
}

impl<'a> Explanation<'a> {
    /// Explains `model` from the `working` that was kept while it was learned.
    pub fn new(model: &'a Model, working: &'a Working, options: &Options<'a>) -> Result<Self, NoSuchNode> {
        let grown = &working.grown;
        let numbering = Numbering::new(working);
        let below = grown.subtree(numbering.start(grown, options.view.root)?);
        let shown = options.view.among(grown, below.filter(|&id| numbering.number(id).is_some()).collect());
        let premises = shown.with_clauses(grown).map(|(id, clauses)| (id, clauses.title(model.schema()))).collect();
        Ok(Self { model, working, formulas: Formulas(working.measure), numbering, shown, premises, options: *options })
    }

    /// For a terminal.
    pub fn text(&self) -> String {
        self.page().text()
    }

    /// As Markdown, with formulas in TeX.
    pub fn markdown(&self) -> String {
        self.page().markdown()
    }

    fn page(&self) -> Page {
        let mut page = Page::default();
        self.formulas.introduce(&mut page);
        if self.shown.nodes.iter().any(|&id| !self.numbering.survives(id)) {
            page.say("Nodes have their numbers in the finished tree; those that are pruned away are numbered last.");
        }
        self.nodes().for_each(|(id, node)| self.write_node(id, node, &mut page));
        if let Some(note) = self.shown.note() {
            page.heading("The rest");
            page.say(note);
        }
        self.write_pruning(&mut page);
        if let Ok(outline) = text::tree(self.model, &self.options.view) {
            page.heading("The finished tree");
            page.verbatim(outline);
        }
        page
    }

    /// The nodes that are shown, by their ids in the grown tree.
    pub(super) fn nodes(&self) -> impl Iterator<Item = (NodeId, &NodeWorking)> {
        self.shown.nodes.iter().filter_map(|&id| Some((id, self.working.nodes.get(id)?.as_ref()?)))
    }

    /// The decisions about the nodes that are shown.
    pub(super) fn decisions(&self) -> impl Iterator<Item = &Decision> {
        self.working.decisions.iter().filter(|decision| self.premises.contains_key(&decision.node))
    }

    /// The number by which users know a node of the grown tree.
    pub(super) fn number(&self, id: NodeId) -> usize {
        self.numbering.number(id).unwrap_or(id)
    }

    pub(super) fn row_name(&self, row: &Row) -> String {
        let name = self.options.row_names.and_then(|names| names.get(row.index as usize));
        name.cloned().unwrap_or_else(|| (u64::from(row.index) + 1).to_string())
    }

    pub(super) fn grown(&self) -> &Tree {
        &self.working.grown
    }

    pub(super) fn schema(&self) -> &Schema {
        self.model.schema()
    }
}
