//! The tree in Graphviz's DOT language.

use graphviz_rust::dot_structures::{Attribute, Edge, EdgeTy, Graph, GraphAttributes, Id, Node, NodeId, Stmt, Vertex};
use graphviz_rust::printer::{DotPrinter, PrinterContext};
use xigua_core::Model;

use crate::NoSuchNode;
use crate::diagram::{Card, Colour, Diagram, Role, shortened};
use crate::text::View;

const FONT: (&str, &str) = ("fontname", "Helvetica");

/// The tree as a DOT graph, whose nodes have the model's numbers.
pub fn dot(model: &Model, view: &View) -> Result<String, NoSuchNode> {
    let diagram = Diagram::new(model, view, None)?;
    let (line, caption) = (Colour::LINE.to_string(), super::caption(&diagram));
    let mut graph = attributes([("ordering", "out"), FONT]);
    graph.extend((!caption.is_empty()).then(|| label(caption.iter().map(String::as_str))));
    let node = attributes([("shape", "box"), ("style", "rounded,filled"), ("fillcolor", "white"), FONT]);
    let edge = attributes([("color", &line), ("fontsize", "12"), FONT]);
    let defaults = [GraphAttributes::Graph(graph), GraphAttributes::Node(node), GraphAttributes::Edge(edge)];
    let mut stmts = Vec::from(defaults.map(Stmt::GAttribute));
    for card in &diagram.cards {
        stmts.push(Stmt::Node(Node { id: id(card), attributes: style(card) }));
        if let Some(parent) = card.parent {
            let ty = EdgeTy::Pair(Vertex::N(id(&diagram.cards[parent])), Vertex::N(id(card)));
            stmts.push(Stmt::Edge(Edge { ty, attributes: vec![label([card.edge.as_str()])] }));
        }
    }
    let graph = Graph::DiGraph { id: Id::Plain("tree".to_owned()), strict: false, stmts };
    Ok(graph.print(&mut PrinterContext::default()) + "\n")
}

fn id(card: &Card) -> NodeId {
    NodeId(Id::Plain(card.id.unwrap_or_default().to_string()), None)
}

fn style(card: &Card) -> Vec<Attribute> {
    let (colour, text) = (card.colour.to_string(), card.colour.text_colour().to_string());
    let mut style = vec![label(card.lines())];
    style.extend(match card.role {
        Role::Split if card.fold.is_some() => attributes([("peripheries", "2")]),
        Role::Split => Vec::new(),
        Role::Leaf => attributes([("color", &colour), ("fillcolor", &colour), ("fontcolor", &text)]),
        Role::Empty => attributes([("color", &colour), ("style", "rounded,dashed")]),
    });
    style
}

/// The only way in for users' text, since the library escapes nothing. Graphviz reads `\N` and `&lt;` in labels.
fn label<'a>(lines: impl IntoIterator<Item = &'a str>) -> Attribute {
    let escape = |line| shortened(line).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    attribute(("label", &lines.into_iter().map(escape).collect::<Vec<_>>().join(r"\n")))
}

fn attributes<const N: usize>(pairs: [(&str, &str); N]) -> Vec<Attribute> {
    pairs.map(attribute).into()
}

fn attribute((name, value): (&str, &str)) -> Attribute {
    Attribute(Id::Plain(name.to_owned()), Id::Escaped(format!("\"{value}\"")))
}
