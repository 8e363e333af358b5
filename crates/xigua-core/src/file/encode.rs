//! From a model to the fields of its file.

use serde::{Serialize, Serializer};

use super::scalar::Scalar;
use super::wire::{self, Op, Operand};
use crate::{Blanks, Condition, Field, Kind, Labels, Model, NodeId, Notation, Prediction, Schema, Test};

pub fn file(model: &Model) -> wire::File<impl Serialize> {
    let schema = model.schema();
    wire::File {
        format_version: Model::FORMAT_VERSION,
        features: schema.features.iter().map(field).collect(),
        target: field(&schema.target),
        spelling: schema.spelling.clone(),
        record: model.record().clone().into(),
        nodes: Nodes(model),
    }
}

struct Nodes<'a>(&'a Model);

impl Serialize for Nodes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.0.tree().nodes().len()).map(|id| node(self.0, id)))
    }
}

fn field(field: &Field) -> wire::Field {
    let kind = match field.kind {
        Kind::Categorical(_) => wire::Kind::Categorical,
        Kind::Numeric(Notation::Number) => wire::Kind::Numeric,
        Kind::Numeric(Notation::Date) => wire::Kind::Date,
        Kind::Numeric(Notation::DateTime) => wire::Kind::DateTime,
        Kind::Numeric(Notation::Time) => wire::Kind::Time,
    };
    wire::Field { name: field.name.clone(), kind, categories: field.categories().to_vec() }
}

fn node(model: &Model, id: NodeId) -> wire::Node<'_> {
    let (schema, tree) = (model.schema(), model.tree());
    let node = &tree.nodes()[id];
    wire::Node {
        id,
        parent: tree.parent(id),
        test: tree.condition(id).map(|condition| test(schema, condition)),
        rows: node.summary.weight,
        predict: prediction(model, id),
        leaf: node.split.is_none(),
        classes: node
            .summary
            .classes()
            .iter()
            .map(|&(code, weight)| (category(&schema.target, code), weight))
            .collect(),
        variance: match node.summary.labels {
            Labels::Numbers { variance, .. } => Some(Scalar::of_number(variance)),
            Labels::Classes(_) => None,
        },
        blanks: node.split.as_ref().map(|split| match split.blanks {
            Blanks::Spread => wire::Blanks::Spread,
            Blanks::Learned(branch) => wire::Blanks::Learned(branch),
            Blanks::Heaviest(branch) => wire::Blanks::Heaviest(branch),
        }),
    }
}

pub fn prediction(model: &Model, id: NodeId) -> Scalar<'_> {
    match model.tree().prediction(id) {
        Prediction::Class(code) => category(&model.schema().target, code),
        Prediction::Number(mean) => Scalar::of_number(mean),
    }
}

fn test<'a>(schema: &'a Schema, condition: Condition) -> wire::Test<'a> {
    let field = &schema.features[condition.feature];
    let (op, value) = match condition.test {
        Test::AtMost(threshold) => (Op::AtMost, Some(Operand::One(Scalar::of_number(threshold)))),
        Test::Above(threshold) => (Op::Above, Some(Operand::One(Scalar::of_number(threshold)))),
        Test::Is(code) => (Op::Is, Some(Operand::One(category(field, code)))),
        Test::In(codes) => (Op::In, Some(Operand::Many(codes.iter().map(|&code| category(field, code)).collect()))),
        Test::Present => (Op::Present, None),
        Test::Missing => (Op::Missing, None),
    };
    wire::Test { column: Scalar::of_text(&field.name), op, value }
}

fn category(field: &Field, code: u32) -> Scalar<'_> {
    Scalar::of_text(&field.categories()[code as usize])
}
