//! Isotonic regression over a partial order, by generalised pooling of adjacent violators (Burdakov and others 2006).
//!
//! Points are taken in an order that the partial one allows, the lowest value first. Each joins the highest pool below
//! it for as long as that pool's mean is above its own. A finished pool's mean can only fall, so what was in order
//! stays so. The result is always in order, and its squared error is near the least.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

/// `points` are values with their weights. In the result, the first of each of `pairs` is at most the second. The
/// pairs must form no cycle.
pub(super) fn isotonic(mut points: Vec<(f64, f64)>, pairs: &[(usize, usize)]) -> Vec<f64> {
    let count = points.len();
    let (mut above, mut waiting) = (vec![Vec::new(); count], vec![0; count]);
    for &(low, high) in pairs {
        above[low].push(high);
        waiting[high] += 1;
    }
    let mut ready: BinaryHeap<_> =
        (0..count).filter(|&point| waiting[point] == 0).map(|point| Reverse((key(points[point].0), point))).collect();
    // By pool, the points below it, each under a mean that its own pool has had.
    let mut below: Vec<BinaryHeap<(i64, usize)>> = vec![BinaryHeap::new(); count];
    let mut joined: Vec<usize> = (0..count).collect();
    while let Some(Reverse((_, own))) = ready.pop() {
        let mut lower = take(&mut below[own]);
        while let Some((noted, point)) = lower.peek().copied().filter(|&(noted, _)| noted > key(points[own].0)) {
            lower.pop();
            let pool = pool_of(&mut joined, point);
            let ((mean, weight), (own_mean, own_weight)) = (points[pool], points[own]);
            if pool != own && key(mean) < noted {
                lower.push((key(mean), pool));
            } else if pool != own {
                let pooled = own_mean + (mean - own_mean) * (weight / (weight + own_weight));
                (points[own], joined[pool]) = ((pooled.min(mean), weight + own_weight), own);
                lower.append(&mut below[pool]);
            }
        }
        below[own] = lower;
        for &next in &above[own] {
            below[next].push((key(points[own].0), own));
            waiting[next] -= 1;
            ready.extend((waiting[next] == 0).then(|| Reverse((key(points[next].0), next))));
        }
    }
    (0..count).map(|point| points[pool_of(&mut joined, point)].0).collect()
}

/// Follows `joined` to its end, and halves the way for the next time.
fn pool_of(joined: &mut [usize], mut point: usize) -> usize {
    while joined[point] != point {
        joined[point] = joined[joined[point]];
        point = joined[point];
    }
    point
}

/// An integer that sorts as the number does.
fn key(number: f64) -> i64 {
    let size = number.abs().to_bits() as i64;
    if number < 0.0 { -size } else { size }
}

#[cfg(test)]
mod tests {
    use super::isotonic;

    #[test]
    fn a_chain_gets_the_weighted_means_of_its_violators() {
        let points = vec![(1.0, 1.0), (6.0, 1.0), (2.0, 3.0), (7.0, 1.0)];
        assert_eq!(isotonic(points, &[(0, 1), (1, 2), (2, 3)]), [1.0, 3.0, 3.0, 7.0]);
    }

    #[test]
    fn any_partial_order_is_met_and_the_mean_is_kept() {
        for seed in 0..300 {
            let mut random = fastrand::Rng::with_seed(seed);
            let points = Vec::from_iter((0..30).map(|_| (f64::from(random.i32(-5..5)), 0.1 + random.f64())));
            let pairs = (0..seed / 2).map(|_| (random.usize(..30), random.usize(..30)));
            let pairs = Vec::from_iter(pairs.filter(|(low, high)| low < high));
            let fitted = isotonic(points.clone(), &pairs);
            assert!(pairs.iter().all(|&(low, high)| fitted[low] <= fitted[high]), "seed {seed}");
            let moved: f64 = points.iter().zip(fitted).map(|((value, weight), new)| weight * (new - value)).sum();
            assert!(moved.abs() < 1e-9, "seed {seed}");
        }
    }
}
