//! Turning what the search found into a split that a person can read.

use xigua_core::{Blanks, Rule, Split, Value};

use super::Job;
use crate::node::Example;
use crate::search::{End, Shape};
use crate::{Missing, release8};

/// A multiway split of a column with more categories has no empty branches. They would answer as the node itself
/// does, and could outnumber the rest of the tree a thousand to one.
const MOST_WITH_EMPTY_BRANCHES: usize = 256;

/// The split of `feature` that has this shape. If no blank has shown where blanks belong, [`send_blanks`] must follow.
pub fn split_of<E: Example>(job: &Job, feature: usize, shape: &Shape, examples: &[E]) -> Split {
    let column = &job.table.features[feature];
    let (rule, blanks) = match shape {
        Shape::Ready { rule, blanks } => (rule.clone(), *blanks),
        Shape::Gap { ends, blanks, .. } => {
            let [low, high] = ends.map(|end| match end {
                End::Number(number) => number,
                End::Row(row) => column.number(row as usize),
            });
            let rule = if high.is_nan() {
                Rule::Presence
            } else if job.is_release8() && low.is_finite() {
                Rule::Threshold(release8::snap(job.sorted_values(feature), low, high))
            } else {
                Rule::Threshold(midpoint(low, high))
            };
            (rule, *blanks)
        }
        Shape::Values { blanks } => {
            let mut codes: Vec<u32>;
            if column.categories <= MOST_WITH_EMPTY_BRANCHES {
                codes = (0..column.categories as u32).collect();
            } else {
                let code = |example: &E| {
                    if let Value::Category(code) = column.get(example.index()) { Some(code) } else { None }
                };
                codes = examples.iter().filter_map(code).collect();
                codes.sort_unstable();
                codes.dedup();
            }
            let branch = blanks.map(|category| codes.partition_point(|&code| code < category) as u32);
            (Rule::Values(codes.into()), branch)
        }
    };
    let blanks = match job.settings.missing {
        Missing::Spread => Blanks::Spread,
        Missing::BestBranch => blanks.map_or(Blanks::Heaviest(0), Blanks::Learned),
    };
    Split { feature, rule, blanks }
}

/// Sends blanks that training never met down the first of the heaviest branches.
pub fn send_blanks(split: &mut Split, weights: impl Iterator<Item = f64> + Clone) {
    if let Blanks::Heaviest(branch) = &mut split.blanks {
        *branch = xigua_core::heaviest_class((0..).zip(weights.clone()), weights.sum()).0;
    }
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
    fn any_two_values_are_parted() {
        let ends = [f64::NEG_INFINITY, f64::MIN, -1.0, 0.0, 5e-324, 1e-300, 0.3, 1e15, f64::MAX, f64::INFINITY];
        let values: Vec<f64> = ends.iter().flat_map(|end| [end.next_down(), *end, end.next_up()]).collect();
        for &low in &values {
            for &high in values.iter().filter(|&&high| high > low) {
                assert!((low..high).contains(&midpoint(low, high)), "{low:e} {high:e}");
            }
        }
    }
}
