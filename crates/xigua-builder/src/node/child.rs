//! A node as it comes from its parent: already known to be a leaf, or still to be searched.

use xigua_core::Summary;
use xigua_core::working::Stop;

use super::{Example, Source, Sprout, Targets};
use crate::grow::Job;

pub enum Child<E: Example> {
    Leaf { summary: Summary, examples: Vec<E>, stop: Stop },
    Sprout(Sprout<E>),
}

impl<E: Example> Child<E> {
    /// A node of `examples`, whose slots stand for `classes`.
    pub fn new(
        job: &Job,
        examples: Vec<E>,
        classes: &[(u32, f64)],
        depth: usize,
        inherited: impl Iterator<Item = (u32, Source)>,
    ) -> Self {
        let targets = E::targets(&examples, classes);
        match job.stop(&targets, examples.len(), depth) {
            Some(Stop::Empty) => Self::Leaf { summary: E::targets(&[], &[]).summary, examples, stop: Stop::Empty },
            Some(stop) => Self::Leaf { summary: targets.summary, examples, stop },
            None => Self::Sprout(Sprout::new(job, examples, targets, depth, inherited)),
        }
    }

    pub fn summary(&self) -> &Summary {
        match self {
            Self::Leaf { summary, .. } | Self::Sprout(Sprout { targets: Targets { summary, .. }, .. }) => summary,
        }
    }

    pub fn examples(&self) -> &[E] {
        match self {
            Self::Leaf { examples, .. } | Self::Sprout(Sprout { examples, .. }) => examples,
        }
    }

    pub(super) fn sprout(&mut self) -> Option<&mut Sprout<E>> {
        if let Self::Sprout(sprout) = self { Some(sprout) } else { None }
    }

    /// Renumbers the slots, which stood for `classes`, so that classes that are gone cost nothing.
    pub fn drop_absent_classes(&mut self, classes: &[(u32, f64)]) {
        let Some(sprout) = self.sprout().filter(|sprout| sprout.slots() < classes.len()) else { return };
        let old_slot = |&(class, _): &(u32, f64)| classes.partition_point(|&(other, _)| other < class);
        let kept: Vec<usize> = sprout.targets.summary.classes().iter().map(old_slot).collect();
        let mut new_slots = vec![0; classes.len()];
        kept.iter().zip(0..).for_each(|(&old, new)| new_slots[old] = new);
        sprout.examples.iter_mut().for_each(|example| *example = example.with_slot(new_slots[example.slot()]));
        sprout.histograms.iter_mut().for_each(|histogram| histogram.keep_slots(&kept));
    }
}
