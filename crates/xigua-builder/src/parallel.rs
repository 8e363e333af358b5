//! Work that is shared among threads only when there is enough of it.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// How many rows one thread takes at a time from a long column.
pub const BLOCK: usize = 1 << 15;

/// Whether going through this many cells takes much longer than waking a thread.
pub fn pays(cells: usize) -> bool {
    cells >= 4 * BLOCK
}

/// Maps `items` in order, in parallel if the job has enough `cells`.
pub fn map<T: Send, U: Send>(cells: usize, items: impl Iterator<Item = T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
    if !pays(cells) {
        return items.map(work).collect();
    }
    let mut slots: Vec<_> = items.map(|item| Mutex::new((Some(item), None))).collect();
    each_index(slots.len(), &|index| {
        let (item, result) = &mut *slots[index].lock().unwrap_or_else(PoisonError::into_inner);
        *result = item.take().map(&work);
    });
    slots.drain(..).filter_map(|slot| slot.into_inner().unwrap_or_else(PoisonError::into_inner).1).collect()
}

/// Not generic, so that rayon's machinery is compiled once and not at every use.
fn each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}

/// [`map`] for work that returns nothing.
pub fn for_each<T: Send>(cells: usize, items: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
    if pays(cells) {
        map(cells, items, work);
    } else {
        items.for_each(work);
    }
}

/// A vector of `count` cheap items. Sharing the work also shares the cost of touching fresh memory.
pub fn tabulate<T: Send>(count: usize, item: impl Fn(usize) -> T + Sync) -> Vec<T> {
    if pays(count) {
        (0..count).into_par_iter().with_min_len(BLOCK / 2).map(&item).collect()
    } else {
        (0..count).map(item).collect()
    }
}
