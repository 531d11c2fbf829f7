/** The board's parts as SVG. A square is 100 units. Shape, not colour alone, tells things apart. */

import { svg } from "../lib/dom.js";
import { middleOf } from "../lib/geometry.js";
import { recall } from "../lib/storage.js";
import { locate, whereIs } from "./locations.js";

/** @type {Record<string, [size: number, path: string]>} */
const TERRAIN = {
  paved: [60, ""],
  indoor: [60, ""],
  water: [60, "M0 30q15-12 30 0t30 0"],
  "partial-trees": [120, "M45 75l15-30l15 30z"],
  "full-trees": [60, "M15 45l15-30l15 30z"],
  building: [60, ""],
  low: [24, "M0 24L24 0"],
  screen: [40, "M20 18v4"],
  zone: [60, ""],
};

/** Inches between a free table's lines. */
const RULER_STEP = 4;
const TAG_BOX = { x: -46, y: -84, width: 92, height: 40, rx: 12 };

/** Text that stays level however the board is turned. @param {Point} xy @param {string} text @param {string} style */
export function label([x, y], text, style, dy = 0) {
  const words = svg("text", { class: style, y: dy }, text);
  return svg("g", { transform: `translate(${x} ${y})` }, svg("g", { class: "upright" }, words));
}

/** The parts of a board that never change. @param {Board} board */
export function ground(board) {
  const locations = Object.entries(board.locations);
  const shaded = board.shared ? [] : board.places;
  return [
    svg("path", { class: "floor", d: board.floor }),
    ...Object.entries(board.terrain).map(([kind, d]) => terrain(kind, d)),
    board.photo &&
      recall("backdrop", true) &&
      svg("image", { class: "photo", preserveAspectRatio: "none", ...board.photo }),
    ...shaded.map((place) => svg("path", { class: place.blocked ? "blocked" : "place", d: place.path })),
    svg("path", { class: "cells", d: locations.map(([, location]) => location.path).join("") }),
    ...board.tiles.flatMap(({ name, path, xy }) => [
      svg("path", { class: "tile-edge", d: path }),
      tileName(board, name, xy),
    ]),
    ...shaded.filter((place) => !place.blocked).map(placeLabel),
    ...locations.flatMap(([name, { xy, head }]) =>
      head ? zoneHeading(board, name, head) : [label(xy, name, "name", 24)],
    ),
    ...(board.free ? rulerLines(board.free) : []),
    svg("path", { class: "fences", d: board.fences }),
    svg("path", { class: "walls", d: board.walls }),
  ];
}

/** Lines to measure by, with their inches along the north and west edges, and the terrain's names. @param {FreeTable} free */
function rulerLines({ inch, size, ruler, landmarks }) {
  const marks = (/** @type {number} */ side) =>
    Array.from({ length: side / inch / RULER_STEP + 1 }, (_, n) => n * RULER_STEP);
  return [
    svg("path", { class: "cells", d: ruler }),
    ...marks(size[0]).map((n) => label([n * inch, -45], String(n), "inches")),
    ...marks(size[1]).map((n) => label([-55, n * inch], String(n), "inches")),
    ...Object.entries(landmarks).map(([name, xy]) => label(xy, name, "landmark")),
  ];
}

/** @param {Board} board @param {Figure | undefined} figure @param {number[]} inches */
export const rangeRings = ({ free }, figure, inches) =>
  free && figure
    ? inches.map((n) => svg("circle", { class: "ring", cx: figure.xy[0], cy: figure.xy[1], r: n * free.inch }))
    : [];

/** A tile's name, which shrinks to keep clear of a location's name on the same line. @param {Board} board @param {string} name @param {Point} xy */
function tileName(board, name, xy) {
  const gaps = Object.values(board.locations).map(({ head }) =>
    head && head[0] < xy[0] && Math.abs(head[1] - xy[1]) < 30 ? xy[0] - head[0] - 64 : Number.POSITIVE_INFINITY,
  );
  const words = label(xy, name, "tile-name", 14);
  const size = Math.max(14, Math.min(30, (1.7 * Math.min(...gaps)) / name.length));
  words.querySelector("text")?.style.setProperty("font-size", `${size}px`);
  return words;
}

/** A shared location's name, and under it the places that it is part of. @param {Board} board @param {string} name @param {Point} head */
function zoneHeading(board, name, head) {
  const places = board.places.filter((place) => place.at.includes(name));
  return [
    label(head, name, "zone-name", 16),
    ...places.map((place, row) => label(head, place.label.replace(/ \(.*/, ""), "zone-place", 48 + 26 * row)),
  ];
}

/** The fills for ground that is not plain. Each has a pattern as well as a colour. */
export const patterns = () => [
  svg(
    "pattern",
    { id: "hatch", width: 28, height: 28, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
    svg("rect", { width: 12, height: 28 }),
  ),
  ...Object.entries(TERRAIN).map(([id, [size, d]]) =>
    svg(
      "pattern",
      { id, width: size, height: size, patternUnits: "userSpaceOnUse" },
      svg("rect", { width: size, height: size }),
      svg("path", { d }),
    ),
  ),
];

/** The corners of an outline that is being drawn. @param {Point[]} corners @param {number} r */
export const handles = (corners, r) => corners.map(([cx, cy]) => svg("circle", { class: "handle", cx, cy, r }));

/** @param {string} kind @param {string} d */
export const terrain = (kind, d) => svg("path", { class: "terrain", fill: `url(#${kind})`, d });

/** @param {Place} place */
function placeLabel({ xy, label: text, size }) {
  const lines = size > 2 ? (text.match(/\S.{0,13}(?!\S)|\S+/g) ?? []) : text.split(" ").slice(-2);
  const [style, top, height] = size > 2 ? ["area-name", 6 - 20 * lines.length, 40] : ["spot-name", -28, 24];
  return svg("g", {}, ...lines.map((line, index) => label(xy, line, style, top + index * height)));
}

/** Doors, tokens, vehicles' bodies, and areas such as gas. @param {Board} board @param {Scene} scene */
export function fixtures(board, scene) {
  const shaded = scene.areas.flatMap((area) => area.at.map((at) => locate(board, at)?.path ?? ""));
  return [
    svg("path", { class: "shaded", d: shaded.join("") }),
    ...Object.entries(board.doors).map(([name, door]) =>
      svg("path", {
        class: `door${scene.closed.includes(name) ? " closed" : ""}${door.secure ? " secure" : ""}`,
        d: door.path,
        "data-door": name,
      }),
    ),
    ...scene.figures.flatMap(({ hull, covers, at }) => {
      if (hull) return [svg("polyline", { class: "hull", points: hull.join(" ") })];
      const under = covers && at ? [at, ...covers].map((name) => board.locations[name].path) : [];
      return under.map((d) => svg("path", { class: "covered", d }));
    }),
    ...tokenChips(board, scene),
  ];
}

/** The tokens, in a row along the foot of each location. @param {Board} board @param {Scene} scene */
function tokenChips(board, scene) {
  /** @type {Record<string, number>} */ const counts = {};
  return scene.tokens.flatMap(({ label: name, mark, at }) =>
    at.flatMap((location) => {
      if (!board.locations[location]) return [];
      const { xy, foot = [xy[0] - 46, xy[1] + 46] } = board.locations[location];
      counts[location] = (counts[location] ?? 0) + 1;
      /** @type {Point} */ const [cx, cy] = [foot[0] + 48 * counts[location] - 26, foot[1] - 20];
      const text = label([cx, cy], mark, mark.length > 1 ? "pair" : "");
      const disc = svg("circle", { cx, cy, r: 23 });
      return [svg("g", { class: "chip", "data-token": location }, svg("title", {}, name), disc, text)];
    }),
  );
}

/** A figure's drawing: round for the player's, eight-sided for the enemy's, and square for any other. @param {Board} board @param {Figure} figure */
export function figureToken(board, figure, waiting = 1, tag = "") {
  const outline = figure.neutral ? "M-31-31H31V31H-31Z" : "M-21-36H21L36-21V21L21 36H-21L-36 21V-21Z";
  const body = figure.mine || figure.template ? svg("circle", { r: 37 }) : svg("path", { d: outline });
  const angle = board.facings[figure.facing];
  const corner = (/** @type {string} */ style, /** @type {number} */ x, /** @type {string} */ text) =>
    svg("g", { class: style, transform: `translate(${x} 31)` }, svg("circle", { r: 17 }), svg("text", {}, text));
  return [
    svg("title", {}, [figure.who, ...Object.values(figure.tokens)].join(", ")),
    svg("circle", { class: "halo", r: 54 }),
    angle !== undefined && svg("path", { class: "nose", d: "M-19-31L0-55L19-31Z", transform: `rotate(${angle})` }),
    svg("g", { class: "body" }, body),
    svg(
      "g",
      { class: "upright" },
      figure.glyph.length > 1
        ? svg("text", { class: figure.glyph.length > 2 ? "glyph triple" : "glyph pair" }, figure.glyph)
        : svg("text", { class: "glyph" }, figure.glyph.toUpperCase()),
      figure.wounds > 0 && corner("wounds", 31, String(figure.wounds)),
      waiting > 1 ? corner("pip", -31, String(waiting)) : figure.pip && corner("pip", -31, figure.pip),
      tag && svg("g", { class: "tag" }, svg("rect", TAG_BOX), svg("text", { y: -64 }, tag)),
    ),
  ];
}

/** Routes as numbered arrows, with sight lines and deaths. @param {Board} board @param {Passage[]} passages */
export function routeArrows(board, passages) {
  const xy = (/** @type {string} */ name) => whereIs(board, name);
  const orders = passages.filter((passage) => passage.kind === "order" && passage.route.length > 0);
  const under = orders.flatMap((order) => [
    ...order.sight.map((line) => svg("polyline", { class: "sight", points: line.map(xy).join(" ") })),
    order.route.length > 1 && arrow(order.route.map(xy), order.mine, board.free ? 40 : 62),
  ]);
  // Where figures share a location, a number at its middle would seem to be on one that stayed there.
  /** @param {string[]} route @returns {Point} */
  const start = ([from, to = from]) => middleOf([xy(from), xy(board.shared ? to : from)]);
  const numbers =
    orders.length > 1
      ? orders.map((order, index) => orderNumber(start(order.route), index + 1, order.route.length > 1))
      : [];
  const deaths = [...new Set(passages.flatMap((passage) => passage.deaths))].map((at) =>
    svg("path", { class: "fallen", d: "M-26-26L26 26M26-26L-26 26", transform: `translate(${xy(at)})` }),
  );
  return { under: [...under, ...deaths], over: numbers };
}

/** An arrow that stops short, so that its head shows beside the figure. @param {Point[]} points @param {boolean} mine @param {number} short */
function arrow(points, mine, short) {
  const [[x0, y0], [x1, y1]] = points.slice(-2);
  const angle = Math.atan2(y1 - y0, x1 - x0);
  const tip = [x1 - short * Math.cos(angle), y1 - short * Math.sin(angle)];
  return svg(
    "g",
    { class: mine ? "route mine" : "route" },
    svg("circle", { cx: points[0][0], cy: points[0][1], r: 14 }),
    svg("polyline", { points: [...points.slice(0, -1), tip].join(" ") }),
    svg("path", { d: "M-12-22L24 0L-12 22Z", transform: `translate(${tip}) rotate(${(angle * 180) / Math.PI})` }),
  );
}

/** @param {Point} xy @param {number} number @param {boolean} moved */
function orderNumber([x, y], number, moved) {
  /** @type {Point} */ const at = moved ? [x - 24, y - 24] : [x - 34, y - 34];
  return svg("g", { class: "step" }, svg("circle", { cx: at[0], cy: at[1], r: 23 }), label(at, String(number), ""));
}

/** @param {Board} board @param {Record<string, string>} lit */
export const highlights = (board, lit) =>
  Object.entries(lit).flatMap(([name, text]) => {
    const { path = "", xy = [0, 0] } = locate(board, name) ?? {};
    return [
      svg("path", { class: "lit", d: path, "data-lit": name }),
      label(xy, text || "•", "cost", board.shared ? 70 : -14),
    ];
  });
