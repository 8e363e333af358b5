//! From the fields of a file to a model, trusting none of them.

use std::collections::HashMap;
use std::sync::Arc;

use super::scalar::Scalar;
use super::wire::{self, Op, Operand};
use super::{FileError, encode};
use crate::{Blanks, Error, Field, Kind, Labels, Model, Node, Notation, Rule, Schema, Split, Summary, Task, Tree};

/// What is wrong with a node.
type Reason = &'static str;

pub fn model(file: wire::File<Vec<wire::Node>>) -> Result<Model, FileError> {
    match file.format_version {
        Model::FORMAT_VERSION => {}
        0 => return Err(FileError::NotAModel),
        newer => return Err(FileError::Newer(newer)),
    }
    let features = file.features.into_iter().map(field).collect();
    let schema = Arc::new(Schema { features, target: field(file.target), spelling: file.spelling });
    let model = Names::of(&schema)?.model(&file.nodes).map_err(FileError::Inconsistent)?;
    Ok(model.with_record(file.record))
}

fn field(field: wire::Field) -> Field {
    let kind = match field.kind {
        wire::Kind::Categorical => Kind::Categorical(field.categories),
        wire::Kind::Numeric => Kind::Numeric(Notation::Number),
        wire::Kind::Date => Kind::Numeric(Notation::Date),
        wire::Kind::DateTime => Kind::Numeric(Notation::DateTime),
        wire::Kind::Time => Kind::Numeric(Notation::Time),
    };
    Field { name: field.name, kind }
}

/// The positions of a list of names.
struct Positions<'a>(HashMap<&'a str, u32>);

impl<'a> Positions<'a> {
    /// Fails with the first name that is repeated.
    fn of(names: impl IntoIterator<Item = &'a String>) -> Result<Self, String> {
        let mut positions = HashMap::new();
        let repeated = names.into_iter().zip(0..).find(|&(name, at)| positions.insert(name.as_str(), at).is_some());
        repeated.map_or(Ok(Self(positions)), |(name, _)| Err(name.clone()))
    }

    fn of_categories(field: &'a Field) -> Result<Self, FileError> {
        Self::of(field.categories())
            .map_err(|category| FileError::RepeatedCategory { column: field.name.clone(), category })
    }

    fn get(&self, name: &Scalar) -> Option<u32> {
        self.0.get(name.text()?).copied()
    }
}

/// A schema, indexed by the names that nodes use.
struct Names<'a> {
    schema: &'a Arc<Schema>,
    /// The features, and then the target.
    columns: Positions<'a>,
    categories: Vec<Positions<'a>>,
    classes: Positions<'a>,
}

impl<'a> Names<'a> {
    fn of(schema: &'a Arc<Schema>) -> Result<Self, FileError> {
        let columns = Positions::of(schema.features.iter().chain([&schema.target]).map(|field| &field.name));
        Ok(Self {
            schema,
            columns: columns.map_err(|name| FileError::Inconsistent(Error::RepeatedName(name)))?,
            categories: schema.features.iter().map(Positions::of_categories).collect::<Result<_, _>>()?,
            classes: Positions::of_categories(&schema.target)?,
        })
    }

    fn model(&self, stored: &[wire::Node]) -> Result<Model, Error> {
        let mut nodes = Vec::with_capacity(stored.len());
        for (id, children) in children(stored)?.iter().enumerate() {
            nodes.push(self.node(&stored[id], children).map_err(|reason| Error::BadNode { node: id, reason })?);
        }
        let model = Model::new(Arc::clone(self.schema), Tree::from_preorder(nodes)?)?;
        for (id, node) in stored.iter().enumerate() {
            let bad = |reason| Err(Error::BadNode { node: id, reason });
            if node.parent != model.tree().parent(id) {
                return bad("it is not in preorder");
            } else if node.predict != encode::prediction(&model, id) {
                return bad("its prediction does not follow from its rows");
            }
        }
        Ok(model)
    }

    fn node(&self, node: &wire::Node, children: &[&wire::Node]) -> Result<Node, Reason> {
        let split = match (node.leaf, children.is_empty()) {
            (true, true) => None,
            (true, false) => return Err("it is a leaf with branches"),
            (false, true) => return Err("it is no leaf, but has no branches"),
            (false, false) => Some(self.split(node, children)?),
        };
        Ok(Node { summary: self.summary(node)?, split })
    }

    fn summary(&self, node: &wire::Node) -> Result<Summary, Reason> {
        if !(node.rows.is_finite() && node.rows >= 0.0) {
            return Err("its rows are not a finite number of zero or more");
        }
        let labels = match self.schema.task() {
            Task::Classification => self.classes(node)?,
            Task::Regression => numbers(node)?,
        };
        Ok(Summary { weight: node.rows, labels })
    }

    fn classes(&self, node: &wire::Node) -> Result<Labels, Reason> {
        let coded = node.classes.iter().map(|(class, weight)| Some((self.classes.get(class)?, *weight)));
        let classes: Box<[_]> = coded.collect::<Option<_>>().ok_or("it has a class that the target does not list")?;
        let total: f64 = classes.iter().map(|(_, weight)| weight).sum();
        let adds_up = (total - node.rows).abs() <= 1e-6 * node.rows && classes.iter().all(|&(_, weight)| weight > 0.0);
        adds_up.then_some(Labels::Classes(classes)).ok_or("its classes do not add up to its rows")
    }

    fn split(&self, node: &wire::Node, children: &[&wire::Node]) -> Result<Split, Reason> {
        let tests: Option<Vec<_>> = children.iter().map(|child| child.test.as_ref()).collect();
        let tests = tests.ok_or("one of its branches has no test")?;
        if tests.iter().any(|test| test.column != tests[0].column) {
            return Err("its branches test different columns");
        } else if children.iter().all(|child| child.rows == 0.0) {
            return Err("all its branches are empty");
        }
        let feature = self.columns.get(&tests[0].column).map(|feature| feature as usize);
        let feature = feature.filter(|&at| at < self.categories.len()).ok_or("it tests a column that is no feature")?;
        let rule = rule(&tests, &self.categories[feature]).ok_or("the tests of its branches do not make one split")?;
        let blanks = match node.blanks.ok_or("it does not say where blanks go")? {
            wire::Blanks::Spread => Blanks::Spread,
            wire::Blanks::Learned(branch) => Blanks::Learned(branch),
            wire::Blanks::Heaviest(branch) => Blanks::Heaviest(branch),
        };
        Ok(Split { feature, rule, blanks })
    }
}

/// The children of each node. A parent must come first, which rules out cycles.
fn children<'a, 'b>(nodes: &'a [wire::Node<'b>]) -> Result<Vec<Vec<&'a wire::Node<'b>>>, Error> {
    let mut children = vec![Vec::new(); nodes.len()];
    for (id, node) in nodes.iter().enumerate() {
        let bad = |reason| Err(Error::BadNode { node: id, reason });
        match node.parent {
            _ if node.id != id => return bad("its id is not its position"),
            Some(parent) if parent < id => children[parent].push(node),
            None if id == Tree::ROOT && node.test.is_none() => {}
            _ => return bad("its parent does not come before it"),
        }
    }
    Ok(children)
}

fn numbers(node: &wire::Node) -> Result<Labels, Reason> {
    let mean = node.predict.number().ok_or("its prediction is not a number")?;
    let variance = node.variance.as_ref().and_then(Scalar::number).ok_or("it has no variance")?;
    if variance < 0.0 {
        return Err("its variance is negative");
    }
    // An empty branch has no mean; what it predicts is its parent's.
    Ok(Labels::Numbers { mean: if node.rows == 0.0 { 0.0 } else { mean }, variance })
}

fn rule(tests: &[&wire::Test], categories: &Positions) -> Option<Rule> {
    let has_ops = |ops: [Op; 2]| tests.iter().map(|test| test.op).eq(ops);
    if has_ops([Op::AtMost, Op::Above]) {
        let threshold = one(tests[0])?;
        (threshold == one(tests[1])?).then_some(Rule::Threshold(threshold.number()?))
    } else if has_ops([Op::Present, Op::Missing]) {
        Some(Rule::Presence)
    } else if tests.iter().all(|test| test.op == Op::Is) {
        tests.iter().map(|test| categories.get(one(test)?)).collect::<Option<_>>().map(Rule::Values)
    } else {
        let groups: Box<[_]> = tests.iter().map(|test| group(test, categories)).collect::<Option<_>>()?;
        let mut codes = groups.concat();
        codes.sort_unstable();
        codes.is_sorted_by(|a, b| a < b).then_some(Rule::Groups(groups))
    }
}

fn one<'a>(test: &'a wire::Test) -> Option<&'a Scalar<'a>> {
    match test.value.as_ref()? {
        Operand::One(value) => Some(value),
        Operand::Many(_) => None,
    }
}

fn group(test: &wire::Test, categories: &Positions) -> Option<Box<[u32]>> {
    match (test.op, test.value.as_ref()?) {
        (Op::In, Operand::Many(names)) => names.iter().map(|name| categories.get(name)).collect(),
        _ => None,
    }
}
