//! Making a node's children, and handing down to them whatever spares them work.

use std::mem::take;
use std::sync::PoisonError;

use xigua_core::Split;

use super::partition::Partition;
use super::routes::routes_of_list;
use super::{Child, Entry, Example, Histogram, Source, Sprout, lists};
use crate::bins::Prepared;
use crate::grow::Job;
use crate::parallel;

impl<E: Example> Sprout<E> {
    /// The children under `split`, in branch order. If it is a threshold in a list, `below` entries go left.
    pub fn divide(&mut self, job: &Job, split: &Split, below: Option<usize>) -> Vec<Child<E>> {
        let list = self.each_column().find(|(feature, _)| *feature == split.feature).and_then(|(_, list)| list);
        let routes = list.zip(below).map(|(list, below)| routes_of_list(split, list, below));
        let spent = take(self.spent.get_mut().unwrap_or_else(PoisonError::into_inner));
        let varying = self.each_column().zip(&self.columns).filter(|((_, list), _)| list.is_none_or(varies));
        let source =
            |(_, &(feature, source))| (feature, if spent.contains(&feature) { Source::Unsorted } else { source });
        let mut inherited = Vec::with_capacity(self.columns.len());
        inherited.extend(varying.map(source));

        let mut partition = Partition::new(job, split, take(&mut self.examples), routes);
        let mut children = parallel::map(self.rows, partition.branches.iter_mut(), |examples| {
            Child::new(job, take(examples), self.targets.summary.classes(), self.depth + 1, inherited.iter().copied())
        });
        if !self.lists.is_empty() {
            self.hand_down_lists(&partition, &mut children);
        }
        if !self.histograms.is_empty() && !partition.has_spread() {
            self.hand_down_histograms(job.table, &mut children);
        }
        children.iter_mut().for_each(|child| child.drop_absent_classes(self.targets.summary.classes()));
        children
    }

    fn hand_down_lists(&self, partition: &Partition<E>, children: &mut [Child<E>]) {
        let lists = self.each_column().filter_map(|(_, list)| list).filter(|list| varies(list));
        // A pass for each child has no branches to mispredict, which outweighs a few passes more.
        if children.iter_mut().filter_map(Child::sprout).count() <= 3 {
            for (branch, child) in children.iter_mut().enumerate() {
                let Some(child) = child.sprout() else { continue };
                let positions = partition.positions_in(branch);
                parallel::for_each(self.lists.len(), lists.clone().zip(child.inherited_lists()), |(list, child)| {
                    lists::filter(list, &positions, child);
                });
            }
        } else {
            let scatter = partition.scatterer();
            let mut heirs: Vec<_> =
                children.iter_mut().map(|child| child.sprout().map(Self::inherited_lists)).collect();
            let mut next_lists = || -> Vec<_> {
                heirs.iter_mut().map(|lists| lists.as_mut().and_then(Iterator::next).unwrap_or_default()).collect()
            };
            let jobs = lists.map(|list| (list, next_lists()));
            parallel::for_each(self.lists.len(), jobs, |(list, mut children)| scatter(list, &mut children));
        }
    }

    /// The room for the lists that come from the parent.
    fn inherited_lists(&mut self) -> impl Iterator<Item = &mut [Entry]> {
        let sources = self.columns.iter().map(|&(_, source)| source).filter(|source| source.is_list());
        let lists = self.lists.chunks_mut(self.examples.len() + 1).zip(sources);
        lists.filter(|(_, source)| *source == Source::List).map(|(list, _)| list)
    }

    /// Gives the largest child this node's histograms less the other children's, if that is quicker than counting.
    fn hand_down_histograms(&mut self, table: &Prepared, children: &mut [Child<E>]) {
        let scale = self.scale;
        let can_inherit =
            |child: &Sprout<E>| !child.histograms.is_empty() && (E::IS_COUNTED || scale.suits(&child.targets));
        let heirs = children.iter_mut().enumerate().filter_map(|(branch, child)| Some((branch, child.sprout()?)));
        let Some((heir, largest)) = heirs.max_by_key(|(_, child)| child.examples.len()) else { return };
        let (rows, in_use) = (largest.examples.len(), largest.tiles_in_use(table));
        let is_leaf = |child: &&Child<E>| matches!(child, Child::Leaf { .. });
        if !can_inherit(largest)
            || children.iter().filter(is_leaf).map(|leaf| leaf.examples().len()).sum::<usize>() > rows
        {
            return;
        }

        let cells = (self.rows - rows) * self.columns.len();
        let tiles = self.histograms.iter_mut().zip(&table.tiles).enumerate().filter(|(tile, _)| in_use[*tile]);
        let shares = parallel::map(cells, tiles, |(index, (histogram, tile))| {
            let remove = |(branch, child): (usize, &Child<E>)| {
                if branch == heir { Histogram::default() } else { histogram.remove(tile, child.examples(), &scale) }
            };
            let mut shares: Vec<_> = children.iter().enumerate().map(remove).collect();
            shares[heir] = take(histogram);
            (index, shares)
        });
        for (tile, shares) in shares {
            for (child, histogram) in children.iter_mut().zip(shares) {
                if let Some(child) = child.sprout().filter(|child| can_inherit(child)) {
                    (child.histograms[tile], child.scale) = (histogram, scale);
                }
            }
        }
    }
}

fn varies(list: &[Entry]) -> bool {
    list.first().map(|entry| entry.rank()) != list.last().map(|entry| entry.rank())
}
