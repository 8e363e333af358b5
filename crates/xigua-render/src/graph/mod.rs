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

mod dot;
mod mermaid;

pub use dot::dot;
pub use mermaid::mermaid;
use xigua_core::messages::message;

use crate::diagram::{Diagram, Shading};

/// The diagram's caption and, since a graph has no legend, where its rates come from.
fn caption(diagram: &Diagram) -> Vec<String> {
    let has_rates = matches!(diagram.palette.shading, Shading::Rate(..));
    let source = has_rates.then(|| diagram.catalogue.word(&message!("caption-training-rates")));
    diagram.caption().into_iter().chain(source).collect()
}
