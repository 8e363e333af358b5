//! The totals of a node's rows in each bin of one tile.

use super::{Cell, Example, Scale};
use crate::bins::{TILE_LANES, Tile};
use crate::parallel;

/// For each slot, a cell for each bin of a tile. It is empty until counted.
#[derive(Clone, Default)]
pub struct Histogram<C> {
    cells: Vec<C>,
}

impl<C: Cell> Histogram<C> {
    pub fn count<E: Example<Cell = C>>(tile: &Tile, examples: &[E], slots: usize, scale: &Scale) -> Self {
        let size = slots * tile.bins();
        if examples.len() > (2 * parallel::BLOCK).max(8 * size) {
            let (first, second) = examples.split_at(examples.len() / 2);
            let count = |half| Self::count(tile, half, slots, scale);
            let (mut first, second) = rayon::join(|| count(first), || count(second));
            first.cells.iter_mut().zip(second.cells).for_each(|(cell, other)| *cell = *cell + other);
            return first;
        }
        let mut histogram = Self { cells: vec![C::default(); size] };
        histogram.apply(tile, examples, scale, C::add);
        histogram
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn is_counted(&self) -> bool {
        !self.cells.is_empty()
    }

    /// Takes `examples` out. If they are many, this goes by way of their own histogram, which is returned.
    pub fn remove<E: Example<Cell = C>>(&mut self, tile: &Tile, examples: &[E], scale: &Scale) -> Self {
        if examples.len() * tile.lanes() * 4 < self.cells.len() {
            self.apply(tile, examples, scale, C::sub);
            return Self::default();
        }
        let removed = Self::count(tile, examples, self.cells.len() / tile.bins(), scale);
        self.cells.iter_mut().zip(&removed.cells).for_each(|(cell, &other)| *cell = *cell - other);
        removed
    }

    /// Keeps only these slots, which ascend.
    pub fn keep_slots(&mut self, tile: &Tile, slots: &[usize]) {
        if self.is_counted() {
            for (new, old) in slots.iter().enumerate() {
                self.cells.copy_within(old * tile.bins()..(old + 1) * tile.bins(), new * tile.bins());
            }
            self.cells.truncate(slots.len() * tile.bins());
        }
    }

    /// The bins of one lane, slot by slot.
    pub fn lane(&self, tile: &Tile, lane: usize) -> impl ExactSizeIterator<Item = &[C]> + Clone {
        let bins = tile.starts[lane]..tile.starts[lane + 1];
        self.cells.chunks_exact(tile.bins()).map(move |slot| &slot[bins.clone()])
    }

    fn apply<E: Example<Cell = C>>(&mut self, tile: &Tile, examples: &[E], scale: &Scale, change: impl Fn(C, C) -> C) {
        let apply = match tile.lanes() {
            1 => apply::<E, _, 1>,
            2 => apply::<E, _, 2>,
            3 => apply::<E, _, 3>,
            4 => apply::<E, _, 4>,
            5 => apply::<E, _, 5>,
            6 => apply::<E, _, 6>,
            7 => apply::<E, _, 7>,
            _ => apply::<E, _, TILE_LANES>,
        };
        apply(&mut self.cells, tile, examples, scale, change);
    }
}

fn apply<E: Example, F: Fn(E::Cell, E::Cell) -> E::Cell, const LANES: usize>(
    cells: &mut [E::Cell],
    tile: &Tile,
    examples: &[E],
    scale: &Scale,
    change: F,
) {
    const BATCH: usize = 64;
    let starts: [usize; LANES] = std::array::from_fn(|lane| tile.starts[lane]);
    let (bins, mut rows) = (tile.bins(), [[0; TILE_LANES]; BATCH]);
    for examples in examples.chunks(BATCH) {
        // Fetching a batch first lets its cache misses overlap.
        rows.iter_mut().zip(examples).for_each(|(row, example)| *row = tile.rows[example.index()]);
        for (row, example) in rows.iter().zip(examples) {
            let (slot, amount) = (&mut cells[example.slot() * bins..], example.cell(scale));
            for lane in 0..LANES {
                let cell = &mut slot[starts[lane] + usize::from(row[lane])];
                *cell = change(*cell, amount);
            }
        }
    }
}
