//! Taking many rows down a tree at once, as far as each has one way to go.
//!
//! The time goes into waiting for memory. So the tree is packed small, and all rows of a block take one step before
//! any takes the next, which lets their cache misses overlap.

use rayon::prelude::*;

use crate::{Dataset, NodeId, Prediction, Route, Rule, Split, Test, Tree, Value, Values};

/// How many rows travel together.
pub(super) const BLOCK: usize = 1024;

/// In a table of branches: the node itself must be asked.
const ASK: u8 = u8::MAX;

/// A node, packed. Siblings are next to each other.
#[derive(Clone, Copy)]
struct Hop {
    /// NaN unless the node has one.
    threshold: f64,
    feature: u32,
    /// The position of the first child.
    children: u32,
}

/// A row's position in its block, and that of the hop that it is at.
type Traveller = (u32, u32);

pub(super) struct Express<'a> {
    tree: &'a Tree,
    data: &'a Dataset,
    /// Each feature's cells if it is numeric, and if it has few enough categories for a table; else none.
    columns: Vec<(&'a [f64], &'a [u32])>,
    hops: Vec<Hop>,
    /// By hop: its node, and its prediction if it is a leaf.
    nodes: Vec<(NodeId, Option<Prediction>)>,
    /// By hop, where its table starts and then where the last ends. It has the branch of a blank and of each category.
    starts: Vec<usize>,
    tables: Vec<u8>,
}

impl<'a> Express<'a> {
    pub fn new(tree: &'a Tree, data: &'a Dataset) -> Self {
        let pack = |&id: &NodeId| {
            let split = tree.nodes()[id].split.as_ref();
            let hop = Hop {
                threshold: if let Some(Rule::Threshold(at)) = split.map(|split| &split.rule) { *at } else { f64::NAN },
                feature: split.map_or(data.features().len(), |split| split.feature) as u32,
                children: tree.brood_start(id) as u32 + 1,
            };
            (hop, (id, split.is_none().then(|| tree.prediction(id))))
        };
        let ids: Vec<NodeId> = std::iter::once(Tree::ROOT).chain(tree.broods()).collect();
        let (hops, nodes): (Vec<Hop>, _) = ids.par_iter().with_min_len(1 << 13).map(pack).unzip();

        let categories = |feature: usize| data.schema().features[feature].categories().len();
        let column = |(feature, values): (usize, &'a Values)| match values {
            Values::Numbers(numbers) => (&numbers[..], &[][..]),
            Values::Categories(codes) => (&[][..], if categories(feature) < ASK.into() { &codes[..] } else { &[] }),
        };
        let columns: Vec<_> = data.features().iter().enumerate().map(column).chain([Default::default()]).collect();
        let (mut starts, mut tables) = (vec![0], Vec::new());
        for (hop, &id) in hops.iter().zip(&ids) {
            if !columns[hop.feature as usize].1.is_empty()
                && let Some(split) = &tree.nodes()[id].split
            {
                add_table(split, categories(split.feature), &mut tables);
            }
            starts.push(tables.len());
        }
        Self { tree, data, columns, hops, nodes, starts, tables }
    }

    /// Predicts a block of rows from `first_row` on. Returns the positions of those that reach no single leaf.
    pub fn run(&self, first_row: usize, predictions: &mut [Prediction]) -> Vec<usize> {
        let mut moving: [Traveller; BLOCK] = std::array::from_fn(|at| (at as u32, 0));
        let (mut halted, mut others, mut count) = (moving, Vec::new(), predictions.len());
        while count > 0 {
            // Each traveller is written to both lists and kept by one, so nothing is mispredicted.
            let (mut moved, mut halts) = (0, 0);
            for index in 0..count {
                let (at, position) = moving[index];
                let hop = self.hops[position as usize];
                let number = *self.columns[hop.feature as usize].0.get(first_row + at as usize).unwrap_or(&f64::NAN);
                let is_decided = !(number.is_nan() | hop.threshold.is_nan());
                moving[moved % BLOCK] = (at, hop.children + Rule::side(hop.threshold, number) as u32);
                halted[halts % BLOCK] = (at, position);
                moved += usize::from(is_decided);
                halts += usize::from(!is_decided);
            }
            for &(at, position) in &halted[..halts] {
                let (row, position) = (first_row + at as usize, position as usize);
                if let Some(branch) = self.look_up(position, row) {
                    moving[moved] = (at, self.hops[position].children + branch);
                    moved += 1;
                } else if let Some(prediction) = self.nodes[position].1 {
                    predictions[at as usize] = prediction;
                } else if let Some(branch) = self.ask(position, row) {
                    moving[moved] = (at, self.hops[position].children + branch);
                    moved += 1;
                } else {
                    others.push(at as usize);
                }
            }
            count = moved;
        }
        others
    }

    #[inline]
    fn look_up(&self, position: usize, row: usize) -> Option<u32> {
        let code = self.columns[self.hops[position].feature as usize].1.get(row)?;
        // A blank's code wraps around to the table's first place.
        let branch =
            *self.tables[self.starts[position]..self.starts[position + 1]].get(code.wrapping_add(1) as usize)?;
        (branch != ASK).then_some(branch.into())
    }

    fn ask(&self, position: usize, row: usize) -> Option<u32> {
        let split = self.tree.nodes()[self.nodes[position].0].split.as_ref()?;
        let Route::Branch(branch) = split.route(self.data.features()[split.feature].get(row)) else { return None };
        Some(branch as u32)
    }
}

fn add_table(split: &Split, categories: usize, tables: &mut Vec<u8>) {
    let packed = |branch: usize| u8::try_from(branch).unwrap_or(ASK);
    tables.push(if let Route::Branch(branch) = split.route(Value::Missing) { packed(branch) } else { ASK });
    let start = tables.len();
    tables.resize(start + categories, ASK);
    for branch in (0..split.branches()).rev() {
        match split.condition(branch).test {
            Test::Is(code) => tables[start + code as usize] = packed(branch),
            Test::In(codes) => codes.iter().for_each(|&code| tables[start + code as usize] = packed(branch)),
            _ => {}
        }
    }
}
