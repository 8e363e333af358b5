//! One self-contained web page about a model: a tree to explore, a form that traces a case, and charts.

mod charts;
mod curve;
mod data;

use xigua_core::{Model, Tree};

use crate::diagram::Diagram;
use crate::picture::{self, Block, Canvas, TextMode, Typesetter, escape};
use crate::text::View;
use crate::wording;

/// The most nodes that the page draws. The form always follows the whole tree.
const MAX_NODES: usize = 40_000;
const SCRIPT: &str = concat!(
    include_str!("page/trace.js"),
    include_str!("page/layout.js"),
    include_str!("page/view.js"),
    include_str!("page/draw.js"),
    include_str!("page/controls.js"),
    include_str!("page/panels.js")
);

/// What to say beyond the model itself.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    /// Where the data came from, such as its file's name.
    pub title: Option<&'a str>,
}

/// The page, which loads nothing from anywhere. Charts and runner-up splits come from the model's record.
///
/// ```
/// # use xigua_core::{Column, Dataset, Model, Node, Summary, Tree};
/// # let data = Dataset::new(vec![Column::numbers("density", [0.697])], Column::categories("ripe", ["yes"]))?;
/// # let leaf = Node { summary: Summary::of(&data, &data.labelled_rows()), split: None };
/// # let model = Model::new(data.schema().clone(), Tree::from_preorder(vec![leaf])?)?;
/// use xigua_render::report::{Options, html};
///
/// assert!(html(&model, &Options::default()).contains("<title>Decision tree for ripe</title>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn html(model: &Model, options: &Options) -> String {
    let view = View { max_nodes: Some(MAX_NODES), ..View::default() };
    let diagram = Diagram::new(model, &view, None).expect("every tree has a root");
    let mut canvas = Canvas::new(Typesetter::new(None).expect("the built-in font is sound"), TextMode::Live);
    let drawings = picture::drawings(&mut canvas, &diagram);
    format!(
        include_str!("page/report.html"),
        target = html_text(&model.schema().target.name),
        summary = summary(&diagram, options),
        legend = picture::legend(&mut canvas, &diagram).iter().map(inline).collect::<String>(),
        charts = [charts::importances(model), charts::confusion(model), curve::section(model)].concat(),
        style = include_str!("page/report.css"),
        data = data::json(&diagram, &drawings),
        script = SCRIPT,
    )
}

fn summary(diagram: &Diagram, options: &Options) -> String {
    let (tree, learner) = (diagram.model.tree(), diagram.model.record().learner());
    let undrawn = || format!("the deepest {} not drawn", wording::count(diagram.hidden, "node is", "nodes are"));
    let facts = [
        options.title.unwrap_or_default().to_owned(),
        learner.to_string(),
        wording::rows(tree.nodes()[Tree::ROOT].summary.weight),
        wording::count(tree.leaves(), "leaf", "leaves"),
        format!("depth {}", tree.depth()),
        if diagram.hidden > 0 { undrawn() } else { String::new() },
    ];
    facts.iter().filter(|fact| !fact.is_empty()).map(|fact| html_text(fact)).collect::<Vec<_>>().join(" · ")
}

fn inline(Block { width, height, markup }: &Block) -> String {
    format!(r#"<svg width="{width}" height="{height}">{markup}</svg>"#)
}

fn html_text(text: &str) -> String {
    escape(&wording::safe(text))
}
