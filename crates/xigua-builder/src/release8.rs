//! The constants and small rules by which C4.5 release 8 differs from the textbook's C4.5.

/// Weights and scores closer than this are taken as equal.
pub const SLACK: f64 = 1e-6;

/// How far below the mean a column's gain may be and still compete.
pub const MEAN_GAIN_SLACK: f64 = 1e-3;

/// What a sum of fractional weights must exceed to count as reaching `weight`.
pub fn nearly(weight: f64) -> f64 {
    weight - SLACK * weight.min(1.0)
}

/// The least weight on each side of a threshold: a tenth of the mean class, up to 25, and never below `min_leaf`.
pub fn least_side(known_weight: f64, classes: usize, min_leaf: f64) -> f64 {
    (0.1 * known_weight / classes as f64).min(25.0).max(min_leaf)
}

/// What a numeric column pays for having had `cuts` thresholds to choose from.
pub fn charge(cuts: usize, weight: f64) -> f64 {
    (cuts as f64).log2() / weight
}

/// Whether a column has so many categories that its gain would distort the mean.
pub fn is_many_valued(categories: usize, training_weight: f64) -> bool {
    categories > 0 && categories as f64 >= 0.3 * training_weight - SLACK
}

/// The largest of the ascending `values` that is not above the middle of the gap between two of them.
pub fn snap(values: &[f64], low: f64, high: f64) -> f64 {
    // The nudge takes in a value exactly halfway, however the halves round.
    let middle = low / 2.0 + high / 2.0 + (1e-9 * high - 1e-9 * low);
    let taken = values.partition_point(|&value| value <= middle && value < high);
    values[..taken].last().map_or(low, |value| value.max(low))
}
