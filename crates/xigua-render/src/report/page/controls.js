// The buttons, pointers and keys that fold, pan and zoom the tree.
/* global page, LEGIBLE, byId, stage, view, orient, around, fit, pan, zoom, unfold, showTop, select, goTo */
/* exported startViewer */

/** A pointer that moves fewer pixels than this still clicks. */
const SLIP = 5;

function toggle(drawing) {
  around(drawing, () => (drawing.open = !drawing.open));
}

function onKey(event) {
  const { parent, children } = view.selected;
  const sibling = (step) => parent?.children[parent.children.indexOf(view.selected) + step];
  const [[ArrowLeft, ArrowUp], [ArrowRight, ArrowDown]] = [
    orient(sibling(-1), parent),
    orient(sibling(1), children[0]),
  ];
  const next = { ArrowLeft, ArrowUp, ArrowRight, ArrowDown }[event.key];
  if (event.key === "Enter" && view.selected.shown) toggle(view.selected);
  if (event.key.startsWith("Arrow")) event.preventDefault();
  if (next) goTo(next.node);
}

function pointed(event) {
  const { left, top } = stage.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** The middle of one or two pointers, and the distance between them. */
function grip(pointers) {
  const [a, b = a] = pointers.values();
  return { middle: a.map((at, axis) => (at + b[axis]) / 2), span: Math.hypot(a[0] - b[0], a[1] - b[1]) };
}

/** A drag pans and a pinch zooms. The wheel, or one finger up or down, is left to scroll the page. */
function listenToPointers() {
  const pointers = new Map();
  let travelled = 0;
  stage.onpointerdown = (event) => {
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, pointed(event));
    travelled = 0;
  };
  stage.onpointerup = stage.onpointercancel = (event) => pointers.delete(event.pointerId);
  stage.onpointermove = (event) => {
    if (!pointers.has(event.pointerId) || event.buttons === 0) return;
    const [before, after] = [grip(pointers), grip(pointers.set(event.pointerId, pointed(event)))];
    const moves = after.middle.map((at, axis) => at - before.middle[axis]);
    travelled += Math.hypot(...moves);
    if (travelled < SLIP && pointers.size === 1) return;
    if (event.isTrusted) stage.setPointerCapture(event.pointerId);
    pan(moves);
    if (before.span > 0) zoom(after.span / before.span, after.middle);
  };
  stage.onclick = (event) => {
    const drawing = event.target.closest("#cards > g")?.drawing;
    if (travelled >= SLIP) return;
    if (drawing && event.target.closest(".toggle")) toggle(drawing);
    else if (drawing) select(drawing.node);
    else if (view.scale < LEGIBLE) zoom(4, pointed(event));
  };
  const listen = (type, listener) => stage.addEventListener(type, listener, { passive: false });
  listen("touchmove", (event) => event.touches.length > 1 && event.preventDefault());
  // A pinch on a touchpad comes as the wheel with Ctrl.
  listen("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), pointed(event));
  });
}

/** Fits the tree again or, if the reader has moved it, keeps the same point in the middle. */
function onResize() {
  const [{ width, height }, before] = [stage.getBoundingClientRect(), view.size];
  if (width === 0 || (width === before[0] && height === before[1])) return;
  view.size = [width, height];
  if (view.isFitted) fit();
  else pan(view.size.map((length, axis) => (length - before[axis]) / 2));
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
  byId("fold").onclick = () => showTop([view.across]);
  stage.onkeydown = onKey;
  listenToPointers();
  document.body.classList.add("live");
  new ResizeObserver(onResize).observe(stage);
  onResize();
  showTop([page.across, 1 - page.across]);
  select(page.nodes[0]);
}
