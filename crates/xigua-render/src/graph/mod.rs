//! The tree for other programs to draw: Graphviz and Mermaid.
//!
//! ```
//! # use xigua_core::{Column, Dataset, Model, Node, Summary, Tree};
//! # let data = Dataset::new(vec![Column::numbers("density", [0.697])], Column::categories("ripe", ["yes"]))?;
//! # let leaf = Node { summary: Summary::of(&data, &data.labelled_rows()), split: None };
//! # let model = Model::new(data.schema().clone(), Tree::from_preorder(vec![leaf])?)?;
//! use xigua_render::{graph, text::View};
//!
//! assert!(graph::dot(&model, &View::default())?.starts_with("digraph"));
//! assert!(graph::mermaid(&model, &View::default())?.starts_with("flowchart"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Pictures and the report use more of these than graphs do.
#![cfg_attr(not(feature = "image"), allow(dead_code))]

mod colour;
mod diagram;
mod dot;
mod mermaid;
mod palette;

pub(crate) use colour::Colour;
pub(crate) use diagram::{Card, Diagram, Role};
pub use dot::dot;
pub use mermaid::mermaid;
pub(crate) use palette::Palette;

/// The text, cut short if it is far too long for a label. Graphviz refuses strings of 16 KB.
pub(crate) fn shortened(text: &str) -> String {
    const MOST_CHARACTERS: usize = 400;
    text.char_indices().nth(MOST_CHARACTERS).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
