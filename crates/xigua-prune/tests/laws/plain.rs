//! Random tables, and small recursive trees that are grown on them at random.

use fastrand::Rng;
use xigua_core::{Blanks, Column, Dataset, Division, Node, Row, Rule, Split, Summary, Tree, Value};

#[derive(Debug, Clone)]
pub struct Plain {
    pub summary: Summary,
    pub split: Option<Split>,
    pub children: Vec<Plain>,
}

impl Plain {
    pub fn leaf(summary: Summary) -> Self {
        Self { summary, split: None, children: Vec::new() }
    }

    /// Splits at random; categories get a branch each, or two groups of those that are present.
    pub fn grow(random: &mut Rng, data: &Dataset, rows: &[Row], depth: usize) -> Self {
        let summary = Summary::of(data, rows);
        if depth == 0 || summary.errors() < 0.3 {
            return Self::leaf(summary);
        }
        let feature = random.usize(..data.features().len());
        let values = rows.iter().map(|row| data.features()[feature].get(row.index as usize));
        let known: Vec<_> = values.filter(|value| *value != Value::Missing).collect();
        let categories = data.schema().features[feature].categories().len() as u32;
        let present: Vec<_> = (0..categories).filter(|&code| known.contains(&Value::Category(code))).collect();
        let rule = match random.choice(&known) {
            Some(Value::Number(number)) => Rule::Threshold(*number),
            _ if present.len() < 2 => return Self::grow(random, data, rows, depth - 1),
            _ if random.bool() => Rule::Values((0..categories).collect()),
            _ => Rule::Groups([present[..1].into(), present[1..].into()].into()),
        };
        let split = Split { feature, rule, blanks: Blanks::Spread };
        let branches = Division::of_training(&split, data, rows).branches;
        let children = branches.iter().map(|rows| Self::grow(random, data, rows, depth - 1)).collect();
        Self { summary, split: Some(split), children }
    }

    pub fn tree(&self) -> Tree {
        let (mut nodes, mut pending) = (Vec::new(), vec![self]);
        while let Some(plain) = pending.pop() {
            nodes.push(Node { summary: plain.summary.clone(), split: plain.split.clone() });
            pending.extend(plain.children.iter().rev());
        }
        Tree::from_preorder(nodes).unwrap()
    }
}

/// Two numeric and two categorical features that tell something of a noisy target.
pub fn table(random: &mut Rng, rows: usize, regression: bool) -> Dataset {
    let (blanks, weighted) = (random.choice([0.0, 0.0, 0.15]).unwrap(), random.bool());
    let cells: Vec<[u32; 4]> = (0..rows).map(|_| [20, 20, 3, 5].map(|limit| random.u32(..limit))).collect();
    let signal = |cells: &[u32; 4]| u32::from(cells[0] > 8) + u32::from(cells[3] > 2 && cells[1] > 4);
    let targets: Vec<_> =
        cells.iter().map(|row| if random.f64() < 0.15 { random.u32(..3) } else { signal(row) }).collect();
    let mut column = |at: usize| {
        let cells = cells.iter().map(|row| (at.is_multiple_of(2) || random.f64() >= blanks).then_some(row[at]));
        match at {
            0 | 1 => Column::numbers(at.to_string(), cells.map(|cell| cell.map_or(f64::NAN, f64::from))),
            _ => Column::categories(
                at.to_string(),
                cells.map(|cell| cell.map_or(String::new(), |code| code.to_string())),
            ),
        }
    };
    let features = (0..4).map(&mut column).collect();
    let target = match regression {
        true => Column::numbers("target", targets.iter().map(|&target| f64::from(target) + random.f64())),
        false => Column::categories("target", targets.iter().map(u32::to_string)),
    };
    let weights = (0..rows).map(|_| if weighted { 0.5 + random.f64() } else { 1.0 }).collect();
    Dataset::new(features, target).unwrap().with_weights(weights).unwrap()
}

pub fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-9 * expected.abs().max(1.0), "{found} is not {expected}");
}

#[track_caller]
pub fn assert_same_tree(found: &Tree, expected: &Tree, seed: u64) {
    let splits = |tree: &Tree| tree.nodes().iter().map(|node| node.split.clone()).collect::<Vec<_>>();
    assert_eq!(splits(found), splits(expected), "seed {seed}");
    for (found, expected) in found.nodes().iter().zip(expected.nodes()) {
        assert_close(found.summary.weight, expected.summary.weight);
        assert_close(found.summary.errors(), expected.summary.errors());
    }
}
