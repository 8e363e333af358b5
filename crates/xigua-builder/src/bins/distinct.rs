//! A bin for each value, when a numeric column has few.

use super::{Bins, MAX_BINS};
use crate::lanes::widest;
use crate::parallel;

/// Bins `numbers` exactly, or gives up as soon as there are too many different ones.
pub fn bin(numbers: &[f64]) -> Option<(Bins, Vec<u8>)> {
    // Most columns with many values show it at once.
    let glance = &numbers[..numbers.len().min(2 * MAX_BINS)];
    encode(glance, &mut [0; 2 * MAX_BINS])?;

    let block = 4 * parallel::BLOCK;
    let mut codes = vec![0; numbers.len()];
    let cells = numbers.len() / 4;
    let blocks = numbers.chunks(block).zip(codes.chunks_mut(block));
    let seen = parallel::map(cells, blocks, |(numbers, codes)| encode(numbers, codes));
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
        for (bin, &value) in bins.iter_mut().zip(&seen) {
            *bin = values.partition_point(|&other| other < value || value.is_nan()) as u8;
        }
        if seen.iter().enumerate().any(|(code, _)| usize::from(bins[code]) != code) {
            codes.iter_mut().for_each(|code| *code = bins[usize::from(*code)]);
        }
    });
    Some((Bins { ranges: values.into_iter().map(|value| [value; 2]).collect(), has_blanks }, codes))
}

/// Gives equal numbers equal codes, in any order, and returns the number of each code.
fn encode(numbers: &[f64], codes: &mut [u8]) -> Option<Vec<f64>> {
    if let Some(highest) = widest!(_ => as_bytes(numbers, codes)) {
        return Some((0..=highest).map(f64::from).collect());
    }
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

/// If all numbers are whole and from 0 to 255, as counts, ratings and pixels are, writes them and returns the highest.
#[inline(always)]
fn as_bytes(numbers: &[f64], codes: &mut [u8]) -> Option<u8> {
    const STRETCH: usize = 1024;
    // Adding 2^52 leaves the nearest whole number in the low bits; unlike a cast, this becomes vector code.
    let whole_numbers = (1u64 << 52) as f64;
    for (numbers, codes) in numbers.chunks(STRETCH).zip(codes.chunks_mut(STRETCH)) {
        let mut are_bytes = true;
        for (&number, code) in numbers.iter().zip(codes) {
            *code = (number + whole_numbers).to_bits() as u8;
            are_bytes &= f64::from(*code) == number;
        }
        if !are_bytes {
            return None;
        }
    }
    codes[..numbers.len()].iter().copied().max()
}
