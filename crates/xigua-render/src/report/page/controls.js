// The buttons, pointer and keys that fold, pan and zoom the tree.
/* global page, LEGIBLE, byId, stage, view, orient, around, fit, zoom, unfold, showTop, reveal, select, draw */
/* exported startViewer */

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
  if (next) {
    reveal(next);
    select(next);
  }
}

function pointed(event) {
  const { left, top } = stage.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

function listenToPointer() {
  let drag = null;
  stage.onpointerdown = (event) =>
    (drag = { start: [event.clientX, event.clientY], origin: view.origin.slice(), moved: false });
  stage.onpointermove = (event) => {
    if (!drag || event.buttons === 0) return;
    const moves = [event.clientX - drag.start[0], event.clientY - drag.start[1]];
    drag.moved ||= Math.hypot(...moves) > 4;
    if (!drag.moved) return;
    stage.setPointerCapture(event.pointerId);
    view.origin = moves.map((move, axis) => drag.origin[axis] + move);
    draw();
  };
  stage.onclick = (event) => {
    const [drawing, wasDrag] = [event.target.closest("#cards > g")?.drawing, drag?.moved];
    drag = null;
    if (wasDrag) return;
    if (drawing) (event.target.closest(".toggle") ? toggle : select)(drawing);
    else if (view.scale < LEGIBLE) zoom(4, pointed(event));
  };
  stage.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), pointed(event));
    },
    { passive: false },
  );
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
  byId("fold").onclick = () => showTop([view.across]);
  stage.onkeydown = onKey;
  listenToPointer();
  new ResizeObserver(() => measure() && fit()).observe(stage);
  measure();
  showTop([0, 1]);
  select(page.drawings[0]);
}
