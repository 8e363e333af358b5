// The panel of the chosen node. Users' text only ever goes in as text.
/* global page, say, path, rule, view, byId, reveal, draw, startViewer */
/* exported make, note, percent, classTable, select, goTo */

const MAX_CLASSES = 5;

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const note = (...children) => make("p", { className: "note" }, ...children);

function percent(share) {
  if (Math.abs(share - 1) < 1e-12) return "100%";
  const rounded = `${(share * 100).toFixed(1)}%`;
  return { "0.0%": "<0.1%", "100.0%": ">99.9%" }[rounded] ?? rounded;
}

/** A bar for each of the likeliest of these pairs of a class and its probability, and one for all the others. */
function classTable(pairs) {
  const likeliest = pairs.filter(([, share]) => share > 0).sort((a, b) => b[1] - a[1]);
  const others = likeliest.length > MAX_CLASSES ? likeliest.splice(MAX_CLASSES - 1) : [];
  const bars = likeliest.map(([code, share]) => [...page.classes[code], share]);
  const rest = others.reduce((sum, [, share]) => sum + share, 0);
  if (rest > 0) bars.push([say("page-other-classes", { count: others.length }), "var(--soft)", rest]);
  const rows = bars.map(([name, colour, share]) => {
    const bar = make("div", { className: "bar", style: `width:${100 * share}%;background:${colour}` });
    const cells = [make("th", {}, name), make("td", { className: "track" }, bar), make("td", {}, percent(share))];
    return make("tr", {}, ...cells);
  });
  return make("table", { className: "classes" }, ...rows);
}

/** Selects the rule as well, for a browser that keeps the clipboard from a local file. */
async function copyRule({ target }) {
  getSelection().selectAllChildren(byId("rule"));
  await navigator.clipboard?.writeText(byId("rule").textContent);
  if (navigator.clipboard) target.textContent = say("page-copied");
}

function showNode(node) {
  const clauses = rule(node).map((clause, place) => say(place === 0 ? "page-if" : "page-and", { clause }));
  const outcome = node.parent ? (node.split ? "page-then-so-far" : "page-then") : "page-for-all-rows";
  byId("node").replaceChildren(
    make("button", { id: "copy", onclick: copyRule }, say("page-copy")),
    make("h2", {}, say("page-node", { node: String(node.id) })),
    make("p", { id: "rule", tabIndex: 0 }, [...clauses, ""].join("\n"), make("b", {}, say(outcome, node))),
    note(node.weight === 0 ? say("page-empty-node") : say("page-in-training", node.drawing)),
    ...(node.probabilities ? [note(say("page-probabilities")), classTable(node.probabilities)] : []),
    make("div", { id: "runners-up", innerHTML: page.runners_up[node.id] ?? "" }),
  );
}

/** Shows a node's panel, and the path to it. */
function select(node) {
  while (!node.drawing) node = node.parent;
  view.selected = node.drawing;
  view.traced = new Set(path(node));
  showNode(node);
  draw();
}

function goTo(node) {
  reveal(node);
  select(node);
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-node]") ?? target.closest("tr")?.querySelector("a[data-node]");
  // Dragging across a row to copy it is no click.
  if (!link || !(link === target || getSelection().isCollapsed)) return;
  goTo(page.nodes[link.dataset.node]);
  byId("explorer").scrollIntoView({ block: "nearest" });
});
startViewer();
