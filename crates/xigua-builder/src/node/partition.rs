//! Sending a node's rows down the branches of its split.

use std::mem::take;

use xigua_core::{Division, Split};

use super::Example;
use super::lists::{ABSENT, Entry};
use super::routes::Router;
use crate::bins::MAX_BINS;
use crate::grow::Job;
use crate::parallel;

/// The rows of each branch, and where each row went.
pub struct Partition<E> {
    pub branches: Vec<Vec<E>>,
    /// The branch of each row; one past the last for a blank that is spread.
    routes: Vec<u32>,
    /// The branches that have a part of each spread blank, with where those parts start among their rows.
    spread_to: Vec<(usize, usize)>,
}

impl<E: Example> Partition<E> {
    /// Deals out a node's rows by `split`. `routes` may be known already.
    pub fn new(job: &Job, split: &Split, examples: Vec<E>, routes: Option<Vec<u32>>) -> Self {
        let (rows, count) = (examples.len(), split.branches());
        let router = routes.is_none().then(|| Router::new(job.table, split, rows));
        let mut routes = routes.unwrap_or_else(|| vec![0; rows]);
        let deal = |examples: Vec<E>, routes: &mut [u32]| {
            router.iter().for_each(|router| router.fill(&examples, routes));
            deal(examples, routes, count)
        };
        // Dealing in blocks copies twice, which pays only while there are too few nodes to keep the threads busy.
        let is_large = || 4 * rows * (rayon::current_num_threads() - 1) >= job.rows.len();
        let mut branches = if parallel::pays(rows) && count <= MAX_BINS && is_large() {
            let blocks = examples.chunks(parallel::BLOCK).zip(routes.chunks_mut(parallel::BLOCK));
            let mut blocks = parallel::map(rows, blocks, |(examples, routes)| deal(examples.to_vec(), routes));
            drop(examples);
            let parts = |branch: usize| blocks.iter_mut().map(|block| take(&mut block[branch])).collect();
            parallel::map(rows, (0..=count).map(parts), |parts: Vec<Vec<E>>| parts.concat())
        } else {
            deal(examples, &mut routes)
        };
        let blanks = branches.pop().unwrap_or_default();
        let mut partition = Self { branches, routes, spread_to: Vec::new() };
        if !blanks.is_empty() {
            partition.spread(&blanks);
        }
        partition
    }

    fn spread(&mut self, blanks: &[E]) {
        let weight_of = |examples: &Vec<E>| examples.iter().map(|example| example.row().weight).sum();
        let weights: Vec<f64> = self.branches.iter().map(weight_of).collect();
        for (branch, share) in Division::shares_of(&weights) {
            self.spread_to.push((branch, self.branches[branch].len()));
            self.branches[branch].extend(blanks.iter().map(|blank| blank.with_weight(blank.row().weight * share)));
        }
    }

    /// Whether some rows went down several branches.
    pub fn has_spread(&self) -> bool {
        !self.spread_to.is_empty()
    }

    /// Each row's position in one branch, or [`ABSENT`].
    pub fn positions_in(&self, branch: usize) -> Vec<u32> {
        let mut positions = vec![ABSENT; self.routes.len()];
        let mut number = |route: usize, mut next: u32| {
            for (position, &own) in positions.iter_mut().zip(&self.routes) {
                *position = std::hint::select_unpredictable(own == route as u32, next, *position);
                next += u32::from(own == route as u32);
            }
        };
        number(branch, 0);
        if let Some(&(_, start)) = self.spread_to.iter().find(|(taker, _)| *taker == branch) {
            number(self.branches.len(), start as u32);
        }
        positions
    }

    /// Hands lists down to many branches at once; a branch that needs none has an empty one.
    pub fn scatterer(&self) -> impl Fn(&[Entry], &mut [&mut [Entry]]) + Sync {
        let mut counts = vec![0; self.branches.len() + 1];
        let number = |&route: &u32| {
            counts[route as usize] += 1;
            [route, counts[route as usize] - 1]
        };
        let places: Vec<[u32; 2]> = self.routes.iter().map(number).collect();
        move |list, children| {
            let mut filled = vec![0; children.len()];
            for entry in list {
                let mut put = |branch: usize, position| {
                    if let Some(place) = children[branch].get_mut(filled[branch]) {
                        *place = Entry::new(entry.rank(), position);
                        filled[branch] += 1;
                    }
                };
                match places[entry.position()].map(|place| place as usize) {
                    [route, position] if route < self.branches.len() => put(route, position),
                    [_, position] => self.spread_to.iter().for_each(|&(branch, start)| put(branch, start + position)),
                }
            }
        }
    }
}

/// The rows of each branch, and then the blanks to spread.
fn deal<E: Example>(mut examples: Vec<E>, routes: &[u32], branches: usize) -> Vec<Vec<E>> {
    if branches > 2 {
        let mut counts = vec![0; branches + 1];
        routes.iter().for_each(|&route| counts[route as usize] += 1);
        let mut dealt: Vec<Vec<E>> = counts.into_iter().map(Vec::with_capacity).collect();
        examples.iter().zip(routes).for_each(|(&example, &route)| dealt[route as usize].push(example));
        return dealt;
    }
    let (seconds, spread) =
        routes.iter().fold((0, 0), |(seconds, spread), route| (seconds + (route & 1), spread + route / 2));
    let blanks = examples.iter().zip(routes).filter(|(_, route)| **route == 2).take(spread as usize);
    let blanks = blanks.map(|(&example, _)| example).collect();

    // The larger branch stays where it is. Each row is written to both, and kept by one, so nothing is mispredicted.
    let firsts = routes.len() as u32 - seconds - spread;
    let stays = u32::from(seconds > firsts);
    let (mut others, mut stayed, mut moved) = (vec![E::default(); firsts.min(seconds) as usize + 1], 0, 0);
    for (at, &route) in routes.iter().enumerate() {
        let example = examples[at];
        (examples[stayed], others[moved]) = (example, example);
        stayed += usize::from(route == stays);
        moved += usize::from(route == 1 - stays);
    }
    examples.truncate(stayed);
    others.truncate(moved);
    if stays == 0 { vec![examples, others, blanks] } else { vec![others, examples, blanks] }
}
