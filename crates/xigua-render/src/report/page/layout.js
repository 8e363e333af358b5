// Placing the unfolded nodes, as picture/packing.rs and picture/layout.rs place them all.
/* global page */
/* exported layOut */

const SNAP_DISTANCE = 22;

/** A contour's two sides at a level from its top. Its levels are stored deepest first. */
function sidesAt({ levels, shift }, level) {
  return levels[levels.length - 1 - level].map((side) => side + shift);
}

function union(a, b) {
  const [tall, short] = a.levels.length < b.levels.length ? [b, a] : [a, b];
  for (let level = 0; level < short.levels.length; level++) {
    const [[low, high], sides] = [sidesAt(short, level), tall.levels[tall.levels.length - 1 - level]];
    [sides[0], sides[1]] = [Math.min(sides[0], low - tall.shift), Math.max(sides[1], high - tall.shift)];
  }
  return tall;
}

/** Puts each subtree as close after those before it as it will go; with `sign` -1, in a mirror. */
function pack(contours, levels, sign) {
  const frontier = new Array(levels).fill(-Infinity);
  return contours.map((contour) => {
    const length = Math.min(levels, contour.levels.length);
    const sides = Array.from({ length }, (_, level) => sidesAt(contour, level).map((side) => sign * side));
    const need = (pair, level) => frontier[level] + page.spacing.gaps[Math.min(level, 1)] - Math.min(...pair);
    const place = sides.reduce((most, pair, level) => Math.max(most, need(pair, level)), 0);
    sides.forEach((pair, level) => (frontier[level] = place + Math.max(...pair)));
    return place;
  });
}

function offsets(contours) {
  if (contours.length < 2) return contours.map(() => 0);
  const shared = contours.map((contour) => contour.levels.length).sort((a, b) => b - a)[1];
  const backwards = pack([...contours].reverse(), shared, -1).reverse();
  const places = pack(contours, shared, 1).map((place, child) => (place - backwards[child]) / 2);
  const midway = (places[0] + places.at(-1)) / 2;
  const middle = places.find((place) => Math.abs(place - midway) < SNAP_DISTANCE) ?? midway;
  return places.map((place) => Math.floor(place - middle));
}

/**
 * Gives each drawing its `centre` across the tree, and the depths `turn` of its edge and `start` of its card.
 * `across` is the axis of breadth: 0 for x, 1 for y. Returns the tree's bounds on the x and y axes.
 */
function layOut(drawings, across) {
  const breadth = (drawing) => Math.max(drawing.card[across], drawing.label[across]);
  const [bands, { stem, drop, stub }] = [[], page.spacing];
  for (const drawing of [...drawings].reverse()) {
    const children = drawing.open ? drawing.children : [];
    let whole = { levels: [], shift: 0 };
    offsets(children.map((child) => child.contour)).forEach((offset, branch) => {
      children[branch].centre = offset;
      children[branch].contour.shift += offset;
      whole = union(whole, children[branch].contour);
    });
    whole.levels.push([-0.5, 0.5].map((half) => half * breadth(drawing) - whole.shift));
    drawing.contour = whole;
    const { labels = 0, cards = 0 } = bands[drawing.level] ?? {};
    bands[drawing.level] = {
      labels: Math.max(labels, drawing.label[1 - across]),
      cards: Math.max(cards, drawing.card[1 - across]),
    };
  }
  let [low, high, depth] = [0, 0, 0];
  bands.forEach((band, level) => {
    band.turn = depth + stem;
    band.start = level === 0 ? 0 : band.turn + drop + band.labels + stub;
    depth = band.start + band.cards;
  });
  for (const drawing of drawings) {
    drawing.centre = drawing.parent ? drawing.centre + drawing.parent.centre : 0;
    ({ turn: drawing.turn, start: drawing.start } = bands[drawing.level]);
    [low, high] = [
      Math.min(low, drawing.centre - breadth(drawing) / 2),
      Math.max(high, drawing.centre + breadth(drawing) / 2),
    ];
  }
  const [broad, deep] = [[low, high], [0, depth + stem]];
  return across === 0 ? [broad, deep] : [deep, broad];
}
