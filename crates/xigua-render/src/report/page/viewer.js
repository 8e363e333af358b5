// The tree that folds, pans and zooms. Only what is on screen is drawn, and below a legible size only as specks.
/* global page, layOut, STEM, STUB, showNode */
/* exported reveal, startViewer */

const [LEGIBLE, LARGEST, MARGIN, TOP_NODES, COMFORTABLE] = [0.3, 2.5, 20, 60, 0.7];
const byId = (id) => document.getElementById(id);
const stage = byId("tree");
const view = { across: 0, scale: 1, origin: [0, 0], size: [0, 0], bounds: [], shown: [], drawn: new Set(), traced: new Set(), selected: page.pieces[0] };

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
const onScreen = (piece) => orient(piece.centre, piece.start).map((at, axis) => view.origin[axis] + at * scales()[axis]);

function arrange() {
  view.shown = page.pieces.filter((piece) => (piece.shown = !piece.parent || (piece.parent.shown && piece.parent.open)));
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
  view.origin = scales().map((scale, axis) => (view.size[axis] - scale * (view.bounds[axis][0] + view.bounds[axis][1])) / 2);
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

/** Shows as many levels as are comfortable to read. */
function showTop() {
  for (let most = TOP_NODES; most > 1; most = view.shown.length - 1) {
    unfold(most);
    fit();
    if (view.scale >= COMFORTABLE || view.shown.length > most) break;
  }
  // A root with very many branches cannot be read whole.
  if (view.scale < LEGIBLE) zoom(COMFORTABLE / view.scale, onScreen(page.pieces[0]));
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

function draw() {
  const [[zoomB, zoomD], [originB, originD], [sizeB, sizeD]] = [scales(), view.origin, view.size].map((pair) => orient(...pair));
  const [paths, lastSpeck, drawn, along] = [new Map(), [], new Set(), 1 - view.across];
  const add = (paint, path) => paths.set(paint, (paths.get(paint) ?? "") + path);
  const point = (breadth, depth) => orient(breadth, depth).join(" ");
  const breadthOf = (piece) => Math.round(Math.min(sizeB + 2000, Math.max(-2000, originB + piece.centre * zoomB)));
  const depthOf = (depth) => Math.round(originD + depth * zoomD);
  for (const piece of view.shown) {
    const parent = piece.parent ?? piece;
    const [a, b, half] = [breadthOf(parent), breadthOf(piece), Math.max(0.5, (piece.card[view.across] * zoomB) / 2)];
    const [from, to, end] = [parent.start + parent.card[along], piece.start, piece.start + piece.card[along]].map(depthOf);
    const [reach, isTraced, speck] = [Math.max(half, piece.label[view.across] * zoomB), view.traced.has(piece.node), `${b} ${end}`];
    if (end < -STEM || Math.min(from, to) > sizeD || Math.max(a, b) < -reach || Math.min(a, b) > sizeB + reach) continue;
    if (speck === lastSpeck[piece.level] && !isTraced) continue;
    lastSpeck[piece.level] = speck;
    if (piece.parent) {
      const width = Math.max(isTraced ? 2.5 : 0.6, piece.thickness * view.scale);
      const dashes = piece.node.weight === 0 && !isTraced && view.scale >= LEGIBLE ? "3 3" : "none";
      const [turn, corner] = [depthOf(piece.turn), 9 * view.scale];
      const step = Math.max(-corner, Math.min(corner, (b - a) / 2));
      const out = `${point(a, turn - corner)}Q${point(a, turn)} ${point(a + step, turn)}`;
      const down = `${point(b - step, turn)}Q${point(b, turn)} ${point(b, turn + corner)}`;
      const paint = `stroke="${isTraced ? "var(--ink)" : "#a5aeb8"}" stroke-width="${width}" stroke-dasharray="${dashes}" fill="none"`;
      add(paint, `M${point(a, from)}L${out}L${down}L${point(b, to)}`);
    }
    if (view.scale < LEGIBLE) {
      add(`fill="${piece.colour ?? "#c3c9d0"}"`, `M${point(b - half, to)} ${point(b + half, to)} ${point(b + half, end)} ${point(b - half, end)}Z`);
    } else if (b > -reach && b < sizeB + reach) {
      drawn.add(piece);
      element(piece).setAttribute("transform", `translate(${point(b, to)}) scale(${view.scale})`);
    }
  }
  // Sorting puts the traced edges on top.
  byId("lines").innerHTML = [...paths.keys()].sort().map((paint) => `<path ${paint} d="${paths.get(paint)}"/>`).join("");
  for (const piece of view.drawn) if (!drawn.has(piece)) piece.element.remove();
  view.drawn = drawn;
  drawRing();
}

/** The piece's label, card and fold button, around the point where its edge meets its card. */
function element(piece) {
  const look = `${view.across} ${piece.open}`;
  piece.element ??= Object.assign(document.createElementNS(stage.namespaceURI, "g"), { id: `node-${piece.id}`, piece });
  if (piece.look !== look) {
    const along = 1 - view.across;
    const at = (block, depth) => `<g transform="translate(${orient(-block[view.across] / 2, depth)})">${block[2]}</g>`;
    const sign = `<circle r="7"/><path d="M-3.5 0h7${piece.open ? "" : "M0 -3.5v7"}"/>`;
    const toggle = `<g class="toggle ${piece.open ? "" : "folded"}" transform="translate(${orient(0, piece.card[along] + 5)})">${sign}</g>`;
    piece.element.innerHTML = at(piece.label, -STUB - piece.label[along]) + at(piece.card, 0) + (piece.children.length ? toggle : "");
    piece.look = look;
  }
  if (!piece.element.isConnected) byId("cards").append(piece.element);
  return piece.element;
}

function drawRing() {
  const { selected } = view;
  const [x, y] = orient(-selected.card[view.across] / 2, 0).map((at) => at - 3);
  const ring = { x, y, width: selected.card[0] + 6, height: selected.card[1] + 6, visibility: view.drawn.has(selected) ? "visible" : "hidden" };
  ring.transform = selected.element?.getAttribute("transform") ?? "";
  for (const [name, value] of Object.entries(ring)) byId("ring").setAttribute(name, value);
}

function toggle(piece) {
  around(piece, () => (piece.open = !piece.open));
}

function onKey(event) {
  const { parent, children } = view.selected;
  const sibling = (step) => parent?.children[parent.children.indexOf(view.selected) + step];
  const [[ArrowLeft, ArrowUp], [ArrowRight, ArrowDown]] = [orient(sibling(-1), parent), orient(sibling(1), children[0])];
  const next = { ArrowLeft, ArrowUp, ArrowRight, ArrowDown }[event.key];
  if (event.key === "Enter" && view.selected.shown) toggle(view.selected);
  if (event.key.startsWith("Arrow")) event.preventDefault();
  if (next) {
    reveal(next);
    select(next);
  }
}

function listenToPointer() {
  let drag = null;
  stage.onpointerdown = (event) => (drag = { start: [event.clientX, event.clientY], origin: view.origin.slice(), moved: false });
  stage.onpointermove = (event) => {
    if (!drag || event.buttons === 0) return;
    const moves = [event.clientX - drag.start[0], event.clientY - drag.start[1]];
    drag.moved ||= Math.hypot(...moves) > 4;
    if (!drag.moved) return;
    if (event.isTrusted) stage.setPointerCapture(event.pointerId);
    view.origin = moves.map((move, axis) => drag.origin[axis] + move);
    draw();
  };
  stage.onclick = (event) => {
    const piece = drag?.moved ? null : event.target.closest("#cards > g")?.piece;
    drag = null;
    if (piece) (event.target.closest(".toggle") ? toggle : select)(piece);
  };
  stage.addEventListener("wheel", (event) => {
    const { left, top } = stage.getBoundingClientRect();
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), [event.clientX - left, event.clientY - top]);
  }, { passive: false });
}

/** Measures the stage, and says whether its size has changed. */
function measure() {
  const [{ width, height }, before] = [stage.getBoundingClientRect(), String(view.size)];
  view.size = [width, height];
  return String(view.size) !== before;
}

function startViewer() {
  const refit = (change) => () => {
    change();
    fit();
  };
  byId("zoom-in").onclick = () => zoom(1.5);
  byId("zoom-out").onclick = () => zoom(1 / 1.5);
  byId("fit").onclick = fit;
  byId("turn").onclick = refit(() => (view.across = 1 - view.across));
  byId("unfold").onclick = refit(() => unfold(Infinity));
  byId("fold").onclick = showTop;
  stage.onkeydown = onKey;
  listenToPointer();
  new ResizeObserver(() => measure() && fit()).observe(stage);
  measure();
  showTop();
  select(page.pieces[0]);
}
