//! Which branch each of a node's rows takes.

use xigua_core::{Route, Split, Value};

use super::{Entry, Example};
use crate::bins::Prepared;
use crate::parallel;

/// The route of a bin that the threshold runs through.
const DIVIDED: u32 = u32::MAX;

/// The branch of each row; one past the last for a blank that is spread.
///
/// Fetching values is slow, so the split is asked about whole bins where it can be, and a threshold that was found
/// after so many entries of a sorted list needs no asking.
pub fn route_all<E: Example>(
    table: &Prepared,
    split: &Split,
    examples: &[E],
    cut: Option<(&[Entry], usize)>,
) -> Vec<u32> {
    let route = |value| match split.route(value) {
        Route::Branch(branch) => branch as u32,
        // Every value at the node has a branch, so only blanks come here.
        Route::Spread | Route::Stop => split.branches() as u32,
    };
    let mut routes = vec![0; examples.len()];
    if let Some((list, below)) = cut {
        let (above, blanks) = Entry::split_blanks(&list[below..]);
        above.iter().for_each(|entry| routes[entry.position()] = 1);
        blanks.iter().for_each(|entry| routes[entry.position()] = route(Value::Missing));
        return routes;
    }

    let feature = &table.features[split.feature];
    let by_bin = feature.bins.as_ref().filter(|bins| bins.count() < 4 * examples.len()).map(|bins| {
        let ends = bins.extremes(feature.is_numeric());
        ends.map(|[low, high]| if low == high || route(low) == route(high) { route(low) } else { DIVIDED }).collect()
    });
    let by_bin: Option<(Vec<u32>, _)> = by_bin.zip(table.codes(feature, examples.len()));
    let ask = |example: &E| route(feature.get(example.index()));
    let blocks = routes.chunks_mut(parallel::BLOCK).zip(examples.chunks(parallel::BLOCK));
    parallel::for_each(examples.len(), blocks, |(routes, examples)| {
        let pairs = routes.iter_mut().zip(examples);
        match &by_bin {
            None => pairs.for_each(|(route, example)| *route = ask(example)),
            Some((by_bin, codes)) => pairs.for_each(|(route, example)| {
                let of_bin = by_bin[codes.of(example.index())];
                *route = if of_bin == DIVIDED { ask(example) } else { of_bin };
            }),
        }
    });
    routes
}
