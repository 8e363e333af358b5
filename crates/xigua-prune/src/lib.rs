//! Pruning for decision trees, however they were grown.
//!
//! A [`Pruner`] takes a [`Tree`](xigua_core::Tree), and each of its methods is one kind of pruning. "Errors"
//! are measured by its [`Loss`](xigua_core::Loss).
//!
//! | Method | Judges a subtree by | Needs |
//! |---|---|---|
//! | [`collapse`](Pruner::collapse) | its training errors | |
//! | [`pre`](Pruner::pre), [`reduced_error`](Pruner::reduced_error) | its errors on other rows | validation rows |
//! | [`error_based`](Pruner::error_based) | a pessimistic estimate of its errors | the training rows |
//! | [`cost_complexity`](Pruner::cost_complexity) | the impurity that it removes for each leaf | [`WeakestLinks`] |
//! | [`max_leaves`](Pruner::max_leaves) | its part in the best tree of a given size | |
//! | [`merge_leaves`](Pruner::merge_leaves) | whether its leaves say the same | |
//!
//! ```
//! use xigua_core::{Blanks, Node, Rule, Split, Summary, Tree};
//! use xigua_prune::Pruner;
//!
//! let node = |yes, no, split| Node { summary: Summary::of_classes([(0, yes), (1, no)]), split };
//! let split = Split { feature: 0, rule: Rule::Threshold(0.5), blanks: Blanks::Spread };
//! let tree = Tree::from_preorder(vec![node(8.0, 2.0, Some(split)), node(5.0, 0.0, None), node(3.0, 2.0, None)])?;
//!
//! // Both leaves say yes, so the split saves no error.
//! assert_eq!(Pruner::new(tree).collapse().tree.leaves(), 1);
//! # Ok::<(), xigua_core::Error>(())
//! ```

mod collapse;
mod cost_complexity;
mod error;
mod error_based;
mod held_out;
mod max_leaves;
mod merge;
mod pruner;
mod validation;

pub use cost_complexity::WeakestLinks;
pub use error::Error;
pub use error_based::Confidence;
pub use pruner::Pruner;
pub use validation::Ties;
