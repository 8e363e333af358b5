//! The model and its drawings, as the JSON that the page's script reads.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use xigua_core::{Blanks, Kind, Labels, Model, NodeId, Notation, Prediction, Rule, Split};

use crate::diagram::{Diagram, Role};
use crate::picture::{Block, Piece};
use crate::wording::{self, Clauses};

#[derive(Serialize)]
struct Page<'a> {
    features: Vec<Feature>,
    /// The name and colour of each class.
    classes: Vec<[String; 2]>,
    /// How a numeric target is written.
    notation: Option<Notation>,
    nodes: Vec<Node<'a>>,
    pieces: Vec<Drawing>,
    fragments: Vec<&'a str>,
    /// For each node that has them, the splits that competed: words, score, and whether it won.
    contests: BTreeMap<NodeId, Vec<(String, String, bool)>>,
}

/// A feature that the tree asks about.
#[derive(Serialize)]
struct Feature {
    index: usize,
    name: String,
    notation: Option<Notation>,
    categories: Vec<String>,
}

#[derive(Serialize)]
struct Node<'a> {
    parent: Option<NodeId>,
    weight: f64,
    #[serde(flatten)]
    labels: Evidence<'a>,
    answer: String,
    /// All that the path to here demands of the parent's feature.
    clause: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    split: Option<Question<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Evidence<'a> {
    Classes(&'a [(u32, f64)]),
    Mean(f64),
}

#[derive(Serialize)]
struct Question<'a> {
    feature: usize,
    #[serde(flatten)]
    branches: Branches<'a>,
    /// The branch for blanks; none if they are spread.
    blanks: Option<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Branches<'a> {
    /// As text, since JSON has no infinity.
    Threshold(String),
    Groups(Vec<&'a [u32]>),
    Presence(bool),
}

#[derive(Serialize)]
struct Drawing {
    id: Option<NodeId>,
    card: Sketch,
    label: Sketch,
    thickness: f64,
    /// Its colour when it is too small to draw in full; none for a question.
    colour: Option<String>,
    support: String,
}

/// A block's width and height, and its markup as positions among the fragments.
type Sketch = (f64, f64, Vec<usize>);

/// The distinct tags and texts of all blocks. Cards are so alike that this makes a large page a third of the size.
#[derive(Default)]
struct Fragments<'a> {
    list: Vec<&'a str>,
    positions: HashMap<&'a str, usize>,
}

impl<'a> Fragments<'a> {
    fn sketch(&mut self, block: &'a Block) -> Sketch {
        let position = |fragment| {
            *self.positions.entry(fragment).or_insert_with(|| {
                self.list.push(fragment);
                self.list.len() - 1
            })
        };
        (block.width, block.height, block.markup.split_inclusive('>').map(position).collect())
    }
}

/// JSON that is safe inside a `<script>` element.
pub(super) fn json(diagram: &Diagram, pieces: &[Piece]) -> String {
    let (model, schema) = (diagram.model, diagram.model.schema());
    let class = |code| [wording::class(schema, code), diagram.palette.colour(Prediction::Class(code)).to_string()];
    // Three decimals would hide a tiny gain, and overstate a large fall in variance.
    let score = |score| if (0.01..10.0).contains(&score) { wording::score(score) } else { wording::number(score) };
    let mut contests = BTreeMap::<_, Vec<_>>::new();
    for rival in &model.record().runners_up {
        let entry = (wording::safe(&rival.split).into_owned(), score(rival.score), rival.chosen);
        contests.entry(rival.node).or_default().push(entry);
    }
    let mut fragments = Fragments::default();
    let page = Page {
        features: features(model),
        classes: (0..schema.classes().len() as u32).map(class).collect(),
        notation: notation(&schema.target.kind),
        nodes: nodes(model),
        pieces: drawings(diagram, pieces, &mut fragments),
        fragments: fragments.list,
        contests,
    };
    let json = serde_json::to_string(&page).expect("the page's data has only numbers and strings as keys");
    json.replace("</", r"<\/").replace("<!", r"\u003c!")
}

/// In the order in which a case is likely to need them: the nearest to the root first.
fn features(model: &Model) -> Vec<Feature> {
    let tree = model.tree();
    let splits = tree
        .nodes()
        .iter()
        .enumerate()
        .filter_map(|(id, node)| Some((node.split.as_ref()?.feature, tree.depth_of(id))));
    let mut asked: Vec<_> = splits.collect();
    asked.sort_unstable();
    asked.dedup_by_key(|(feature, _)| *feature);
    asked.sort_by_key(|&(_, depth)| depth);
    let feature = |(index, _): (usize, usize)| {
        let field = &model.schema().features[index];
        let categories = field.categories().iter().map(|name| wording::safe(name).into_owned()).collect();
        Feature { index, name: wording::feature(model.schema(), index), notation: notation(&field.kind), categories }
    };
    asked.into_iter().map(feature).collect()
}

fn notation(kind: &Kind) -> Option<Notation> {
    if let Kind::Numeric(notation) = kind { Some(*notation) } else { None }
}

fn nodes(model: &Model) -> Vec<Node<'_>> {
    let tree = model.tree();
    // For each feature, what the path demands of it after each step that asks about it.
    let mut demands = HashMap::<usize, Vec<Clauses>>::new();
    let mut steps = Vec::new();
    let mut clause = |id| {
        let condition = tree.condition(id)?;
        for feature in steps.drain(tree.depth_of(id) - 1..) {
            demands.entry(feature).or_default().pop();
        }
        steps.push(condition.feature);
        let earlier = demands.entry(condition.feature).or_default();
        earlier.push(earlier.last().cloned().unwrap_or_default().and(condition));
        earlier.last()?.words(model.schema()).pop()
    };
    let nodes = tree.nodes().iter().enumerate().map(|(id, node)| Node {
        parent: tree.parent(id),
        weight: node.summary.weight,
        labels: match &node.summary.labels {
            Labels::Classes(classes) => Evidence::Classes(classes),
            Labels::Numbers { mean, .. } => Evidence::Mean(*mean),
        },
        answer: wording::prediction(model, tree.prediction(id)),
        clause: clause(id).unwrap_or_default(),
        split: node.split.as_ref().map(question),
    });
    nodes.collect()
}

fn question(split: &Split) -> Question<'_> {
    let branches = match &split.rule {
        Rule::Threshold(threshold) => Branches::Threshold(format!("{threshold:?}").replace("inf", "Infinity")),
        Rule::Values(values) => Branches::Groups(values.chunks(1).collect()),
        Rule::Groups(groups) => Branches::Groups(groups.iter().map(|group| &group[..]).collect()),
        Rule::Presence => Branches::Presence(true),
    };
    let blanks = match split.blanks {
        Blanks::Spread => None,
        Blanks::Learned(branch) | Blanks::Heaviest(branch) => Some(branch),
    };
    Question { feature: split.feature, branches, blanks }
}

fn drawings<'a>(diagram: &Diagram, pieces: &'a [Piece], fragments: &mut Fragments<'a>) -> Vec<Drawing> {
    let drawings = diagram.cards.iter().zip(pieces).map(|(card, piece)| Drawing {
        id: card.id,
        card: fragments.sketch(&piece.card),
        label: fragments.sketch(&piece.label),
        thickness: piece.thickness.round(),
        colour: (card.role != Role::Question).then(|| card.colour.to_string()),
        support: card.id.map_or(String::new(), |id| wording::support(diagram.model, id)),
    });
    drawings.collect()
}
