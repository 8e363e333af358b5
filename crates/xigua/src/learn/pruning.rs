//! Taking a grown tree through the pruners that its plan names.

use xigua_core::working::PathStep;
use xigua_core::{Row, Summary, Tree};
use xigua_prune::Pruner;

use super::trainer::Sample;
use super::{Stump, Trainer, alpha};
use crate::learner::Plan;
use crate::{Error, Pruning};

/// A tree on its way through pruning.
pub(super) struct Pruned {
    pub pruner: Pruner,
    pub path: Vec<PathStep>,
    pub alpha: Option<f64>,
    /// The first step after which only the root was left.
    pub stump: Option<Stump>,
}

impl Pruned {
    pub fn new(grown: Tree, noting: bool, stump: Option<Stump>) -> Self {
        let pruner = if noting { Pruner::new(grown).noting() } else { Pruner::new(grown) };
        Self { pruner, path: Vec::new(), alpha: None, stump }
    }

    /// Collapses, prunes and limits a tree that was grown on `rows`.
    pub fn by(
        mut self,
        trainer: &Trainer,
        plan: &Plan,
        rows: &[Row],
        validation: Option<Sample>,
    ) -> Result<Self, Error> {
        if plan.collapses() {
            self.pruner = self.pruner.collapse();
            self.blame(Stump::Collapsed);
        }
        let pruning = plan.pruning.unwrap_or(Pruning::None);
        self.pruner = match (pruning, validation) {
            (Pruning::Pre, Some(Sample { data, rows })) => self.pruner.pre(data, rows)?,
            (Pruning::ReducedError, Some(Sample { data, rows })) => self.pruner.reduced_error(data, rows, plan.ties)?,
            (Pruning::ErrorBased, _) => self.pruner.error_based(trainer.data, rows, plan.confidence)?,
            (Pruning::CostComplexity, _) => {
                let choice = alpha::choose(trainer, plan, &self.pruner.tree, rows)?;
                (self.path, self.alpha) = (choice.path, Some(choice.alpha));
                self.pruner.cost_complexity(&choice.links, choice.alpha)
            }
            _ => self.pruner,
        };
        self.blame(Stump::Pruned(pruning));
        if let Some(limit) = plan.learner.max_leaves {
            // Impurity only decides between trees with equal errors.
            let cost = |node: &Summary| mean_error(node) + 1e-9 * plan.growth.criterion.impurity(node);
            self.pruner = self.pruner.max_leaves(limit, cost);
            self.blame(Stump::MaxLeaves);
        }
        Ok(self)
    }

    /// Notes `step` as the cause if only the root is left, and no earlier step was.
    pub fn blame(&mut self, step: Stump) {
        self.stump = self.stump.or((self.pruner.tree.nodes().len() == 1).then_some(step));
    }
}

/// The share of a node's weight that it gets wrong, or its variance.
pub(super) fn mean_error(node: &Summary) -> f64 {
    node.errors() / node.weight
}
