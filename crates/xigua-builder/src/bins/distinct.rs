//! A bin for each value, when a numeric column has few.

use super::{Bins, MAX_BINS};
use crate::parallel;

/// Bins `numbers` exactly, or gives up as soon as there are too many different ones.
pub fn bin(numbers: &[f64]) -> Option<Bins> {
    // Most columns with many values show it at once.
    let glance = &numbers[..numbers.len().min(2 * MAX_BINS)];
    number_by_appearance(glance, &mut [0; 2 * MAX_BINS])?;

    let block = 4 * parallel::BLOCK;
    let mut codes = vec![0; numbers.len()];
    let cells = numbers.len() / 4;
    let blocks = numbers.chunks(block).zip(codes.chunks_mut(block));
    let seen = parallel::map(cells, blocks, |(numbers, codes)| number_by_appearance(numbers, codes));
    let seen: Vec<Vec<f64>> = seen.into_iter().collect::<Option<_>>()?;

    let has_blanks = seen.iter().flatten().any(|value| value.is_nan());
    let mut values: Vec<f64> = seen.iter().flatten().copied().filter(|value| !value.is_nan()).collect();
    values.sort_unstable_by(f64::total_cmp);
    values.dedup();
    if values.len() + usize::from(has_blanks) > MAX_BINS {
        return None;
    }
    parallel::for_each(cells, codes.chunks_mut(block).zip(seen), |(codes, seen)| {
        let mut bins = [0; MAX_BINS];
        for (bin, value) in bins.iter_mut().zip(seen) {
            *bin = values.partition_point(|&other| other < value || value.is_nan()) as u8;
        }
        codes.iter_mut().for_each(|code| *code = bins[usize::from(*code)]);
    });
    Some(Bins { codes, ranges: values.into_iter().map(|value| [value; 2]).collect(), has_blanks })
}

/// Writes each number's order of first appearance, and returns the numbers in that order.
fn number_by_appearance(numbers: &[f64], codes: &mut [u8]) -> Option<Vec<f64>> {
    // A table so sparse that nearly every lookup ends at its first slot, unlike a general-purpose map's.
    const SLOT_BITS: u32 = 13;
    let mut slots = [0u8; 1 << SLOT_BITS];
    let mut seen = [numbers.first()?.to_bits(); MAX_BINS];
    let mut count = 1;
    for (number, code) in numbers.iter().zip(codes) {
        let bits = number.to_bits();
        let mut slot = ((bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize;
        *code = slots[slot];
        // Code 0 marks a free slot, so the first number is never stored.
        while seen[usize::from(*code)] != bits {
            std::hint::cold_path();
            if *code == 0 {
                *seen.get_mut(count)? = bits;
                slots[slot] = count as u8;
                count += 1;
            } else if bits == seen[0] {
                *code = 0;
                break;
            } else {
                slot = (slot + 1) % slots.len();
            }
            *code = slots[slot];
        }
    }
    Some(seen[..count].iter().copied().map(f64::from_bits).collect())
}
