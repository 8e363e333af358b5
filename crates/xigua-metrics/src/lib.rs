//! Entropy, information gain, gain ratio, Gini and variance over plain slices.
//!
//! A node is the weight (or count) of each class, and a split is a list of nodes. Logarithms are to base 2.
//!
//! ```
//! // Quinlan's weather table, split by outlook: sunny, overcast, rain.
//! let outlook = [[2.0, 3.0], [4.0, 0.0], [3.0, 2.0]];
//! assert!((xigua_metrics::entropy(&[9.0, 5.0]) - 0.940286).abs() < 1e-6);
//! assert!((xigua_metrics::gain(&outlook) - 0.246750).abs() < 1e-6);
//! assert!((xigua_metrics::gain_ratio(&outlook) - 0.156428).abs() < 1e-6);
//! ```

mod measures;
pub mod purity;
mod real;

pub use measures::{entropy, gain, gain_ratio, gini, gini_index, split_information, variance};
