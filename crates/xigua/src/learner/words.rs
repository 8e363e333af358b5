//! A learner in words, and as flags.

use xigua_builder::{Criterion, Missing, Settings, Splits};

use super::{ClassWeights, Learner, Plan, Pruning};

impl Learner {
    /// The settings that were given, as the words of a command line. A criterion of one's own is named `custom`.
    ///
    /// ```
    /// let learner = xigua::Learner { max_leaves: Some(8), ..xigua::Learner::new(xigua::Algorithm::Cart) };
    /// assert_eq!(learner.flags(), ["--algorithm", "cart", "--max-leaves", "8"]);
    /// ```
    pub fn flags(&self) -> Vec<String> {
        fn word(value: Option<impl ToString>) -> Option<String> {
            value.map(|value| value.to_string())
        }
        let flags = [
            ("--algorithm", word(self.algorithm)),
            ("--criterion", word(self.criterion.map(criterion))),
            ("--splits", word(self.splits.map(splits))),
            ("--missing", word(self.missing.map(missing))),
            ("--prune", word(self.pruning)),
            ("--min-leaf", word(self.min_leaf)),
            ("--max-depth", word(self.max_depth)),
            ("--max-leaves", word(self.max_leaves)),
            ("--confidence", word(self.confidence)),
            ("--alpha", word(self.alpha)),
            ("--holdout", word(self.holdout)),
            ("--class-weight", self.class_weights.as_ref().map(class_weights)),
            ("--seed", word((self.seed != 0).then_some(self.seed))),
        ];
        let given = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
        given.chain(self.prune_ties.then(|| "--prune-ties".to_owned())).collect()
    }
}

impl Plan<'_> {
    /// Such as `cart, multiway splits, no pruning`: the algorithm, how its growth differs, and the pruning.
    pub fn name(&self) -> String {
        let own = growth_phrases(&self.algorithm.growth(self.task));
        let changed = growth_phrases(&self.growth).into_iter().filter(|phrase| !own.contains(phrase));
        let phrases = [self.algorithm.to_string()].into_iter().chain(changed);
        let limit = self.learner.max_leaves.map(|most| format!("at most {most} leaves"));
        let pruning = self.pruning.filter(|&pruning| pruning != Pruning::None || limit.is_none());
        phrases.chain(pruning.map(|pruning| pruning.phrase())).chain(limit).collect::<Vec<_>>().join(", ")
    }

    /// All that `auto` chose, with `last` for its last step.
    pub fn choices(&self, last: String) -> String {
        let min_leaf = self.growth.min_leaf.map(|weight| format!("min-leaf {weight}"));
        let pruning = self.pruning.filter(|&pruning| pruning != Pruning::None).map(|pruning| pruning.phrase());
        let phrases = growth_phrases(&self.growth).into_iter().chain(min_leaf).chain(pruning).chain([last]);
        format!("{}: {}", self.algorithm, phrases.collect::<Vec<_>>().join(", "))
    }
}

/// The criterion, the shape of splits and the way with blanks.
fn growth_phrases(growth: &Settings) -> [String; 3] {
    let corrected = if matches!(growth.criterion, Criterion::CorrectedGainRatio) { "corrected " } else { "" };
    [
        format!("{corrected}{} criterion", criterion(growth.criterion)),
        format!("{} splits", splits(growth.splits)),
        format!("{} blanks", missing(growth.missing)),
    ]
}

fn criterion(criterion: Criterion) -> &'static str {
    match criterion {
        Criterion::Gain => "gain",
        Criterion::GainRatio | Criterion::CorrectedGainRatio => "gain-ratio",
        Criterion::Gini => "gini",
        Criterion::Variance => "variance",
        Criterion::Custom(_) => "custom",
    }
}

fn splits(splits: Splits) -> &'static str {
    match splits {
        Splits::Multiway => "multiway",
        Splits::Binary => "binary",
    }
}

fn missing(missing: Missing) -> &'static str {
    match missing {
        Missing::Spread => "spread",
        Missing::BestBranch => "best-branch",
    }
}

fn class_weights(weights: &ClassWeights) -> String {
    match weights {
        ClassWeights::Balanced => "balanced".into(),
        ClassWeights::Given(given) => {
            given.iter().map(|(class, factor)| format!("{class}={factor}")).collect::<Vec<_>>().join(",")
        }
    }
}
