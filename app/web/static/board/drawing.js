/** The board's parts as SVG. A square is 100 units. Shape, not colour alone, tells things apart. */

import { svg } from "../lib/dom.js";
import { distance } from "../lib/geometry.js";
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
  tall: [60, ""],
  special: [60, "M0 30q15-12 30 0t30 0"],
  low: [24, "M0 24L24 0"],
  screen: [40, "M20 18v4"],
  zone: [60, ""],
};

/** Text that stays level however the board is turned. @param {Point} xy @param {string} text @param {string} style @param {number | string} dy */
export function label([x, y], text, style, dy = 0) {
  const words = svg("text", { class: style, y: dy }, text);
  return svg("g", { transform: `translate(${x} ${y})` }, svg("g", { class: "upright" }, words));
}

/** The parts of a board that never change. @param {Board} board */
export function ground(board) {
  const locations = Object.entries(board.locations);
  return [
    svg("path", { class: "floor", d: board.floor }),
    ...Object.entries(board.terrain).map(([kind, d]) => terrain(kind, d)),
    board.photo &&
      recall("backdrop", true) &&
      svg("image", { class: "photo", preserveAspectRatio: "none", ...board.photo }),
    svg("path", { class: "cells", d: locations.map(([, location]) => location.path).join("") }),
    ...board.tiles.flatMap(({ name, path, xy }) => [
      svg("path", { class: "tile-edge", d: path }),
      label(xy, name, "tile-name", 14),
    ]),
    ...locations.flatMap(([name, { xy, head }]) =>
      head ? zoneHeading(board, name, head) : [label(xy, name, "name", 24)],
    ),
    board.free && svg("path", { class: "roofs", d: board.free.roofs }),
    board.free && svg("path", { class: "cells", d: board.free.ruler }),
    svg("path", { class: "fences", d: board.fences }),
    svg("path", { class: "walls", d: board.walls }),
  ];
}

/** @param {Board} board @param {Figure | undefined} figure @param {number[]} inches */
export const rangeRings = ({ free }, figure, inches) =>
  free && figure
    ? inches.map((n) => svg("circle", { class: "ring", cx: figure.xy[0], cy: figure.xy[1], r: n * free.inch }))
    : [];

/** A shared location's name, and under it the places that it is part of. @param {Board} board @param {string} name @param {Point} head */
function zoneHeading(board, name, head) {
  const places = board.places.filter((place) => place.at.includes(name));
  return [
    label(head, name, "zone-name", 16),
    ...places.map((place, row) => label(head, place.label.replace(/ \(.*/, ""), "zone-place", 56 + 34 * row)),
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
  // The lines are spaced by the letters' size, which has a floor in pixels.
  // A spot's label ends above the middle of its square, and so clear of the square's name.
  const middle = size > 2 ? (lines.length - 1) / 2 : lines.length - 0.8;
  const below = (/** @type {number} */ index) => `${index - middle}em`;
  const style = size > 2 ? "area-name" : "spot-name";
  return svg("g", { class: "place-label" }, ...lines.map((line, index) => label(xy, line, style, below(index))));
}

/** Doors, tokens, vehicles' bodies, and areas such as gas. @param {Board} board @param {Scene} scene */
export function fixtures(board, scene) {
  const [gone, covered] = [true, false].map((isGone) =>
    scene.areas.filter((area) => area.gone === isGone).flatMap(({ at }) => at),
  );
  const shaded = covered.map((at) => locate(board, at)?.path ?? "");
  const places = board.shared ? [] : board.places.filter(({ at }) => !at.some((square) => gone.includes(square)));
  return [
    ...places.map((place) => svg("path", { class: place.blocked ? "blocked" : "place", d: place.path })),
    ...places.filter((place) => !place.blocked).map(placeLabel),
    ...gone.flatMap((at) => [svg("path", { class: "blocked", d: locate(board, at)?.path }), cross(whereIs(board, at))]),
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
      const chip = svg(
        "g",
        { transform: `translate(${17 * counts[location] - 9} -7)` },
        svg("circle", { r: 8 }),
        svg("text", {}, mark),
      );
      const attributes = { class: "chip", "data-token": location, transform: `translate(${foot})` };
      return [svg("g", attributes, svg("title", {}, name), svg("g", { class: "upright pixels" }, chip))];
    }),
  );
}

const cross = (/** @type {Point} */ xy) =>
  svg("path", { class: "fallen", d: "M-26-26L26 26M26-26L-26 26", transform: `translate(${xy})` });

/** Routes as arrows, with sight lines, deaths and arrivals. @param {Board} board @param {Passage[]} passages */
export function routeArrows(board, passages) {
  const xy = (/** @type {string} */ name) => whereIs(board, name);
  const each = (/** @type {"arrivals" | "deaths"} */ kind) => [
    ...new Set(passages.flatMap((passage) => passage[kind])),
  ];
  return [
    ...each("arrivals").map((at) => svg("path", { class: "arrival", d: locate(board, at)?.path })),
    ...passages.flatMap(({ sight, route, mine }) => [
      ...sight.map((line) => svg("polyline", { class: "sight", points: line.map(xy).join(" ") })),
      route.length > 1 && arrow(route.map(xy), mine, 62),
    ]),
    ...each("deaths").map((at) => cross(xy(at))),
  ];
}

/** An arrow whose tip is on the last of some points. @param {Board} board @param {string[]} way */
export function wayArrow(board, way) {
  return arrow(
    way.map((name) => whereIs(board, name)),
    true,
    24,
  );
}

/** An arrow that stops short, so that its head shows beside the figure. @param {Point[]} route @param {boolean} mine @param {number} short */
function arrow(route, mine, short) {
  // On a free table the last corners may be under the figure.
  const end = route[route.length - 1];
  const points = [...route.filter((xy, index) => !index || distance(xy, end) > short), end];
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

/** @param {Board} board @param {Record<string, string>} lit */
export const highlights = (board, lit) =>
  Object.entries(lit).flatMap(([name, text]) => {
    const { path = "", xy = [0, 0] } = locate(board, name) ?? {};
    return [
      svg("path", { class: "lit", d: path, "data-lit": name }),
      label(xy, text || "•", "cost", board.shared ? 70 : -14),
    ];
  });

/** A blot on each location, the stronger the more wounds were taken there. @param {Board} board @param {HotSpot[]} spots */
export function hotSpots(board, spots) {
  const most = Math.max(...spots.map(({ wounds }) => wounds));
  return spots.map(({ at, wounds }) => {
    const [cx, cy] = whereIs(board, at);
    return svg("circle", {
      class: "hot-spot",
      cx,
      cy,
      r: board.shared ? 90 : 55,
      opacity: 0.15 + (0.6 * wounds) / most,
    });
  });
}
