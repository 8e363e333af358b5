//! The tree as an indented outline, with the figures of each node beside it.

use xigua_core::Model;

use super::{Align, Table, View, label_cells, label_headings};
use crate::{NoSuchNode, wording};

/// Below this level a line states its depth in place of guides, or a deep tree's text would grow as its square.
const DEEPEST_INDENT: usize = 24;
const MOST_VALUES: usize = 8;

/// The tree for a terminal: a line for each node, with its number, its condition and its training rows.
pub fn tree(model: &Model, view: &View) -> Result<String, NoSuchNode> {
    let tree = model.tree();
    let shown = view.of(tree)?;
    let headings = [("node".to_owned(), Align::Right), (model.schema().target.name.clone(), Align::Left)];
    let mut table = Table::new(headings.into_iter().chain(label_headings(model)));
    let mut guides = Vec::new();
    for &id in &shown.nodes {
        let mut line = match tree.parent(id).zip(tree.condition(id)).filter(|_| id != view.root) {
            None => wording::Clauses::leading_to(tree, id).title(model.schema()),
            Some((parent, condition)) => {
                guides.truncate(tree.depth_of(parent) - tree.depth_of(view.root));
                let is_last = tree.children(parent).next_back() == Some(id);
                let indent = indent(&guides, tree.depth_of(id));
                guides.push(if is_last { "   " } else { "│  " });
                let fork = if is_last { "└─" } else { "├─" };
                format!("{indent}{fork} {}", wording::condition(model.schema(), condition, MOST_VALUES))
            }
        };
        if tree.nodes()[id].split.is_none() {
            line += &format!(" → {}", wording::prediction(model, tree.prediction(id)));
        } else if tree.depth_of(id) == shown.last_depth {
            let leaves = tree.nodes()[tree.subtree(id)].iter().filter(|node| node.split.is_none()).count();
            line += &format!(" … {}", wording::count(leaves, "leaf", "leaves"));
        }
        table.push([id.to_string(), line].into_iter().chain(label_cells(model, &tree.nodes()[id].summary)));
    }
    Ok(table.to_string() + &shown.note().map_or(String::new(), |note| note + "\n"))
}

fn indent(guides: &[&str], depth: usize) -> String {
    if guides.len() < DEEPEST_INDENT {
        guides.concat()
    } else {
        format!("{:>1$} ", format!("(depth {depth})"), 3 * DEEPEST_INDENT - 1)
    }
}
