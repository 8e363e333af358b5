//! Sorting one column of a node's rows.

use xigua_core::Values;

use super::{Entry, Example};
use crate::bins::{Feature, Prepared};

/// Shorter lists are quicker to sort by comparison than by digits.
const SHORTEST_FOR_RADIX: usize = 48;

/// Fills `list` with the positions of `examples`, in the order of their values.
pub fn sort_column<E: Example>(table: &Prepared, feature: &Feature, examples: &[E], list: &mut [Entry]) {
    match (&feature.bins, feature.values) {
        (Some(bins), _) if feature.is_exact => {
            let tile = &table.tiles[feature.tile];
            sort_codes(
                examples.iter().map(|example| tile.bin(example.index(), feature.lane) as u32),
                bins.ranges.len(),
                list,
            );
        }
        (_, Values::Categories(codes)) => {
            sort_codes(examples.iter().map(|example| codes[example.index()]), feature.categories, list);
        }
        (_, Values::Numbers(numbers)) => {
            let numbers: Vec<f64> = examples.iter().map(|example| numbers[example.index()]).collect();
            sort_keys(&numbers.into_iter().map(ordered_bits).collect::<Vec<_>>(), list);
        }
    }
}

/// Sorts codes, of which those from `known` up are blanks.
fn sort_codes(codes: impl Iterator<Item = u32>, known: usize, list: &mut [Entry]) {
    for (position, (entry, code)) in list.iter_mut().zip(codes).enumerate() {
        *entry = Entry::new(if (code as usize) < known { code } else { Entry::BLANK }, position);
    }
    let highest = known - usize::from(list.iter().all(|entry| entry.rank() != Entry::BLANK));
    let bits = highest.max(1).ilog2() + 1;
    sort_by_rank(list, bits);
}

/// A key that orders as the number does, with both zeros equal and blanks last.
fn ordered_bits(number: f64) -> u64 {
    let bits = (number + 0.0).to_bits();
    if number.is_nan() { u64::MAX } else { bits ^ ((bits as i64 >> 63) as u64 | 1 << 63) }
}

/// Sorts by the keys' leading digits, which settles nearly all of them, and then settles the rest.
fn sort_keys(keys: &[u64], list: &mut [Entry]) {
    let low = keys.iter().copied().min().unwrap_or(0);
    let high = keys.iter().map(|key| key.wrapping_add(1)).max().unwrap_or(0).saturating_sub(1).max(low);
    let bits = if keys.len() < 1 << 13 { 24 } else { 32 };
    // One bit is kept free, so that blanks stay apart from the highest number.
    let shift = (u64::BITS - (high - low).leading_zeros()).saturating_sub(bits - 1);
    for (position, (entry, &key)) in list.iter_mut().zip(keys).enumerate() {
        *entry = Entry::new(if key == u64::MAX { Entry::BLANK } else { ((key - low) >> shift) as u32 }, position);
    }
    sort_by_rank(list, bits);

    let known = Entry::split_blanks(list).0.len();
    let mut rank = 0;
    for run in list[..known].chunk_by_mut(|a, b| a.rank() == b.rank()) {
        if let [only] = run {
            rank += 1;
            *only = Entry::new(rank, only.position());
            continue;
        }
        run.sort_unstable_by_key(|entry| keys[entry.position()]);
        let mut previous = u64::MAX;
        for entry in run {
            rank += u32::from(keys[entry.position()] != previous);
            previous = keys[entry.position()];
            *entry = Entry::new(rank, entry.position());
        }
    }
}

/// Sorts by the lowest `bits` of the ranks, a byte at a time.
fn sort_by_rank(list: &mut [Entry], bits: u32) {
    if list.len() < SHORTEST_FOR_RADIX {
        return list.sort_unstable();
    }
    let passes = bits.div_ceil(8);
    let mut spare = list.to_vec();
    let (mut from, mut to) = if passes % 2 == 1 { (&mut spare[..], list) } else { (list, &mut spare[..]) };
    for pass in 0..passes {
        let digit = |entry: &Entry| usize::from((entry.rank() >> (8 * pass)) as u8);
        let mut next = [0u32; 256];
        from.iter().for_each(|entry| next[digit(entry)] += 1);
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for entry in &*from {
            let next = &mut next[digit(entry)];
            to[*next as usize] = *entry;
            *next += 1;
        }
        (from, to) = (to, from);
    }
}
