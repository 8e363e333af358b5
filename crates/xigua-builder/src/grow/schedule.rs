//! Growing all nodes, without recursion: each large one is a task, which also grows the small subtrees below it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use xigua_core::Node;
use xigua_core::working::NodeWorking;

use super::Job;
use super::step::step;
use crate::node::{Child, Example, Source};
use crate::search::Scratch;
use crate::{Progress, parallel};

/// A node with fewer cells is not worth a task of its own.
const FEWEST_CELLS_FOR_TASK: usize = 1 << 13;

/// The nodes that one task grew, in preorder.
#[derive(Default)]
struct Piece {
    nodes: Vec<Node>,
    /// By node, if a working is asked for.
    workings: Vec<Option<Box<NodeWorking>>>,
    /// The pieces that other tasks grew below, each after the number of nodes that come before it.
    grafts: Vec<(usize, usize)>,
}

enum Pending<E: Example> {
    Here(Child<E>, usize),
    Elsewhere(usize),
}

struct Orchard<'a> {
    job: &'a Job<'a>,
    progress: Option<Progress<'a>>,
    started: AtomicUsize,
    finished: Mutex<Vec<(usize, Piece)>>,
}

/// The tree's nodes in preorder and, if asked for, their workings.
pub fn grow<E: Example>(job: &Job, progress: Option<Progress>) -> (Vec<Node>, Vec<Option<NodeWorking>>) {
    let orchard = Orchard { job, progress, started: AtomicUsize::new(1), finished: Mutex::default() };
    if job.rows.len() * job.table.features.len() < FEWEST_CELLS_FOR_TASK {
        return graft(vec![orchard.grow_piece(None, root::<E>(job), 0, &mut Scratch::default())]);
    }
    rayon::scope(|scope| orchard.task(scope, 0, root::<E>(job), 0));
    let mut pieces = orchard.finished.into_inner().unwrap_or_else(PoisonError::into_inner);
    pieces.sort_unstable_by_key(|(id, _)| *id);
    graft(pieces.into_iter().map(|(_, piece)| piece).collect())
}

fn root<E: Example>(job: &Job) -> Child<E> {
    let (data, mut examples) = (job.table.data, vec![E::default(); job.rows.len()]);
    let blocks = examples.chunks_mut(parallel::BLOCK).zip(job.rows.chunks(parallel::BLOCK));
    parallel::for_each(job.rows.len(), blocks, |(examples, rows)| {
        examples.iter_mut().zip(rows).for_each(|(example, &row)| *example = E::new(row, data.target()));
    });
    let classes: Vec<_> = (0..data.schema().classes().len() as u32).map(|class| (class, 0.0)).collect();
    let columns = (0..data.features().len() as u32).map(|feature| (feature, Source::Histogram));
    let mut root = Child::new(job, examples, &classes, 0, columns);
    root.drop_absent_classes(job.table, &classes);
    root
}

impl Orchard<'_> {
    fn task<'s, E: Example + 's>(&'s self, scope: &rayon::Scope<'s>, id: usize, top: Child<E>, depth: usize) {
        let piece = self.job.with_scratch(|scratch| self.grow_piece(Some(scope), top, depth, scratch));
        self.finished.lock().unwrap_or_else(PoisonError::into_inner).push((id, piece));
    }

    fn grow_piece<'s, E: Example + 's>(
        &'s self,
        scope: Option<&rayon::Scope<'s>>,
        top: Child<E>,
        depth: usize,
        scratch: &mut Scratch,
    ) -> Piece {
        let (mut piece, mut pending) = (Piece::default(), vec![Pending::Here(top, depth)]);
        while let Some(next) = pending.pop() {
            let (child, depth) = match next {
                Pending::Here(child, depth) => (child, depth),
                Pending::Elsewhere(id) => {
                    piece.grafts.push((piece.nodes.len(), id));
                    continue;
                }
            };
            let step = step(self.job, child, depth, scratch);
            piece.nodes.push(step.node);
            piece.workings.extend(self.job.detail.map(|_| step.working));
            pending.extend(step.children.into_iter().rev().map(|child| match (&child, scope) {
                (Child::Sprout(sprout), Some(scope)) if sprout.cells() >= FEWEST_CELLS_FOR_TASK => {
                    let id = self.started.fetch_add(1, Ordering::Relaxed);
                    scope.spawn(move |scope| self.task(scope, id, child, depth + 1));
                    Pending::Elsewhere(id)
                }
                _ => Pending::Here(child, depth + 1),
            }));
        }
        if let Some(progress) = self.progress {
            let leaves = piece.nodes.iter().filter(|node| node.split.is_none());
            progress(leaves.map(|leaf| leaf.summary.weight).sum::<f64>() / self.job.weight);
        }
        piece
    }
}

/// Joins the pieces, of which the first holds the root.
fn graft(pieces: Vec<Piece>) -> (Vec<Node>, Vec<Option<NodeWorking>>) {
    let mut nodes = Vec::with_capacity(pieces.iter().map(|piece| piece.nodes.len()).sum());
    let mut workings = Vec::new();
    let rest = |piece: Piece| (piece.nodes.into_iter(), piece.workings.into_iter(), piece.grafts.into_iter(), 0);
    let mut pieces: Vec<_> = pieces.into_iter().map(rest).collect();
    let mut open = vec![0];
    while let Some(id) = open.pop() {
        let (own_nodes, own_workings, grafts, taken) = &mut pieces[id];
        let graft = grafts.next();
        let count = graft.map_or(own_nodes.len(), |(before, _)| before - *taken);
        nodes.extend(own_nodes.take(count));
        workings.extend(own_workings.take(count).map(|working| working.map(|working| *working)));
        *taken += count;
        open.extend(graft.iter().flat_map(|&(_, below)| [id, below]));
    }
    (nodes, workings)
}
