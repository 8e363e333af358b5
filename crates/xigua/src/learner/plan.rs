//! Checking a learner's settings, and filling in those of its algorithm.

use xigua_builder::{Criterion, Settings};
use xigua_core::Task;
use xigua_prune::{Confidence, Ties};

use super::{Algorithm, ClassWeights, Learner, Pruning};
use crate::Error;

/// The share of the rows that is set aside if the pruning needs validation rows and none are given.
const HOLDOUT: f64 = 1.0 / 3.0;

/// A learner that is known to suit its task, with nothing left open but what the data decide.
#[derive(Debug, Clone)]
pub(crate) struct Plan<'a> {
    pub learner: &'a Learner,
    pub task: Task,
    pub algorithm: Algorithm,
    pub growth: Settings,
    /// None for `auto`, until it has chosen.
    pub pruning: Option<Pruning>,
    pub confidence: Confidence,
    pub ties: Ties,
    /// The share to set aside unless validation rows are given.
    pub holdout: Option<f64>,
}

impl Learner {
    /// Checks all that can be checked without the data. [`fit`](Self::fit) does this too.
    pub fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        match (self.algorithm, self.pruning) {
            (Some(Algorithm::Auto), Some(_)) => Err(Error::ChosenByAuto("--prune")),
            (_, Some(pruning)) => self.check_tuning(Some(pruning)),
            (Some(algorithm), None) => self.check_tuning(algorithm.pruning()),
            (None, None) => Ok(()),
        }
    }

    pub(crate) fn plan(&self, task: Task) -> Result<Plan<'_>, Error> {
        self.check()?;
        let algorithm = self.algorithm.unwrap_or(Algorithm::default_for(task));
        let pruning = self.pruning.or(algorithm.pruning());
        self.check_tuning(pruning)?;
        let plan = Plan {
            learner: self,
            task,
            algorithm,
            growth: self.overriding(algorithm.growth(task)),
            pruning,
            confidence: self.confidence.map(Confidence::new).transpose()?.unwrap_or_default(),
            ties: if self.prune_ties { Ties::Cut } else { Ties::Keep },
            holdout: self.holdout.or(pruning.is_some_and(Pruning::needs_validation).then_some(HOLDOUT)),
        };
        plan.check_task()?;
        Ok(plan)
    }

    /// `preset` with the settings that this learner gives.
    pub(crate) fn overriding(&self, preset: Settings) -> Settings {
        let criterion = match (self.criterion, preset.criterion) {
            (None, own) | (Some(Criterion::GainRatio), own @ Criterion::CorrectedGainRatio) => own,
            (Some(given), _) => given,
        };
        Settings {
            criterion,
            splits: self.splits.unwrap_or(preset.splits),
            missing: self.missing.unwrap_or(preset.missing),
            min_leaf: self.min_leaf.or(preset.min_leaf),
            max_depth: self.max_depth.or(preset.max_depth),
        }
    }

    fn check_ranges(&self) -> Result<(), Error> {
        let check = |setting, value: Option<f64>, range, holds: fn(f64) -> bool| match value {
            Some(value) if !(value.is_finite() && holds(value)) => Err(Error::OutOfRange { setting, range, value }),
            _ => Ok(()),
        };
        check("--min-leaf", self.min_leaf, "above 0", |weight| weight > 0.0)?;
        check("--max-leaves", self.max_leaves.map(|leaves| leaves as f64), "1 or more", |leaves| leaves >= 1.0)?;
        check("--confidence", self.confidence, "above 0 and at most 0.5", |level| Confidence::new(level).is_ok())?;
        check("--alpha", self.alpha, "0 or more", |alpha| alpha >= 0.0)?;
        check("--holdout", self.holdout, "a share between 0 and 1", |share| share > 0.0 && share < 1.0)?;
        if let Some(ClassWeights::Given(given)) = &self.class_weights {
            for &(_, factor) in given {
                check("each --class-weight", Some(factor), "0 or more", |factor| factor >= 0.0)?;
            }
        }
        Ok(())
    }

    /// Checks that each setting that tunes a kind of pruning has that pruning.
    fn check_tuning(&self, pruning: Option<Pruning>) -> Result<(), Error> {
        // Pre-pruning cuts at a tie anyway.
        let ties = self.prune_ties && pruning != Some(Pruning::Pre);
        let settings = [
            ("--alpha", self.alpha.is_some(), Pruning::CostComplexity),
            ("--confidence", self.confidence.is_some(), Pruning::ErrorBased),
            ("--prune-ties", ties, Pruning::ReducedError),
        ];
        match (settings.into_iter().find(|&(_, given, needed)| given && pruning != Some(needed)), pruning) {
            (None, _) => Ok(()),
            (Some((setting, ..)), None) => Err(Error::ChosenByAuto(setting)),
            (Some((setting, _, needed)), Some(found)) => Err(Error::WrongPruning { setting, needed, found }),
        }
    }
}

impl Plan<'_> {
    /// Whether subtrees that save no training error are dropped, whatever the pruning.
    pub fn collapses(&self) -> bool {
        matches!(self.algorithm, Algorithm::J48 | Algorithm::Auto) && self.task == Task::Classification
    }

    fn check_task(&self) -> Result<(), Error> {
        let by_variance = matches!(self.growth.criterion, Criterion::Variance);
        if self.task == Task::Classification {
            return if by_variance { Err(Error::NeedsNumbers) } else { Ok(()) };
        }
        let error_based = self.pruning == Some(Pruning::ErrorBased);
        if !by_variance && self.learner.criterion.is_some() {
            Err(Error::NeedsClasses("any --criterion but variance"))
        } else if !by_variance || (error_based && self.learner.pruning.is_none()) {
            Err(Error::AlgorithmNeedsClasses(self.algorithm))
        } else if error_based {
            Err(Error::NeedsClasses("--prune error-based"))
        } else if self.learner.class_weights.is_some() {
            Err(Error::NeedsClasses("--class-weight"))
        } else {
            Ok(())
        }
    }
}
