//! Why a tree is a single leaf.

use std::fmt;

use xigua_core::working::Stop;

use crate::Pruning;

/// Why a tree is a single leaf. Its `Display` is a sentence that also says what would change that.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stump {
    /// The root was never split.
    NotGrown(Stop),
    /// `j48` dropped splits that saved no training error.
    Collapsed,
    /// Pruning took every split.
    Pruned(Pruning),
    /// `auto` found no tree that did better than a leaf.
    NoBetterTree,
    /// The limit on leaves allows no useful split.
    MaxLeaves,
}

impl Stump {
    pub(super) fn not_grown(stop: Option<Stop>) -> Self {
        Self::NotGrown(stop.unwrap_or(Stop::NoSplit))
    }

    fn reason_and_remedy(self) -> (&'static str, &'static str) {
        match self {
            Self::NotGrown(Stop::Empty | Stop::Pure) => {
                ("all rows have the same target", "check that --target names the right column")
            }
            Self::NotGrown(Stop::Slivers) => ("the rows of other classes weigh next to nothing", "check the weights"),
            Self::NotGrown(Stop::MaxDepth) => ("the depth is limited to 0", "raise --max-depth"),
            Self::NotGrown(Stop::MinLeaf) => ("no split leaves enough rows in two branches", "lower --min-leaf"),
            Self::NotGrown(Stop::NoSplit) => {
                ("no feature has two different values", "name columns that vary with --features")
            }
            Self::NotGrown(Stop::NoGain) => (
                "no single feature gains enough to pass C4.5's corrections",
                "--algorithm id3, or cart with --prune none, splits regardless",
            ),
            Self::Collapsed => (
                "no split got more training rows right than the commonest class does",
                "try --class-weight balanced if a class is rare, or --algorithm cart --prune none",
            ),
            Self::Pruned(Pruning::Pre) => (
                "the best split of the root did not help the validation rows",
                "--prune reduced-error looks further down, and --prune none keeps the grown tree",
            ),
            Self::Pruned(Pruning::ErrorBased) => (
                "error-based pruning expects no more errors of a leaf than of the grown tree",
                "raise --confidence (up to 0.5), or use --prune none",
            ),
            Self::Pruned(Pruning::CostComplexity) => {
                ("no split is worth its price at this alpha", "give a smaller --alpha, or use --prune none")
            }
            Self::Pruned(_) => ("the grown tree did not beat a leaf on the validation rows", "--prune none keeps it"),
            Self::NoBetterTree => (
                "no tree that auto tried promised to do better on new rows",
                "try --class-weight balanced if a class is rare, or --algorithm cart --prune none",
            ),
            Self::MaxLeaves => {
                ("no useful tree fits the limit on leaves", "raise --max-leaves, or use --splits binary")
            }
        }
    }
}

impl fmt::Display for Stump {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (reason, remedy) = self.reason_and_remedy();
        write!(out, "the tree is a single leaf because {reason}; {remedy}")
    }
}
