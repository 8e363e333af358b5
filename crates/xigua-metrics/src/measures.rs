//! The measures as the textbooks state them.

use crate::purity::{Entropy, Purity, Squares};

/// Ent(D): the entropy of a node with these class weights; 0 if it is empty.
pub fn entropy(weights: &[f64]) -> f64 {
    0.0 - terms_of_shares::<Entropy>(weights).unwrap_or(0.0)
}

/// Gini(D): the chance that two rows drawn from a node differ in class; 0 if it is empty.
pub fn gini(weights: &[f64]) -> f64 {
    1.0 - terms_of_shares::<Squares>(weights).unwrap_or(1.0)
}

/// The mean squared distance of `numbers` from their mean; 0 if there are none.
pub fn variance(numbers: &[f64]) -> f64 {
    let count = numbers.len().max(1) as f64;
    let mean = numbers.iter().sum::<f64>() / count;
    numbers.iter().fold(0.0, |sum, number| sum + Squares::term(number - mean)) / count
}

/// Gain(D, a): the entropy of a node less the weighted mean entropy of its branches.
pub fn gain(branches: &[impl AsRef<[f64]>]) -> f64 {
    let classes = branches.iter().map(|branch| branch.as_ref().len()).max().unwrap_or(0);
    let weight_of = |class| branches.iter().filter_map(|branch| branch.as_ref().get(class)).sum();
    entropy(&(0..classes).map(weight_of).collect::<Vec<f64>>()) - mean_over(branches, entropy)
}

/// IV(a): the entropy of the weights of a split's branches.
pub fn split_information(branch_weights: &[f64]) -> f64 {
    entropy(branch_weights)
}

/// Gain over split information; 0 if all the weight takes one branch.
pub fn gain_ratio(branches: &[impl AsRef<[f64]>]) -> f64 {
    let information = split_information(&weights_of(branches));
    if information > 0.0 { gain(branches) / information } else { 0.0 }
}

/// The weighted mean Gini impurity of a split's branches.
pub fn gini_index(branches: &[impl AsRef<[f64]>]) -> f64 {
    mean_over(branches, gini)
}

fn terms_of_shares<P: Purity>(weights: &[f64]) -> Option<f64> {
    let total: f64 = weights.iter().sum();
    (total > 0.0).then(|| weights.iter().map(|weight| P::term(weight / total)).sum())
}

fn weights_of(branches: &[impl AsRef<[f64]>]) -> Vec<f64> {
    branches.iter().map(|branch| branch.as_ref().iter().sum()).collect()
}

fn mean_over(branches: &[impl AsRef<[f64]>], impurity: fn(&[f64]) -> f64) -> f64 {
    let weights = weights_of(branches);
    let total: f64 = weights.iter().sum();
    let weighted: f64 = branches.iter().zip(&weights).map(|(branch, weight)| weight * impurity(branch.as_ref())).sum();
    if total > 0.0 { weighted / total } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(got: f64, want: f64) {
        assert!((got - want).abs() < 1e-6, "got {got}, want {want}");
    }

    #[test]
    fn watermelon_colour_and_texture() {
        assert_near(entropy(&[8.0, 9.0]), 0.997503);
        assert_near(gain(&[[3.0, 3.0], [4.0, 2.0], [1.0, 4.0]]), 0.108125);
        assert_near(split_information(&[6.0, 6.0, 5.0]), 1.579863);
        assert_near(gain(&[[7.0, 2.0], [1.0, 4.0], [0.0, 3.0]]), 0.380592);
        assert_near(split_information(&[1.0; 17]), 4.087463);
    }

    #[test]
    fn loans_by_house() {
        let house = [[6.0, 0.0], [3.0, 6.0]];
        assert_near(gain(&house), 0.419973);
        assert_near(gain_ratio(&house), 0.432538);
        assert_near(gini_index(&house), 0.266667);
    }

    #[test]
    fn variance_keeps_its_digits_far_from_zero() {
        assert_eq!(variance(&[1e9, 1e9 + 1.0]), 0.25);
    }

    #[test]
    fn empty_and_pure_nodes_have_no_impurity() {
        for node in [&[][..], &[0.0, 0.0], &[0.0, 7.0]] {
            assert_eq!([entropy(node), gini(node), gain_ratio(&[node])].map(f64::to_bits), [0; 3]);
        }
    }

    #[test]
    fn parts_add_up_to_the_purity() {
        fn check<P: Purity>() {
            let (left, right) = ([3.0, 0.0, 2.5], [1.0, 4.0, 7.0]);
            let side = |amounts: [f64; 3]| (amounts.map(P::term).iter().sum(), amounts.iter().sum());
            let parts = (0..3).map(|class| P::part((left[class], 5.5), (right[class], 12.0)));
            assert_near(parts.sum(), P::of_both(side(left), side(right)));
        }
        check::<Entropy>();
        check::<Squares>();
    }
}
