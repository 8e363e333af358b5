//! Growing all nodes, without recursion: each large one is a task, which also grows the small subtrees below it.

use std::mem::take;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use xigua_core::working::NodeWorking;
use xigua_core::{Node, Summary};

use super::Job;
use super::step::step;
use crate::node::{Child, Example, Source};
use crate::search::Scratch;
use crate::{Progress, parallel};

/// A node with fewer cells is not worth a task of its own.
const FEWEST_CELLS_FOR_TASK: usize = 1 << 14;

/// The nodes that one task grew, in preorder.
#[derive(Default)]
struct Piece {
    nodes: Vec<Node>,
    /// By node, if a working is asked for.
    workings: Vec<Option<Box<NodeWorking>>>,
    /// The pieces that other tasks grew below, each after the number of nodes that come before it.
    grafts: Vec<(usize, usize)>,
}

#[expect(clippy::large_enum_variant, reason = "nearly all are of the large kind, and a box would cost an allocation")]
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
    let data = job.table.data;
    let examples = parallel::tabulate(job.rows.len(), |at| E::new(job.rows[at], data.target()));
    let classes: Vec<_> = (0..data.schema().classes().len() as u32).map(|class| (class, 0.0)).collect();
    let columns = (0..data.features().len() as u32).map(|feature| (feature, Source::Histogram));
    let mut root = Child::new(job, examples, &classes, 0, columns);
    root.drop_absent_classes(&classes);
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
fn graft(mut pieces: Vec<Piece>) -> (Vec<Node>, Vec<Option<NodeWorking>>) {
    let count = pieces.iter().map(|piece| piece.nodes.len()).sum();
    let (mut runs, mut workings) = (Vec::new(), Vec::new());
    let mut rests: Vec<_> = (pieces.iter_mut())
        .map(|piece| (&mut piece.nodes[..], take(&mut piece.workings).into_iter(), piece.grafts.iter(), 0))
        .collect();
    let mut open = vec![0];
    while let Some(id) = open.pop() {
        let (nodes, own_workings, grafts, taken) = &mut rests[id];
        let graft = grafts.next();
        let length = graft.map_or(nodes.len(), |(before, _)| before - *taken);
        runs.push(nodes.split_off_mut(..length).unwrap_or_default());
        workings.extend(own_workings.take(length).map(|working| working.map(|working| *working)));
        *taken += length;
        open.extend(graft.iter().flat_map(|&&(_, below)| [id, below]));
    }

    let mut nodes =
        parallel::tabulate(count, |_| Node { summary: Summary::of_numbers(std::iter::empty()), split: None });
    let mut rest = &mut nodes[..];
    let places = runs.into_iter().map(|run| (rest.split_off_mut(..run.len()).unwrap_or_default(), run));
    parallel::for_each(count, places, |(place, run)| place.swap_with_slice(run));
    (nodes, workings)
}
