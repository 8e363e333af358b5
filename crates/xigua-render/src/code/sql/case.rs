//! The tree as one `CASE`, for rows that follow a single path.
//!
//! Databases limit nesting, so each node tests for all but its most nested branch, and the tests of that branch
//! carry on in the same `CASE`. A tree of n leaves then nests no more than log2(n) deep.

use xigua_core::{Kind, NodeId, Notation, Rule, Split, Tree};

use super::Query;
use super::dialect::join;
use crate::code::facts::{blank_parts, category_branches};

enum Step {
    /// The arms of this node, and all that follow them up to `END`.
    Arms(NodeId),
    /// One arm: a test, and the node that answers if it holds.
    When(String, NodeId),
}

/// How deep the `CASE` of each node nests; 0 for a leaf.
pub(super) fn nesting(tree: &Tree) -> Vec<usize> {
    let mut nesting = vec![0; tree.nodes().len()];
    for id in (0..nesting.len()).rev() {
        if let Some(last) = most_nested(tree, id, &nesting) {
            let below = |child| nesting[child] + usize::from(child != last);
            nesting[id] = tree.children(id).map(below).max().unwrap_or(0);
        }
    }
    nesting
}

fn most_nested(tree: &Tree, id: NodeId, nesting: &[usize]) -> Option<NodeId> {
    tree.children(id).max_by_key(|&child| nesting[child])
}

impl Query<'_> {
    /// Gives the row's answer, or NULL if a blank spreads it.
    pub(super) fn case(&self, nesting: &[usize]) -> String {
        let tree = self.model.tree();
        let Some(_) = tree.nodes()[Tree::ROOT].split else { return self.answer(Tree::ROOT) };
        let mut text = "CASE".to_owned();
        let mut pending = vec![(Step::Arms(Tree::ROOT), 2)];
        while let Some((step, level)) = pending.pop() {
            let mut line = |line: &str| text.extend(["\n", &"  ".repeat(level), line]);
            match step {
                Step::When(test, id) if nesting[id] == 0 => line(&format!("WHEN {test} THEN {}", self.answer(id))),
                Step::When(test, id) => {
                    line(&format!("WHEN {test} THEN CASE"));
                    pending.push((Step::Arms(id), level + 1));
                }
                Step::Arms(id) => {
                    let Some((split, last)) = tree.nodes()[id].split.as_ref().zip(most_nested(tree, id, nesting))
                    else {
                        line(&format!("ELSE {} END", self.answer(id)));
                        continue;
                    };
                    let (exits, tests) = self.arms(id, split);
                    exits.iter().for_each(|exit| line(exit));
                    pending.push((Step::Arms(last), level));
                    let others = tests.into_iter().zip(tree.children(id)).filter(|&(_, child)| child != last);
                    pending.extend(others.rev().map(|(test, child)| (Step::When(test, child), level)));
                }
            }
        }
        text
    }

    /// The arms for rows that take no one branch, and then the test for each branch.
    fn arms(&self, id: NodeId, split: &Split) -> (Vec<String>, Vec<String>) {
        let tree = self.model.tree();
        let cell = &self.cells[&split.feature];
        let name = &cell.name;
        let blank = blank_parts(tree, id, split);
        let mut exits = Vec::from_iter((blank.len() > 1).then(|| format!("WHEN {name} IS NULL THEN NULL")));
        let mut tests = match split.rule {
            Rule::Presence => return (exits, vec![format!("{name} IS NOT NULL"), format!("{name} IS NULL")]),
            Rule::Threshold(threshold) => {
                let mut bound = self.dialect.threshold(threshold);
                if let Kind::Numeric(notation) = self.model.schema().features[split.feature].kind
                    && notation != Notation::Number
                {
                    bound += &format!(" /* {} */", notation.write(threshold));
                }
                vec![format!("{name} <= {bound}"), format!("{name} > {bound}")]
            }
            Rule::Values(_) | Rule::Groups(_) => {
                let mut groups = vec![Vec::new(); split.branches()];
                for (code, branch) in category_branches(split) {
                    groups[branch].push(cell.categories[code as usize].clone());
                }
                exits.push(format!("WHEN {name} NOT IN ({}) THEN {}", join(groups.concat()), self.answer(id)));
                let test = |group: Vec<String>| match &group[..] {
                    [] => "FALSE".to_owned(),
                    [only] => format!("{name} = {only}"),
                    _ => format!("{name} IN ({})", join(group)),
                };
                groups.into_iter().map(test).collect()
            }
        };
        if let [(only, _)] = blank[..] {
            let taken = tests.iter_mut().zip(tree.children(id)).filter(|&(_, child)| child == only);
            taken.for_each(|(test, _)| *test += &format!(" OR {name} IS NULL"));
        }
        (exits, tests)
    }
}
