// Drawing only what is on screen, and below a legible size only specks, so that any tree stays quick.
/* global page, STEM, STUB, LEGIBLE, byId, stage, view, orient, scales */
/* exported draw */

/** Edges are cut off this far outside the screen. */
const BEYOND = 2000;
/** Nodes nearer to each other than this many pixels share one speck. */
const SPECK = 3;
const point = (breadth, depth) => orient(breadth, depth).join(" ");

function draw() {
  const [paths, lastSpeck, drawn, locate] = [new Map(), [], new Set(), locator()];
  const add = (paint, path) => paths.set(paint, (paths.get(paint) ?? "") + path);
  for (const piece of view.shown) {
    const at = locate(piece);
    const isTraced = view.traced.has(piece.node);
    if (!at || (at.b === lastSpeck[piece.level] && !isTraced)) continue;
    lastSpeck[piece.level] = at.b;
    if (piece.parent) add(edgePaint(piece, isTraced), edgePath(at));
    if (view.scale < LEGIBLE) add(`fill="${piece.colour ?? "#c3c9d0"}"`, speckPath(at));
    else if (at.isCardVisible) {
      drawn.add(piece);
      element(piece).setAttribute("transform", `translate(${point(at.b, at.to)}) scale(${view.scale})`);
    }
  }
  // Sorting puts the traced edges on top.
  const markup = [...paths.keys()].sort().map((paint) => `<path ${paint} d="${paths.get(paint)}"/>`);
  byId("lines").innerHTML = markup.join("");
  for (const piece of view.drawn) if (!drawn.has(piece)) piece.element.remove();
  view.drawn = drawn;
  drawRing();
}

/**
 * A function that gives a piece's place on screen, or null if it is off it. Its edge runs from breadth `a` and depth
 * `from`, by way of `turn`, to breadth `b` and depth `to`; its card goes on to `end`.
 */
function locator() {
  const [breadthScale, depthScale] = orient(...scales());
  const [breadthOrigin, depthOrigin] = orient(...view.origin);
  const [breadth, depth] = orient(...view.size);
  const grain = view.scale < LEGIBLE ? SPECK : 1;
  const across = ({ centre }) => {
    const at = breadthOrigin + Math.round((centre * breadthScale) / grain) * grain;
    return Math.round(Math.min(breadth + BEYOND, Math.max(-BEYOND, at)));
  };
  const along = (at) => Math.round(depthOrigin + at * depthScale);
  const endOf = (piece) => along(piece.start + piece.card[1 - view.across]);
  return (piece) => {
    const parent = piece.parent ?? piece;
    const [a, b, from, to, end] = [across(parent), across(piece), endOf(parent), along(piece.start), endOf(piece)];
    const half = Math.max(1, (piece.card[view.across] * breadthScale) / 2);
    const reach = Math.max(half, piece.label[view.across] * breadthScale);
    const spans = (low, high) => high > -reach && low < breadth + reach;
    if (end < -STEM || Math.min(from, to) > depth || !spans(Math.min(a, b), Math.max(a, b))) return null;
    return { a, b, from, turn: along(piece.turn), to, end, half, isCardVisible: spans(b, b) };
  };
}

function edgePaint(piece, isTraced) {
  const width = Math.max(isTraced ? 2.5 : 0.7, piece.thickness * view.scale);
  const dashes = piece.node.weight === 0 && !isTraced && view.scale >= LEGIBLE ? ' stroke-dasharray="3 3"' : "";
  return `stroke="${isTraced ? "var(--ink)" : "#a5aeb8"}" stroke-width="${width}" fill="none"${dashes}`;
}

function edgePath({ a, b, from, turn, to }) {
  if (view.scale < LEGIBLE) return `M${point(a, from)} ${point(a, turn)} ${point(b, turn)} ${point(b, to)}`;
  const corner = 9 * view.scale;
  const step = Math.max(-corner, Math.min(corner, (b - a) / 2));
  const out = `${point(a, turn - corner)}Q${point(a, turn)} ${point(a + step, turn)}`;
  const down = `${point(b - step, turn)}Q${point(b, turn)} ${point(b, turn + corner)}`;
  return `M${point(a, from)}L${out}L${down}L${point(b, to)}`;
}

function speckPath({ b, to, end, half }) {
  const [low, high] = [Math.round(b - half), Math.round(b + half)];
  return `M${point(low, to)} ${point(high, to)} ${point(high, end)} ${point(low, end)}Z`;
}

/** The piece's label, card and fold button, around the point where its edge meets its card. */
function element(piece) {
  const look = `${view.across} ${piece.open}`;
  piece.element ??= Object.assign(document.createElementNS(stage.namespaceURI, "g"), { id: `node-${piece.id}`, piece });
  if (piece.look !== look) {
    const along = 1 - view.across;
    const moved = (breadth, depth, markup) => `<g transform="translate(${point(breadth, depth)})">${markup}</g>`;
    const at = (block, depth) =>
      moved(-block[view.across] / 2, depth, block[2].map((at) => page.fragments[at]).join(""));
    const sign = `<circle r="7"/><path d="M-3.5 0h7${piece.open ? "" : "M0 -3.5v7"}"/>`;
    const toggle = moved(0, piece.card[along] + 5, `<g class="toggle ${piece.open ? "" : "folded"}">${sign}</g>`);
    piece.element.innerHTML =
      at(piece.label, -STUB - piece.label[along]) + at(piece.card, 0) + (piece.children.length ? toggle : "");
    piece.look = look;
  }
  if (!piece.element.isConnected) byId("cards").append(piece.element);
  return piece.element;
}

function drawRing() {
  const { selected } = view;
  const [x, y] = orient(-selected.card[view.across] / 2, 0).map((at) => at - 3);
  const ring = {
    x,
    y,
    width: selected.card[0] + 6,
    height: selected.card[1] + 6,
    visibility: view.drawn.has(selected) ? "visible" : "hidden",
  };
  ring.transform = selected.element?.getAttribute("transform") ?? "";
  for (const [name, value] of Object.entries(ring)) byId("ring").setAttribute(name, value);
}
