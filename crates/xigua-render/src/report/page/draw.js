// Drawing only what is on screen, and below a legible size only specks, so that any tree stays quick.
/* global page, LEGIBLE, byId, stage, view, orient, scales */
/* exported draw */

/** Edges are cut off this far outside the screen. */
const BEYOND = 2000;
/** Nodes nearer to each other than this many pixels share one speck. */
const SPECK = 3;
const point = (breadth, depth) => orient(breadth, depth).join(" ");

function draw() {
  const [paths, lastSpeck, drawn, locate] = [new Map(), [], new Set(), locator()];
  const add = (paint, path) => paths.set(paint, (paths.get(paint) ?? "") + path);
  for (const drawing of view.shown) {
    const at = locate(drawing);
    const isTraced = view.traced.has(drawing.node);
    const isFound = view.found.has(drawing.node);
    const isFaded = view.found.size > 0 && !isFound && !isTraced;
    if (!at || (at.b === lastSpeck[drawing.level] && !isTraced && !isFound)) continue;
    lastSpeck[drawing.level] = at.b;
    if (drawing.parent) add(edgePaint(drawing, isTraced), edgePath(at));
    if (view.scale < LEGIBLE) add(speckPaint(drawing, isFound, isFaded), speckPath(at));
    else if (at.isCardVisible) {
      drawn.add(drawing);
      element(drawing).setAttribute("transform", `translate(${point(at.b, at.to)}) scale(${view.scale})`);
      drawing.element.classList.toggle("faded", isFaded);
    }
  }
  // Sorting puts the traced edges on top.
  const markup = [...paths.keys()].sort().map((paint) => `<path ${paint} d="${paths.get(paint)}"/>`);
  byId("lines").innerHTML = markup.join("");
  for (const drawing of view.drawn) if (!drawn.has(drawing)) drawing.element.remove();
  view.drawn = drawn;
  drawRing();
}

/**
 * A function that gives a drawing's place on screen, or null if it is off it. Its edge runs from breadth `a` and depth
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
  const endOf = (drawing) => along(drawing.start + drawing.card[1 - view.across]);
  return (drawing) => {
    const parent = drawing.parent ?? drawing;
    const [a, b, from, to, end] = [
      across(parent),
      across(drawing),
      endOf(parent),
      along(drawing.start),
      endOf(drawing),
    ];
    const half = Math.max(1, (drawing.card[view.across] * breadthScale) / 2);
    const reach = Math.max(half, drawing.label[view.across] * breadthScale);
    const spans = (low, high) => high > -reach && low < breadth + reach;
    if (end < -page.spacing.stem || Math.min(from, to) > depth || !spans(Math.min(a, b), Math.max(a, b))) return null;
    return { a, b, from, turn: along(drawing.turn), to, end, half, isCardVisible: spans(b, b) };
  };
}

function edgePaint(drawing, isTraced) {
  const width = Math.max(isTraced ? 2.5 : 0.7, drawing.thickness * view.scale);
  const dashes = drawing.node.weight === 0 && !isTraced && view.scale >= LEGIBLE ? ' stroke-dasharray="3 3"' : "";
  return `stroke="${isTraced ? "var(--ink)" : "#a5aeb8"}" stroke-width="${width}" fill="none"${dashes}`;
}

function edgePath({ a, b, from, turn, to }) {
  if (view.scale < LEGIBLE) return `M${point(a, from)} ${point(a, turn)} ${point(b, turn)} ${point(b, to)}`;
  const corner = page.spacing.corner * view.scale;
  const step = Math.max(-corner, Math.min(corner, (b - a) / 2));
  const out = `${point(a, turn - corner)}Q${point(a, turn)} ${point(a + step, turn)}`;
  const down = `${point(b - step, turn)}Q${point(b, turn)} ${point(b, turn + corner)}`;
  return `M${point(a, from)}L${out}L${down}L${point(b, to)}`;
}

function speckPaint(drawing, isFound, isFaded) {
  const paint = `fill="${isFaded ? "#e4e7eb" : (drawing.colour ?? "#c3c9d0")}"`;
  return isFound ? `stroke="var(--ink)" ${paint}` : paint;
}

function speckPath({ b, to, end, half }) {
  const [low, high] = [Math.round(b - half), Math.round(b + half)];
  return `M${point(low, to)} ${point(high, to)} ${point(high, end)} ${point(low, end)}Z`;
}

/** The drawing's label, card and fold button, around the point where its edge meets its card. */
function element(drawing) {
  const look = `${view.across} ${drawing.open}`;
  drawing.element ??= Object.assign(document.createElementNS(stage.namespaceURI, "g"), {
    id: `node-${drawing.id}`,
    drawing,
  });
  if (drawing.look !== look) {
    const along = 1 - view.across;
    const moved = (breadth, depth, markup) => `<g transform="translate(${point(breadth, depth)})">${markup}</g>`;
    const at = (block, depth) =>
      moved(-block[view.across] / 2, depth, block[2].map((at) => page.fragments[at]).join(""));
    const sign = `<circle r="7"/><path d="M-3.5 0h7${drawing.open ? "" : "M0 -3.5v7"}"/>`;
    const toggle = moved(0, drawing.card[along] + 5, `<g class="toggle ${drawing.open ? "" : "folded"}">${sign}</g>`);
    const label = at(drawing.label, -page.spacing.stub - drawing.label[along]);
    drawing.element.innerHTML = label + at(drawing.card, 0) + (drawing.children.length ? toggle : "");
    drawing.look = look;
  }
  if (!drawing.element.isConnected) byId("cards").append(drawing.element);
  return drawing.element;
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
