//! The totals of a node's rows in each bin of one tile.

use super::{Cell, Example, Scale};
use crate::bins::Tile;
use crate::lanes::LANES;
use crate::parallel;

/// For each slot and bin, a cell for each of a tile's columns. It is empty until counted.
#[derive(Clone, Default)]
pub struct Histogram<C> {
    cells: Vec<[C; LANES]>,
    /// The distance between slots.
    stride: usize,
}

impl<C: Cell> Histogram<C> {
    pub fn count<E: Example<Cell = C>>(tile: &Tile, examples: &[E], slots: usize, scale: &Scale) -> Self {
        // An odd stride keeps the slots of one bin from competing for one place in the cache.
        let stride = tile.bins | 1;
        if examples.len() > (2 * parallel::BLOCK).max(8 * LANES * slots * stride) {
            let (first, second) = examples.split_at(examples.len() / 2);
            let count = |half| Self::count(tile, half, slots, scale);
            let (mut first, second) = rayon::join(|| count(first), || count(second));
            first.combine(&second, C::add);
            return first;
        }
        let mut histogram = Self { cells: vec![[C::default(); LANES]; slots * stride], stride };
        histogram.apply(tile, examples, scale, C::add);
        histogram
    }

    /// The number of cells.
    pub fn size(&self) -> usize {
        self.cells.len() * LANES
    }

    pub fn is_counted(&self) -> bool {
        !self.cells.is_empty()
    }

    /// Takes `examples` out. If they are many, this goes by way of their own histogram, which is returned.
    pub fn remove<E: Example<Cell = C>>(&mut self, tile: &Tile, examples: &[E], scale: &Scale) -> Self {
        if examples.len() * tile.features.len() * 4 < self.size() {
            self.apply(tile, examples, scale, C::sub);
            return Self::default();
        }
        let removed = Self::count(tile, examples, self.cells.len() / self.stride, scale);
        self.combine(&removed, C::sub);
        removed
    }

    /// Keeps only these slots, which ascend.
    pub fn keep_slots(&mut self, slots: &[usize]) {
        for (new, &old) in slots.iter().enumerate().filter(|(new, old)| new != *old) {
            self.cells.copy_within(old * self.stride..(old + 1) * self.stride, new * self.stride);
        }
        self.cells.truncate(slots.len() * self.stride);
    }

    /// Each slot's bins.
    pub fn slots(&self) -> impl Iterator<Item = &[[C; LANES]]> + Clone {
        self.cells.chunks_exact(self.stride)
    }

    #[inline(always)]
    pub fn get(&self, slot: usize, bin: usize) -> Option<&[C; LANES]> {
        self.cells.get(slot * self.stride + bin)
    }

    /// One bin's cells, slot by slot.
    #[inline(always)]
    pub fn cells_of(&self, bin: usize) -> impl Iterator<Item = &[C; LANES]> {
        (0..).map_while(move |slot| self.get(slot, bin))
    }

    /// Adds one bin of one column to `totals`.
    pub fn add_bin(&self, bin: usize, lane: usize, mean: f64, totals: &mut [f64]) {
        self.cells_of(bin).enumerate().for_each(|(slot, cells)| cells[lane].add_to(slot, mean, totals));
    }

    fn combine(&mut self, other: &Self, change: impl Fn(C, C) -> C) {
        let cells = self.cells.as_flattened_mut().iter_mut();
        cells.zip(other.cells.as_flattened()).for_each(|(cell, &other)| *cell = change(*cell, other));
    }

    fn apply<E: Example<Cell = C>>(&mut self, tile: &Tile, examples: &[E], scale: &Scale, change: impl Fn(C, C) -> C) {
        match tile.features.len() {
            ..=2 => self.apply_lanes::<E, 2>(tile, examples, scale, change),
            3 | 4 => self.apply_lanes::<E, 4>(tile, examples, scale, change),
            5 => self.apply_lanes::<E, 5>(tile, examples, scale, change),
            6 => self.apply_lanes::<E, 6>(tile, examples, scale, change),
            7 => self.apply_lanes::<E, 7>(tile, examples, scale, change),
            _ => self.apply_lanes::<E, LANES>(tile, examples, scale, change),
        }
    }

    fn apply_lanes<E: Example<Cell = C>, const USED: usize>(
        &mut self,
        tile: &Tile,
        examples: &[E],
        scale: &Scale,
        change: impl Fn(C, C) -> C,
    ) {
        const BATCH: usize = 128;
        let (cells, stride, mut rows) = (&mut self.cells[..], self.stride, [[0; LANES]; BATCH]);
        for examples in examples.chunks(BATCH) {
            // Fetching a batch first lets its cache misses overlap.
            rows.iter_mut().zip(examples).for_each(|(row, example)| *row = tile.rows[example.index()]);
            for (row, example) in rows.iter().zip(examples) {
                let (bins, amount) = (&mut cells[example.slot() * stride..], example.cell(scale));
                for lane in 0..USED {
                    let cell = &mut bins[usize::from(row[lane])][lane];
                    *cell = change(*cell, amount);
                }
            }
        }
    }
}
