//! Placing cards, labels and edges so that none touches another.
//!
//! Each level of the tree is three bands: one in which edges fan out, one of labels and one of cards. A label lies
//! on its own edge and counts in its node's breadth, so no edge can cross another's label.

use super::canvas::{Block, Tenths};
use super::card::NodeDrawing;
use super::{Direction, packing};

/// Lengths along an edge: from the cards to the turn, from there to the labels, and from a label to its card.
const STEM: f64 = 14.0;
const DROP: f64 = 14.0;
const STUB: f64 = 7.0;
const CORNER: f64 = 9.0;

/// A node's place. Breadth runs across the tree, and depth from the root to the leaves.
struct Place {
    centre: f64,
    /// The depth at which its edge turns.
    turn: f64,
    /// The depth at which its card starts.
    card: f64,
}

pub(super) struct Layout<'a> {
    drawings: &'a [NodeDrawing],
    direction: Direction,
    places: Vec<Place>,
    pub width: f64,
    pub height: f64,
}

impl Direction {
    /// Turns x and y into breadth and depth, and back.
    fn orient(self, [a, b]: [f64; 2]) -> [f64; 2] {
        if self == Self::Down { [a, b] } else { [b, a] }
    }

    fn extent(self, block: &Block) -> [f64; 2] {
        self.orient([block.width, block.height])
    }
}

impl<'a> Layout<'a> {
    /// Downwards, as in the books, unless that is too wide to read and sideways fits a page much better.
    pub fn best(drawings: &'a [NodeDrawing]) -> Self {
        const MAX_READABLE_WIDTH: f64 = 2000.0;
        let [down, right] = [Direction::Down, Direction::Right].map(|direction| Self::new(drawings, direction));
        if down.width > MAX_READABLE_WIDTH && right.width < 0.8 * down.width { right } else { down }
    }

    pub fn new(drawings: &'a [NodeDrawing], direction: Direction) -> Self {
        let parents: Vec<_> = drawings.iter().map(|drawing| drawing.parent).collect();
        let breadth =
            |drawing: &NodeDrawing| direction.extent(&drawing.card)[0].max(direction.extent(&drawing.label)[0]);
        let breadths: Vec<_> = drawings.iter().map(breadth).collect();
        let centres = packing::centres(&parents, &breadths);
        let sides = |half: f64| centres.iter().zip(&breadths).map(move |(centre, breadth)| centre + half * breadth);
        let (low, high) = (sides(-0.5).fold(0.0, f64::min).floor(), sides(0.5).fold(0.0, f64::max));

        let (levels, bands) = levels(drawings, direction);
        let mut depth = 0.0;
        let start = |(level, [labels, cards]): (usize, [f64; 2])| {
            let turn = depth + STEM;
            let card = if level == 0 { 0.0 } else { turn + DROP + labels + STUB };
            depth = card + cards;
            (turn, card)
        };
        let starts: Vec<_> = bands.into_iter().enumerate().map(start).collect();
        let place = |(centre, level): (&f64, usize)| Place {
            centre: centre - low,
            turn: starts[level].0,
            card: starts[level].1,
        };
        let [width, height] = direction.orient([(high - low).ceil(), depth]);
        Self { drawings, direction, places: centres.iter().zip(levels).map(place).collect(), width, height }
    }

    /// The top left corner of a node's card.
    pub fn card(&self, node: usize) -> [f64; 2] {
        let (place, [breadth, _]) = (&self.places[node], self.direction.extent(&self.drawings[node].card));
        self.direction.orient([place.centre - breadth / 2.0, place.card])
    }

    /// The top left corner of a node's label.
    pub fn label(&self, node: usize) -> [f64; 2] {
        let (place, [breadth, depth]) = (&self.places[node], self.direction.extent(&self.drawings[node].label));
        self.direction.orient([place.centre - breadth / 2.0, place.card - STUB - depth])
    }

    /// The path from the parent's card to the node's label, and on from there to its card.
    pub fn edge(&self, node: usize) -> Option<String> {
        let parent = self.drawings[node].parent?;
        let (from, to) = (&self.places[parent], &self.places[node]);
        let point = |breadth, depth| {
            let [x, y] = self.direction.orient([breadth, depth]).map(Tenths);
            format!("{x} {y}")
        };
        let (a, b, turn) = (from.centre, to.centre, to.turn);
        let step = ((b - a) / 2.0).clamp(-CORNER, CORNER);
        let start = point(a, from.card + self.direction.extent(&self.drawings[parent].card)[1]);
        let out = format!("L{}Q{} {}", point(a, turn - CORNER), point(a, turn), point(a + step, turn));
        let down = format!("L{}Q{} {}", point(b - step, turn), point(b, turn), point(b, turn + CORNER));
        let label = point(b, to.card - STUB - self.direction.extent(&self.drawings[node].label)[1]);
        Some(format!("M{start}{out}{down}L{label}M{}L{}", point(b, to.card - STUB), point(b, to.card)))
    }
}

/// The level of each drawing, and for each level the depth of its band of labels and of its band of cards.
fn levels(drawings: &[NodeDrawing], direction: Direction) -> (Vec<usize>, Vec<[f64; 2]>) {
    let (mut levels, mut bands) = (Vec::<usize>::new(), Vec::<[f64; 2]>::new());
    for drawing in drawings {
        let level = drawing.parent.map_or(0, |parent| levels[parent] + 1);
        levels.push(level);
        bands.resize(bands.len().max(level + 1), [0.0; 2]);
        for (band, block) in bands[level].iter_mut().zip([&drawing.label, &drawing.card]) {
            *band = band.max(direction.extent(block)[1]);
        }
    }
    (levels, bands)
}
