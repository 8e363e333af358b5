//! Work that is shared among threads only when there is enough of it.

use rayon::prelude::*;

/// How many rows one thread takes at a time from a long column.
pub const BLOCK: usize = 1 << 15;

/// Whether going through this many cells takes much longer than waking a thread.
pub fn pays(cells: usize) -> bool {
    cells >= 2 * BLOCK
}

/// Maps `items` in order, in parallel if the job has enough `cells`.
pub fn map<T: Send, U: Send>(cells: usize, items: impl Iterator<Item = T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
    if pays(cells) { items.collect::<Vec<_>>().into_par_iter().map(&work).collect() } else { items.map(work).collect() }
}

/// [`map`] for work that returns nothing.
pub fn for_each<T: Send>(cells: usize, items: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
    map(cells, items, work);
}

/// Joins vectors end to end.
pub fn concat<T: Copy + Default + Send + Sync>(mut parts: Vec<Vec<T>>) -> Vec<T> {
    if parts.len() <= 1 {
        return parts.pop().unwrap_or_default();
    }
    let mut whole = vec![T::default(); parts.iter().map(Vec::len).sum()];
    let (cells, mut rest) = (whole.len(), &mut whole[..]);
    let places = parts.iter().map(|part| (rest.split_off_mut(..part.len()).unwrap_or_default(), part));
    for_each(cells, places, |(place, part)| place.copy_from_slice(part));
    whole
}
