//! Which branch each of a node's rows takes.
//!
//! A route is a branch, or one past the last for a blank that is spread. Fetching values is slow, so the split is
//! asked about whole bins where it can be, and a threshold that was found in a sorted list needs no asking.

use xigua_core::{Route, Split, Value};

use super::{Entry, Example};
use crate::bins::{Feature, Prepared, Tile};

/// The route of a bin that the threshold runs through.
const DIVIDED: u32 = u32::MAX;

pub struct Router<'a> {
    split: &'a Split,
    feature: &'a Feature<'a>,
    by_bin: Option<(Vec<u32>, &'a Tile)>,
}

impl<'a> Router<'a> {
    /// For a node of this many rows.
    pub fn new(table: &'a Prepared, split: &'a Split, rows: usize) -> Self {
        let feature = &table.features[split.feature];
        let of_bin = |[low, high]: [Value; 2]| {
            let first = route(split, low);
            if low == high || first == route(split, high) { first } else { DIVIDED }
        };
        let bins = feature.bins.as_ref().filter(|bins| bins.count() < 4 * rows);
        let by_bin = bins.map(|bins| bins.extremes(feature.is_numeric()).map(of_bin).collect());
        Self { split, feature, by_bin: by_bin.zip(table.tiles.get(feature.tile)) }
    }

    pub fn fill<E: Example>(&self, examples: &[E], routes: &mut [u32]) {
        let ask = |example: &E| route(self.split, self.feature.get(example.index()));
        let pairs = routes.iter_mut().zip(examples);
        match &self.by_bin {
            None => pairs.for_each(|(route, example)| *route = ask(example)),
            Some((by_bin, tile)) => pairs.for_each(|(route, example)| {
                let of_bin = by_bin[tile.bin(example.index(), self.feature.lane)];
                *route = if of_bin == DIVIDED { ask(example) } else { of_bin };
            }),
        }
    }
}

/// The routes under a threshold that has `below` entries of `list` on its left.
pub fn routes_of_list(split: &Split, list: &[Entry], below: usize) -> Vec<u32> {
    let (mut routes, (above, blanks)) = (vec![0; list.len()], Entry::split_blanks(&list[below..]));
    above.iter().for_each(|entry| routes[entry.position()] = 1);
    blanks.iter().for_each(|entry| routes[entry.position()] = route(split, Value::Missing));
    routes
}

#[inline]
fn route(split: &Split, value: Value) -> u32 {
    match split.route(value) {
        Route::Branch(branch) => branch as u32,
        // Every value at the node has a branch, so only blanks come here.
        Route::Spread | Route::Stop => split.branches() as u32,
    }
}
