//! Nothing in a picture touches anything else, as measured on the finished SVG by an SVG reader.

use resvg::tiny_skia::{Point, Rect};
use resvg::usvg::{self, Group, Node};
use xigua_render::picture::{Direction, Options, Picture};
use xigua_render::text::View;

use crate::models;

/// What a picture holds, in its own coordinates.
#[derive(Default)]
struct Marks {
    /// Cards, labels and keys, each with its lines of text.
    boxes: Vec<(Rect, Vec<Rect>)>,
    /// The room that each straight or curved stretch of an edge takes.
    stretches: Vec<Rect>,
}

impl Marks {
    fn of(svg: &str) -> (Self, Rect) {
        // The reader keeps ids, and drops classes.
        let parts = svg.split(" class=\"").enumerate();
        let named: String =
            parts.map(|(at, part)| if at == 0 { part.into() } else { format!(" id=\"{at}:{part}") }).collect();
        let tree = usvg::Tree::from_str(&named, &usvg::Options::default(), &usvg::Resolvers::default()).unwrap();
        let (mut marks, mut pending) = (Self::default(), vec![tree.root()]);
        while let Some(group) = pending.pop() {
            for node in group.children() {
                match (node, node.id().split(':').nth(1)) {
                    (Node::Group(group), Some("card" | "label" | "key")) => marks.add_box(group),
                    (Node::Group(group), _) => pending.push(group),
                    (Node::Path(path), Some("edge")) => marks.add_edge(path),
                    _ => {}
                }
            }
        }
        (marks, tree.size().to_rect(0.0, 0.0).unwrap())
    }

    fn add_box(&mut self, group: &Group) {
        let (lines, shapes): (Vec<_>, Vec<_>) =
            group.children().iter().partition(|node| matches!(node, Node::Group(_)));
        let lines: Vec<_> = lines.iter().filter_map(|line| line.abs_bounding_box()).collect();
        if !group.id().ends_with("key") {
            // The largest shape is the frame.
            let frames = shapes.iter().filter_map(|shape| shape.abs_bounding_box());
            let frame = frames.max_by(|a, b| (a.width() * a.height()).total_cmp(&(b.width() * b.height()))).unwrap();
            assert!(lines.iter().all(|line| holds(frame, *line)), "text spills out of {}", group.id());
        }
        self.boxes.push((group.abs_stroke_bounding_box().unwrap(), lines));
    }

    fn add_edge(&mut self, path: &usvg::Path) {
        let outline = path.data().clone().transform(path.abs_transform()).unwrap();
        let half = path.stroke().unwrap().width().get() / 2.0;
        // An edge's last two points are the stub from its label to its card.
        let (approach, stub) = outline.points().split_at(outline.points().len() - 2);
        for pair in approach.windows(2).chain([stub]) {
            let thickness = |a: f32, b: f32| if a == b { half } else { 0.0 };
            let [Point { x: x0, y: y0 }, Point { x: x1, y: y1 }] = [pair[0], pair[1]];
            self.stretches.extend(Rect::from_points(pair).unwrap().outset(thickness(x0, x1), thickness(y0, y1)));
        }
    }
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.left() <= inner.left()
        && inner.right() <= outer.right()
        && outer.top() <= inner.top()
        && inner.bottom() <= outer.bottom()
}

fn overlap(a: Rect, b: Rect) -> bool {
    const ROUNDING: f32 = 0.11;
    a.right().min(b.right()) - a.left().max(b.left()) > ROUNDING
        && a.bottom().min(b.bottom()) - a.top().max(b.top()) > ROUNDING
}

fn any_overlap(areas: &[Rect]) -> bool {
    areas.iter().enumerate().any(|(at, a)| areas[..at].iter().any(|b| overlap(*a, *b)))
}

#[test]
fn no_boxes_labels_or_edges_overlap() {
    let mut seen = 0;
    for (seed, model) in models::assorted(24).enumerate() {
        let direction = Some(if seed % 8 < 4 { Direction::Down } else { Direction::Right });
        let view = View { max_nodes: Some(45), ..View::default() };
        let svg = Picture::new(&model, &Options { view, direction, ..Options::default() }).unwrap().svg();
        let (marks, page) = Marks::of(&svg);
        let boxes: Vec<_> = marks.boxes.iter().map(|(area, _)| *area).collect();
        assert!(!any_overlap(&boxes), "seed {seed}: boxes overlap");
        assert!(boxes.iter().all(|area| holds(page, *area)), "seed {seed}: a box is off the page");
        assert!(!marks.boxes.iter().any(|(_, lines)| any_overlap(lines)), "seed {seed}: lines of text overlap");
        let crosses = |stretch: &Rect| boxes.iter().any(|area| overlap(*area, *stretch));
        assert!(!marks.stretches.iter().any(crosses), "seed {seed}: an edge crosses a box");
        seen += boxes.len().min(marks.stretches.len());
    }
    assert!(seen > 500, "only {seen} boxes were measured");
}
