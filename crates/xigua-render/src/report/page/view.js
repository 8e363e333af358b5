// Which nodes are unfolded, and which part of them is on screen.
/* global page, layOut, draw */
/* exported LEGIBLE, byId, stage, view, orient, scales, around, fit, pan, zoom, unfold, showTop, reveal */

const [LEGIBLE, LARGEST, MARGIN, TOP_NODES, COMFORTABLE] = [0.3, 2.5, 16, 80, 0.62];
const byId = (id) => document.getElementById(id);
const stage = byId("tree");
const view = {
  across: page.across,
  scale: 1,
  origin: [0, 0],
  size: [0, 0],
  /** Whether the reader has left the view as it was fitted. */
  isFitted: true,
  bounds: [],
  shown: [],
  drawn: new Set(),
  traced: new Set(),
  found: new Set(),
  selected: page.drawings[0],
};

for (const drawing of page.drawings) {
  const node = Object.assign(page.nodes[drawing.id], { drawing });
  const parent = node.parent?.drawing;
  Object.assign(drawing, { node, parent, children: [], level: parent ? parent.level + 1 : 0 });
  parent?.children.push(drawing);
}

/** Turns breadth and depth into x and y, and back. */
const orient = (a, b) => (view.across === 0 ? [a, b] : [b, a]);
/** The scale at which an axis of the tree just fits. */
const fitting = (axis) => Math.max(1, view.size[axis] - 2 * MARGIN) / (view.bounds[axis][1] - view.bounds[axis][0]);
/** Once cards are specks, an axis that already fits stops shrinking, so that a wide tree keeps its shape. */
const scales = () => [0, 1].map((axis) => Math.max(view.scale, Math.min(LEGIBLE, fitting(axis))));
const onScreen = (drawing) =>
  orient(drawing.centre, drawing.start).map((at, axis) => view.origin[axis] + at * scales()[axis]);

function arrange() {
  view.shown = page.drawings.filter(
    (drawing) => (drawing.shown = !drawing.parent || (drawing.parent.shown && drawing.parent.open)),
  );
  view.bounds = layOut(view.shown, view.across);
}

function pan(moves) {
  view.origin = view.origin.map((at, axis) => at + moves[axis]);
  view.isFitted = false;
  draw();
}

/** Makes a change, and keeps `drawing` where it is on screen. */
function around(drawing, change) {
  const before = onScreen(drawing);
  change();
  arrange();
  pan(onScreen(drawing).map((after, axis) => before[axis] - after));
}

function fit() {
  arrange();
  view.isFitted = true;
  view.scale = Math.min(1.4, fitting(0), fitting(1));
  view.origin = scales().map(
    (scale, axis) => (view.size[axis] - scale * (view.bounds[axis][0] + view.bounds[axis][1])) / 2,
  );
  draw();
}

function zoom(factor, point = view.size.map((length) => length / 2)) {
  const before = scales();
  view.scale = Math.min(LARGEST, Math.max(Math.min(LEGIBLE, fitting(0), fitting(1)), view.scale * factor));
  pan(scales().map((scale, axis) => (view.origin[axis] - point[axis]) * (scale / before[axis] - 1)));
}

/** Unfolds as many levels as hold no more than `most` nodes, and always the first. */
function unfold(most) {
  const levels = page.drawings.map((drawing) => drawing.level).sort((a, b) => a - b);
  const last = Math.max(1, (levels[most] ?? Infinity) - 1);
  for (const drawing of page.drawings) drawing.open = drawing.level < last;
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
  zoom(COMFORTABLE / view.scale, onScreen(page.drawings[0]));
}

/** Unfolds the way to a node, and brings it (or the last node above it that is drawn) on screen at a legible size. */
function reveal(node) {
  while (!node.drawing) node = node.parent;
  const { drawing } = node;
  around(page.drawings[0], () => {
    for (let above = drawing.parent; above; above = above.parent) above.open = true;
  });
  if (view.scale < COMFORTABLE) view.scale = 0.8;
  const moves = onScreen(drawing).map((at, axis) => {
    const length = drawing.card[axis] * view.scale;
    const start = axis === view.across ? at - length / 2 : at;
    return start < 0 || start + length > view.size[axis] ? (view.size[axis] - length) / 2 - start : 0;
  });
  pan(moves);
}
