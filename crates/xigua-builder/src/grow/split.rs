//! Turning a candidate into the tree's [`Split`]: a threshold that reads well, and a branch for missing values.
//!
//! Any threshold in the gap between two neighbouring values divides the node's rows alike, so the score stays the same.

use xigua_core::{Blanks, Rule, Split};

use crate::rows::{Sample, TrainingInput};
use crate::search::{CandidateRule, Endpoint};
use crate::settings::Missing;

/// The split of a node of `samples`. [`default_to_heaviest`] must follow, once the branches' weights are known.
pub fn to_split(input: &TrainingInput, samples: &[impl Sample], feature: usize, rule: &CandidateRule) -> Split {
    let (rule, missing_branch) = match rule {
        CandidateRule::Final { rule, missing_branch } => (rule.clone(), missing_branch),
        CandidateRule::Gap { ends, missing_branch, .. } => {
            let [low, high] = ends.map(|end| match end {
                Endpoint::Value(number) => number,
                Endpoint::Row(position) => input.number(feature, samples[position].index()),
            });
            let rule = if high.is_nan() {
                Rule::Presence
            } else if input.policy.corrections.observed_thresholds && low.is_finite() {
                Rule::Threshold(observed_threshold(input.distinct_values(feature), low, high))
            } else {
                Rule::Threshold(midpoint(low, high))
            };
            (rule, missing_branch)
        }
    };
    let blanks = match input.policy.settings.missing {
        Missing::Spread => Blanks::Spread,
        Missing::BestBranch => missing_branch.map_or(Blanks::Heaviest(0), Blanks::Learned),
    };
    Split { feature, rule, blanks }
}

/// If no missing value came to the node in training, later ones take the first of its heaviest branches.
pub fn default_to_heaviest(split: &mut Split, weights: impl Iterator<Item = f64> + Clone) {
    if let Blanks::Heaviest(branch) = &mut split.blanks {
        *branch = xigua_core::heaviest_class((0..).zip(weights.clone()), weights.sum()).0;
    }
}

/// The largest of the ascending `values` that is not above the middle of the gap between two of them.
fn observed_threshold(values: &[f64], low: f64, high: f64) -> f64 {
    // The nudge takes in a value exactly halfway, however the halves round.
    let middle = low / 2.0 + high / 2.0 + (1e-9 * high - 1e-9 * low);
    let taken = values.partition_point(|&value| value <= middle && value < high);
    values[..taken].last().map_or(low, |value| value.max(low))
}

/// A number halfway between two values, at least `low` and below `high`, without the noise of binary fractions.
fn midpoint(low: f64, high: f64) -> f64 {
    // Halves cannot overflow. Beside an infinity, any finite number in the gap will do.
    let middle = match (low.is_finite(), high.is_finite()) {
        (true, true) => low / 2.0 + high / 2.0,
        (true, false) => return low,
        (false, true) => (high - high.abs().max(1.0)).max(f64::MIN),
        (false, false) => 0.0,
    };
    let tidy = round_like(middle, low.abs().max(high.abs()));
    [tidy, middle].into_iter().find(|threshold| (low..high).contains(threshold)).unwrap_or(low) + 0.0
}

/// Rounds `number` where `size` has its fifteenth digit, the last that a decimal keeps in an `f64`.
fn round_like(number: f64, size: f64) -> f64 {
    const EXACT_POWERS: [f64; 23] = [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22,
    ];
    if (1e-8..1e15).contains(&size) {
        let power = EXACT_POWERS[EXACT_POWERS.partition_point(|power| power * size < 1e15).max(1) - 1];
        return (number * power).round() / power;
    }
    let digits = (14.0 - (size / number.abs()).log10().floor()).clamp(0.0, 14.0) as usize;
    format!("{number:.digits$e}").parse().unwrap_or(number)
}

#[cfg(test)]
mod tests {
    use super::midpoint;

    #[test]
    fn midpoints_read_well() {
        for (low, high, want) in
            [(0.36, 0.403, 0.3815), (-1.001, 1.003, 0.001), (1e-300, 2e-300, 1.5e-300), (0.1, 0.2, 0.15)]
        {
            assert_eq!(midpoint(low, high), want);
        }
        assert_eq!(midpoint(1_700_000_000_001.0, 1_700_000_000_002.0), 1_700_000_000_001.5);
        assert_eq!(midpoint(1.6e308, 1.7e308), 1.65e308);
    }

    #[test]
    fn any_two_values_are_separated() {
        let ends = [f64::NEG_INFINITY, f64::MIN, -1.0, 0.0, 5e-324, 1e-300, 0.3, 1e15, f64::MAX, f64::INFINITY];
        let values: Vec<f64> = ends.iter().flat_map(|end| [end.next_down(), *end, end.next_up()]).collect();
        for &low in &values {
            for &high in values.iter().filter(|&&high| high > low) {
                assert!((low..high).contains(&midpoint(low, high)), "{low:e} {high:e}");
            }
        }
    }
}
