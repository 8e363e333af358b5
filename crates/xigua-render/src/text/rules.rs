//! The tree as if-then rules.

use xigua_core::{Labels, Model, NodeId, Tree};

use super::View;
use crate::{NoSuchNode, wording};

/// One rule for each leaf, or for each node at which the view ends.
///
/// Support is the training rows that meet the rule, and confidence the share of them that it gets right.
pub fn rules(model: &Model, view: &View) -> Result<String, NoSuchNode> {
    let (tree, schema) = (model.tree(), model.schema());
    let shown = view.of(tree)?;
    let target = wording::safe(&schema.target.name);
    let mut text = String::new();
    for (id, clauses) in shown.with_clauses(tree) {
        if tree.nodes()[id].split.is_none() || tree.depth_of(id) == shown.last_depth {
            let clauses = clauses.words(schema).join(" and ");
            let premise = if clauses.is_empty() { "always".to_owned() } else { format!("if {clauses} then") };
            let answer = wording::prediction(model, tree.prediction(id));
            text += &format!("{premise} {target} = {answer}  [node {id}: {}]\n", evidence(model, id));
        }
    }
    Ok(text + &shown.note().map_or(String::new(), |note| note + "\n"))
}

fn evidence(model: &Model, id: NodeId) -> String {
    let tree = model.tree();
    let summary = &tree.nodes()[id].summary;
    let share = wording::percent(summary.weight / tree.nodes()[Tree::ROOT].summary.weight);
    let support = format!("support {} ({share})", wording::rows(summary.weight));
    match summary.labels {
        _ if summary.is_empty() => "support 0 rows, so it answers as its parent does".to_owned(),
        Labels::Numbers { variance, .. } => format!("{support}, sd {}", wording::distance(model, variance.sqrt())),
        Labels::Classes(_) => {
            format!("{support}, confidence {}", wording::confidence(summary))
        }
    }
}
