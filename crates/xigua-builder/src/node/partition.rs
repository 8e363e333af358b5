//! Sending a node's rows down the branches of its split.

use xigua_core::{Division, Route, Split, Value};

use super::Example;
use super::lists::{ABSENT, Entry};
use crate::bins::{Feature, MAX_BINS};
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
    pub fn new(split: &Split, feature: &Feature, examples: &[E]) -> Self {
        let router = Router::new(split, feature, examples.len());
        let mut routes = vec![0; examples.len()];
        let deal = |(examples, routes): (&[E], &mut [u32])| {
            router.route_all(examples, routes);
            deal(examples, routes, split.branches())
        };
        let mut branches = if parallel::pays(examples.len()) && split.branches() <= MAX_BINS {
            let blocks = examples.chunks(parallel::BLOCK).zip(routes.chunks_mut(parallel::BLOCK));
            let mut blocks = parallel::map(examples.len(), blocks, deal);
            let parts =
                |branch| blocks.iter_mut().map(|block: &mut Vec<Vec<E>>| std::mem::take(&mut block[branch])).collect();
            (0..=split.branches()).map(parts).map(parallel::concat).collect()
        } else {
            deal((examples, &mut routes))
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
fn deal<E: Example>(examples: &[E], routes: &[u32], branches: usize) -> Vec<Vec<E>> {
    if branches == 2 {
        let take = |route| {
            let count = routes.iter().filter(|&&own| own == route).count();
            sift(examples, routes.iter().map(|&own| own == route), count)
        };
        return (0..3).map(take).collect();
    }
    let mut counts = vec![0; branches + 1];
    routes.iter().for_each(|&route| counts[route as usize] += 1);
    let mut dealt: Vec<Vec<E>> = counts.into_iter().map(Vec::with_capacity).collect();
    examples.iter().zip(routes).for_each(|(&example, &route)| dealt[route as usize].push(example));
    dealt
}

/// The examples that are `wanted`, of which there are no more than `most`, picked without a branch.
pub fn sift<E: Example>(examples: &[E], wanted: impl Iterator<Item = bool>, most: usize) -> Vec<E> {
    if most == 0 {
        return Vec::new();
    }
    let (mut kept, mut count) = (vec![E::default(); most + 1], 0);
    for (&example, is_wanted) in examples.iter().zip(wanted) {
        kept[count] = example;
        count += usize::from(is_wanted);
    }
    kept.truncate(count);
    kept
}

/// Asks a split about whole bins where it can, which saves fetching each row's value.
struct Router<'a> {
    split: &'a Split,
    feature: &'a Feature<'a>,
    by_bin: Option<(&'a [u8], Vec<u32>)>,
}

impl<'a> Router<'a> {
    /// The route of a bin that the threshold runs through.
    const DIVIDED: u32 = u32::MAX;

    fn new(split: &'a Split, feature: &'a Feature<'a>, rows: usize) -> Self {
        let router = Self { split, feature, by_bin: None };
        let by_bin = feature.bins.as_ref().filter(|bins| bins.count() < rows).map(|bins| {
            let routes = bins.extremes(feature.is_numeric()).map(|ends| ends.map(|end| router.route(end)));
            (&bins.codes[..], routes.map(|[low, high]| if low == high { low } else { Self::DIVIDED }).collect())
        });
        Self { by_bin, ..router }
    }

    #[inline]
    fn route(&self, value: Value) -> u32 {
        match self.split.route(value) {
            Route::Branch(branch) => branch as u32,
            // Every value at the node has a branch, so only blanks come here.
            Route::Spread | Route::Stop => self.split.branches() as u32,
        }
    }

    fn route_all<E: Example>(&self, examples: &[E], routes: &mut [u32]) {
        let ask = |example: &E| self.route(self.feature.get(example.index()));
        let pairs = routes.iter_mut().zip(examples);
        match &self.by_bin {
            None => pairs.for_each(|(route, example)| *route = ask(example)),
            Some((codes, by_bin)) => pairs.for_each(|(route, example)| {
                let of_bin = by_bin[usize::from(codes[example.index()])];
                *route = if of_bin == Self::DIVIDED { ask(example) } else { of_bin };
            }),
        }
    }
}
