//! Good trees early, from optimal subtrees that are shallower than the tree.
//!
//! A level more costs the exact search about a hundred times as much. So these passes cost little beside it, and leave
//! it a tight cutoff or, when it cannot finish, a tree that is better than the greedy one.

use crate::draft::{Draft, DraftSplit, Size};
use crate::solver::Solver;
use crate::table::{Members, Table};

/// For each smaller depth, polishes `best` and grows a new tree from `leaf` with that much lookahead, and keeps the better.
pub fn improve(
    solver: &Solver,
    table: &Table,
    size: Size,
    leaf: &Draft,
    mut best: Draft,
    mut report: impl FnMut(&Draft),
) -> Draft {
    for lookahead in 1..size.depth {
        if best.split.is_some() {
            best = polish(solver, table, size, lookahead, best);
            report(&best);
        }
        let grown = polish(solver, table, size, lookahead, leaf.clone());
        if grown.score < solver.objective.cutoff(best.score) {
            best = grown;
            report(&best);
        }
    }
    best
}

/// From the top down, replaces each subtree that is at most `lookahead` deep by the best one of that depth.
fn polish(solver: &Solver, table: &Table, size: Size, lookahead: usize, mut draft: Draft) -> Draft {
    if draft.depth <= lookahead {
        let shallow = Size::new(size.depth.min(lookahead), size.leaves);
        let outcome = solver.solve_root(table, shallow, solver.objective.cutoff(draft.score), |_, _| {});
        draft = outcome.draft.unwrap_or(draft);
    }
    let Some(split) = draft.split.take_if(|_| size.depth > lookahead) else { return draft };
    let DraftSplit { feature, goes_left, children: [left, right] } = *split;
    let polish_child = |members: &Members, child: Draft, sibling_leaves: usize| {
        if solver.clock.is_up() {
            return child;
        }
        polish(solver, &table.subset(members), size.child(size.leaves - sibling_leaves), lookahead, child)
    };
    let [left_rows, right_rows] = Members::of_sides(&goes_left);
    let left = polish_child(&left_rows, left, right.leaves);
    let right = polish_child(&right_rows, right, left.leaves);
    Draft::split(feature, goes_left, [left, right])
}
