//! The algorithms and the kinds of pruning, by name.

use std::fmt;

use xigua_builder::Settings;
use xigua_core::Task;

/// A preset of a [`Learner`](crate::Learner)'s settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Algorithm {
    /// Gain, a branch for each category, no pruning.
    Id3,
    /// The textbooks' C4.5: gain ratio and error-based pruning.
    C45,
    /// C4.5 release 8, as Weka's J48 has it. The default for classes.
    J48,
    /// Gini or variance, two branches, cost-complexity pruning. The default for numbers.
    Cart,
    /// Whatever does best in cross-validation on the training rows; of equally good trees, the smaller.
    Auto,
}

impl Algorithm {
    /// All of them.
    pub const ALL: [Self; 5] = [Self::Id3, Self::C45, Self::J48, Self::Cart, Self::Auto];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Id3 => "id3",
            Self::C45 => "c45",
            Self::J48 => "j48",
            Self::Cart => "cart",
            Self::Auto => "auto",
        }
    }

    /// The algorithm that is used when none is named.
    pub fn default_for(task: Task) -> Self {
        match task {
            Task::Classification => Self::J48,
            Task::Regression => Self::Cart,
        }
    }

    /// Its own pruning; none for `auto`, which chooses.
    pub fn pruning(self) -> Option<Pruning> {
        match self {
            Self::Id3 => Some(Pruning::None),
            Self::C45 | Self::J48 => Some(Pruning::ErrorBased),
            Self::Cart => Some(Pruning::CostComplexity),
            Self::Auto => None,
        }
    }

    /// How it grows a tree; for `auto`, where the search starts.
    pub(crate) fn growth(self, task: Task) -> Settings {
        match (self, task) {
            (Self::Id3, _) => Settings::ID3,
            (Self::C45, _) => Settings::C45,
            (Self::J48, _) | (Self::Auto, Task::Classification) => Settings::J48,
            (Self::Cart, Task::Classification) => Settings::CART,
            (Self::Cart | Self::Auto, Task::Regression) => Settings::CART_REGRESSION,
        }
    }
}

/// How a grown tree is cut back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pruning {
    /// Not at all.
    None,
    /// From the root down: a split must help the validation rows at once.
    Pre,
    /// From the leaves up: a subtree goes if a leaf suits the validation rows better.
    ReducedError,
    /// By C4.5's pessimistic estimate of errors, with subtree raising.
    ErrorBased,
    /// By a price for each leaf, alpha.
    CostComplexity,
}

impl Pruning {
    /// All of them.
    pub const ALL: [Self; 5] = [Self::None, Self::Pre, Self::ReducedError, Self::ErrorBased, Self::CostComplexity];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Pre => "pre",
            Self::ReducedError => "reduced-error",
            Self::ErrorBased => "error-based",
            Self::CostComplexity => "cost-complexity",
        }
    }

    /// The name in a sentence, such as `no pruning`.
    pub fn phrase(self) -> String {
        match self {
            Self::None => "no pruning".into(),
            Self::Pre => "pre-pruning".into(),
            _ => format!("{self} pruning"),
        }
    }

    pub(crate) fn needs_validation(self) -> bool {
        matches!(self, Self::Pre | Self::ReducedError)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

impl fmt::Display for Pruning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}
