//! Bins of about equal size, for a numeric column with many values. They decide the speed, never the tree.

use super::{Bins, MAX_BINS};
use crate::lanes::widest;
use crate::parallel;

const SAMPLE: usize = 2048;
const GRID_CELLS: usize = 1 << 13;

/// Bins `numbers` at the quantiles of a sample.
pub fn bin(numbers: &[f64]) -> (Bins, Vec<u8>) {
    let tops = choose_tops(numbers);
    let finder = Finder::new(&tops);
    let mut codes = vec![0; numbers.len()];
    let blocks = numbers.chunks(parallel::BLOCK).zip(codes.chunks_mut(parallel::BLOCK));
    parallel::for_each(numbers.len(), blocks, |(numbers, codes)| widest!(_ => finder.find_all(numbers, codes)));

    let bottoms = std::iter::once(f64::NEG_INFINITY).chain(tops.iter().map(|top| top.next_up()));
    let ranges = bottoms.zip(&tops).map(|(bottom, &top)| [bottom, top]).collect();
    (Bins { has_blanks: codes.contains(&(tops.len() as u8)), ranges }, codes)
}

/// The highest value of each bin. A common value gets a bin to itself, which then never has to be looked into.
fn choose_tops(numbers: &[f64]) -> Vec<f64> {
    let step = (numbers.len() / SAMPLE) | 1;
    let mut sample: Vec<f64> = numbers.iter().step_by(step).copied().filter(|number| number.is_finite()).collect();
    sample.sort_unstable_by(f64::total_cmp);
    let mut share = sample.len().div_ceil(MAX_BINS - 2);
    loop {
        let (mut tops, mut filled) = (Vec::new(), 0);
        for run in sample.chunk_by(|a, b| a == b) {
            filled += run.len();
            if run.len() >= share && tops.last() != Some(&run[0].next_down()) {
                tops.push(run[0].next_down());
            }
            if filled >= share {
                tops.push(run[0]);
                filled = 0;
            }
        }
        tops.push(f64::INFINITY);
        if tops.len() < MAX_BINS {
            return tops;
        }
        share += share.div_ceil(8);
    }
}

/// Finds a number's bin. An even grid over the column's range answers most lookups without a search.
struct Finder<'a> {
    tops: &'a [f64],
    origin: f64,
    cells_per_unit: f64,
    /// The first and last bin that reach into each cell of the grid; one more entry is for blanks.
    grid: Vec<[u8; 2]>,
}

impl<'a> Finder<'a> {
    fn new(tops: &'a [f64]) -> Self {
        let finite = &tops[..tops.len() - 1];
        let (origin, end) = (tops[0], finite.last().copied().unwrap_or(0.0));
        let mut finder = Self { tops, origin, cells_per_unit: GRID_CELLS as f64 / (end - origin), grid: Vec::new() };
        if !finder.cells_per_unit.is_normal() || finder.cells_per_unit < 0.0 {
            (finder.origin, finder.cells_per_unit) = (0.0, 1.0);
        }
        let mut grid = vec![[u8::MAX, 0]; GRID_CELLS];
        let mut first_cell = 0;
        for (&top, bin) in tops.iter().zip(0..) {
            for cell in &mut grid[first_cell..=usize::from(finder.cell(top))] {
                *cell = [cell[0].min(bin), bin];
            }
            first_cell = usize::from(finder.cell(top.next_up()));
        }
        grid.push([tops.len() as u8; 2]);
        Self { grid, ..finder }
    }

    /// Never smaller for a larger number, however the arithmetic rounds.
    #[inline(always)]
    fn cell(&self, number: f64) -> u16 {
        let place = ((number - self.origin) * self.cells_per_unit).clamp(0.0, (GRID_CELLS - 1) as f64);
        let place = if place.is_nan() { GRID_CELLS as f64 } else { place };
        // Adding 2^52 leaves the nearest whole number in the low bits; unlike a cast, this becomes vector code.
        (place + (1u64 << 52) as f64).to_bits() as u16
    }

    #[inline(always)]
    fn find_all(&self, numbers: &[f64], codes: &mut [u8]) {
        const BATCH: usize = 256;
        let (mut cells, mut unsure) = ([0; BATCH], [0u8; BATCH]);
        for (numbers, codes) in numbers.chunks(BATCH).zip(codes.chunks_mut(BATCH)) {
            cells.iter_mut().zip(numbers).for_each(|(cell, &number)| *cell = self.cell(number));
            let mut count = 0;
            for (at, (code, &cell)) in codes.iter_mut().zip(&cells).enumerate() {
                let [first, last] = self.grid[usize::from(cell)];
                *code = first;
                unsure[count % BATCH] = at as u8;
                count += usize::from(first != last);
            }
            for at in unsure[..count].iter().map(|&at| usize::from(at)) {
                let [first, last] = self.grid[usize::from(cells[at])].map(usize::from);
                codes[at] += self.tops[first..last].partition_point(|&top| top < numbers[at]) as u8;
            }
        }
    }
}
