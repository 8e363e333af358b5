// Which nodes are unfolded, and which part of them is on screen.
/* global page, layOut, draw, showNode */
/* exported LEGIBLE, byId, stage, view, orient, scales, around, fit, zoom, unfold, showTop, reveal, select */

const [LEGIBLE, LARGEST, MARGIN, TOP_NODES, COMFORTABLE] = [0.3, 2.5, 20, 80, 0.62];
const byId = (id) => document.getElementById(id);
const stage = byId("tree");
const view = {
  across: 0,
  scale: 1,
  origin: [0, 0],
  size: [0, 0],
  bounds: [],
  shown: [],
  drawn: new Set(),
  traced: new Set(),
  selected: page.pieces[0],
};

for (const piece of page.pieces) {
  const node = Object.assign(page.nodes[piece.id], { piece });
  const parent = node.parent?.piece;
  Object.assign(piece, { node, parent, children: [], level: parent ? parent.level + 1 : 0 });
  parent?.children.push(piece);
}

/** Turns breadth and depth into x and y, and back. */
const orient = (a, b) => (view.across === 0 ? [a, b] : [b, a]);
/** The scale at which an axis of the tree just fits. */
const fitting = (axis) => Math.max(1, view.size[axis] - 2 * MARGIN) / (view.bounds[axis][1] - view.bounds[axis][0]);
/** Once cards are specks, an axis that already fits stops shrinking, so that a wide tree keeps its shape. */
const scales = () => [0, 1].map((axis) => Math.max(view.scale, Math.min(LEGIBLE, fitting(axis))));
const onScreen = (piece) =>
  orient(piece.centre, piece.start).map((at, axis) => view.origin[axis] + at * scales()[axis]);

function arrange() {
  view.shown = page.pieces.filter(
    (piece) => (piece.shown = !piece.parent || (piece.parent.shown && piece.parent.open)),
  );
  view.bounds = layOut(view.shown, view.across);
}

/** Makes a change, and keeps `piece` where it is on screen. */
function around(piece, change) {
  const before = onScreen(piece);
  change();
  arrange();
  onScreen(piece).forEach((after, axis) => (view.origin[axis] += before[axis] - after));
  draw();
}

function fit() {
  arrange();
  view.scale = Math.min(1.4, fitting(0), fitting(1));
  view.origin = scales().map(
    (scale, axis) => (view.size[axis] - scale * (view.bounds[axis][0] + view.bounds[axis][1])) / 2,
  );
  draw();
}

function zoom(factor, point = view.size.map((length) => length / 2)) {
  const before = scales();
  view.scale = Math.min(LARGEST, Math.max(Math.min(LEGIBLE, fitting(0), fitting(1)), view.scale * factor));
  view.origin = scales().map((scale, axis) => point[axis] + ((view.origin[axis] - point[axis]) * scale) / before[axis]);
  draw();
}

/** Unfolds as many levels as hold no more than `most` nodes, and always the first. */
function unfold(most) {
  const levels = page.pieces.map((piece) => piece.level).sort((a, b) => a - b);
  const last = Math.max(1, (levels[most] ?? Infinity) - 1);
  for (const piece of page.pieces) piece.open = piece.level < last;
}

/** Shows as many levels as are comfortable to read, in the first of these directions that allows it. */
function showTop(directions) {
  let most = TOP_NODES;
  do {
    unfold(most);
    for (view.across of directions) {
      fit();
      if (view.scale >= COMFORTABLE) return;
    }
  } while (view.shown.length <= most && (most = view.shown.length - 1) > 0);
  // A root with very many branches cannot be read whole.
  zoom(COMFORTABLE / view.scale, onScreen(page.pieces[0]));
}

/** Unfolds the way to a piece, and brings it on screen at a legible size. */
function reveal(piece) {
  around(page.pieces[0], () => {
    for (let above = piece.parent; above; above = above.parent) above.open = true;
  });
  if (view.scale < LEGIBLE) view.scale = 0.8;
  onScreen(piece).forEach((at, axis) => {
    const [before, after] = axis === view.across ? [0.5, 0.5] : [0, 1];
    const length = piece.card[axis] * view.scale;
    const [least, most] = [before * length + MARGIN, view.size[axis] - after * length - MARGIN];
    view.origin[axis] += Math.min(Math.max(at, least), most) - at;
  });
  draw();
}

function select(piece) {
  view.selected = piece;
  showNode(piece.node);
  draw();
}
