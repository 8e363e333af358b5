//! The bins of one column.

use xigua_core::{Value, Values};

use super::{distinct, quantiles};

/// A bin's code is one byte.
pub const MAX_BINS: usize = 256;

/// A column's bins. They ascend, and blanks have one of their own, the last.
pub struct Bins {
    /// The lowest and highest value that each bin, but the blanks', can hold. A category is its code.
    pub ranges: Vec<[f64; 2]>,
    pub has_blanks: bool,
}

impl Bins {
    /// A column's bins and the bin of each row, unless it has more categories than there are bins.
    pub fn of(values: &Values, categories: usize) -> Option<(Self, Vec<u8>)> {
        match values {
            Values::Numbers(numbers) => distinct::bin(numbers).or_else(|| Some(quantiles::bin(numbers))),
            Values::Categories(_) if categories >= MAX_BINS => None,
            Values::Categories(codes) => {
                let codes: Vec<u8> = codes.iter().map(|&code| code.min(categories as u32) as u8).collect();
                let ranges = (0..categories).map(|code| [code as f64; 2]).collect();
                Some((Self { has_blanks: codes.contains(&(categories as u8)), ranges }, codes))
            }
        }
    }

    /// The number of bins, the blanks' included.
    pub fn count(&self) -> usize {
        self.ranges.len() + usize::from(self.has_blanks)
    }

    /// Whether no bin mixes different values, so that every cut lies between bins.
    pub fn is_exact(&self) -> bool {
        self.ranges.iter().all(|[low, high]| low == high)
    }

    /// The lowest and highest value of each bin, the blanks' included.
    pub fn extremes(&self, is_numeric: bool) -> impl Iterator<Item = [Value; 2]> {
        let value = move |end: f64| if is_numeric { Value::Number(end) } else { Value::Category(end as u32) };
        self.ranges.iter().map(move |range| range.map(value)).chain(self.has_blanks.then_some([Value::Missing; 2]))
    }
}
