// The panels beside the tree: the chosen node, and the form that traces a case. Text only ever goes in as text.
/* global page, rule, trace, view, byId, reveal, startViewer */
/* exported showNode */

const [MAX_CLASSES, MAX_ENDS, MAX_NAMES, UNSEEN] = [3, 3, 4, -1];
const INPUT_TYPES = { number: "number", date: "date", "date-time": "datetime-local", time: "time" };

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const note = (text) => make("p", { className: "note" }, text);
const row = (className, name, ...cells) => make("tr", { className }, make("th", {}, name), ...cells);

const brief = (names) => names.slice(0, MAX_NAMES).join(", ") + (names.length > MAX_NAMES ? " and others" : "");

function percent(share) {
  if (Math.abs(share - 1) < 1e-12) return "100%";
  const rounded = `${(share * 100).toFixed(1)}%`;
  return { "0.0%": "<0.1%", "100.0%": ">99.9%" }[rounded] ?? rounded;
}

/** A bar for each of the likeliest of these pairs of a class and its share. */
function classTable(shares) {
  const likeliest = shares.filter(([, share]) => share > 0).sort((a, b) => b[1] - a[1]);
  const rows = likeliest.slice(0, MAX_CLASSES).map(([code, share]) => {
    const [name, colour] = page.classes[code];
    const bar = make("div", { className: "bar", style: `width:${100 * share}%;background:${colour}` });
    return row("", name, make("td", { className: "track" }, bar), make("td", {}, percent(share)));
  });
  return make("table", {}, ...rows);
}

function runnersUp(splits) {
  if (!splits) return [note("Training recorded no runner-up splits for this node.")];
  const rows = splits.map(([split, score, isChosen]) => row(isChosen ? "chosen" : "", split, make("td", {}, score)));
  return [note("The chosen split and its runners-up, by score"), make("table", { id: "runners-up" }, ...rows)];
}

function showNode(node) {
  const clauses = rule(node).map((clause, place) => make("li", {}, `${place === 0 ? "if" : "and"} ${clause}`));
  const lead = (node.parent ? "then " : "For all rows, ") + (node.split ? "the best guess is " : "");
  byId("node").replaceChildren(
    make("h2", {}, `Node ${node.id}`),
    make("ul", { id: "rule" }, ...clauses, make("li", {}, lead, make("b", {}, node.answer))),
    note(node.weight === 0 ? "No training row came here, so it answers as its parent does." : node.drawing.support),
    classTable(node.probabilities ?? []),
    ...(node.split ? runnersUp(page.runners_up[node.id]) : []),
  );
}

function control({ index, notation, categories }) {
  const id = `feature-${index}`;
  if (notation)
    return make("input", {
      id,
      type: INPUT_TYPES[notation],
      step: notation === "number" ? "any" : "1",
      placeholder: "don't know",
    });
  const menu = make("select", { id }, new Option("don't know", ""));
  categories.forEach((name, code) => menu.append(new Option(name, code)));
  menu.append(new Option("(something else)", UNSEEN));
  return menu;
}

/** A feature's value in the form. A browser gives dates and times in milliseconds, as the model has them. */
function valueIn(feature) {
  const field = byId(`feature-${feature}`);
  return field.value === "" ? null : (field.valueAsNumber ?? Number(field.value));
}

/** Why the answer is what it is. */
function reasons(ends) {
  const path = ({ node }) => {
    const stop = node.split ? "; the next value has no branch, so this node answers" : "";
    return `Node ${node.id}: ${rule(node).join(" and ") || "all rows"}${stop}`;
  };
  if (ends.length === 1) return [note(path(ends[0]))];
  const parts = ends.slice(0, MAX_ENDS).map((end) => note(`${percent(end.part)} · ${path(end)} → ${end.node.answer}`));
  return [note(`Blanks spread the case over ${ends.length} nodes.`), ...parts];
}

function showAnswer() {
  const unread = [...byId("case").elements].find((field) => field.validity.badInput);
  if (unread) {
    byId("answer").replaceChildren(note(`The value of ${unread.previousSibling.textContent} cannot be read yet.`));
    return;
  }
  const { passed, ends, probabilities, words } = trace(valueIn);
  ends.sort((a, b) => b.part - a.part);
  const asked = new Set(passed.map((node) => node.split?.feature));
  const blanks = page.features
    .filter(({ index }) => asked.has(index) && valueIn(index) === null)
    .map(({ name }) => name);
  byId("answer").replaceChildren(
    make("strong", {}, words),
    classTable([...probabilities.entries()]),
    ...(blanks.length > 0 ? [note(`Asked for, and taken as blank: ${brief(blanks)}.`)] : []),
    ...reasons(ends),
  );
  for (const { index } of page.features)
    byId(`feature-${index}`).parentNode.className = asked.has(index) ? "asked" : "";
  view.traced = new Set(passed);
  let end = ends[0].node;
  while (!end.drawing) end = end.parent;
  reveal(end.drawing);
}

for (const feature of page.features) byId("case").append(make("label", {}, feature.name, control(feature)));
byId("case").oninput = showAnswer;
byId("case").onsubmit = (event) => event.preventDefault();
byId("answer").append(note("Fill in what you know, and the case is traced down the tree. The rest may stay blank."));
startViewer();
