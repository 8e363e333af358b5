//! The tree as if-then rules.

use xigua_core::{Labels, Model, NodeId, Tree};

use super::View;
use crate::NoSuchNode;
use crate::wording::{self, Clauses};

/// One rule for each leaf, or for each node at which the view ends.
///
/// Support is the training rows that meet the rule, and confidence the share of them that it gets right.
pub fn rules(model: &Model, view: &View) -> Result<String, NoSuchNode> {
    let (tree, schema) = (model.tree(), model.schema());
    let shown = view.of(tree)?;
    let target = wording::safe(&schema.target.name);
    let mut path = vec![Clauses::leading_to(model, view.root)];
    let mut text = String::new();
    for &id in &shown.nodes {
        let level = tree.depth_of(id) - tree.depth_of(view.root);
        if let Some(condition) = tree.condition(id).filter(|_| level > 0) {
            path.truncate(level);
            path.push(path[level - 1].clone().and(condition));
        }
        if tree.nodes()[id].split.is_none() || tree.depth_of(id) == shown.last_depth {
            let clauses = path[level].words(schema).join(" and ");
            let premise = if clauses.is_empty() { "always".to_owned() } else { format!("if {clauses} then") };
            let answer = wording::prediction(model, tree.prediction(id));
            text += &format!("{premise} {target} = {answer}  [node {id}: {}]\n", evidence(tree, id));
        }
    }
    Ok(text + &shown.note().map_or(String::new(), |note| note + "\n"))
}

fn evidence(tree: &Tree, id: NodeId) -> String {
    let summary = &tree.nodes()[id].summary;
    let share = wording::percent(summary.weight / tree.nodes()[Tree::ROOT].summary.weight);
    let support = format!("support {} ({share})", wording::rows(summary.weight));
    match summary.labels {
        _ if summary.is_empty() => "support 0 rows, so it answers as its parent does".to_owned(),
        Labels::Numbers { variance, .. } => format!("{support}, sd {}", wording::number(variance.sqrt())),
        Labels::Classes(_) => {
            format!("{support}, confidence {}", wording::percent(1.0 - summary.errors() / summary.weight))
        }
    }
}
