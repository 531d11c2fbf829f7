/** Moving a board's zones as its frame changes. */

import { middleOf } from "../lib/geometry.js";
import { ends, pairOf } from "./edges.js";
import { movePlaces } from "./places.js";
import { squareName, squareXY } from "./squares.js";

/** An outline without the corners at which it does not turn. One with no inside has none left. @param {Point[]} shape @returns {Point[]} */
function tidied(shape) {
  const flat = shape.findIndex(([x, y], index) => {
    const [[x0, y0], [x1, y1]] = [shape.length - 1, 1].map((step) => shape[(index + step) % shape.length]);
    return Math.abs((x - x0) * (y1 - y) - (y - y0) * (x1 - x)) < 1e-9;
  });
  return flat < 0 ? shape : tidied(shape.filter((_, index) => index !== flat));
}

/**
 * A zone that is named after a square takes its new square's name. The centres and lines are left to be worked out.
 * @param {EditorPage} page @param {ZoneDraft} board @param {Refit} change @returns {ZoneDraft}
 */
export function refitZones(page, board, { size: [columns, rows], square, point }) {
  /** @type {ZoneDraft["zones"]} */ const zones = {};
  /** @type {Record<string, string>} */ const renamed = {};
  for (const [name, zone] of Object.entries(board.zones)) {
    const shape = tidied(zone.shape.map((corner) => point(corner, board.centres[name])));
    if (!shape.length) continue;
    const [, old, letters] = name.match(/^([A-Z]{1,2}\d+)([a-z]*)$/) ?? [];
    const [x, y] = (old && square(squareXY(old))) || middleOf(shape);
    let now = old && x >= 0 ? squareName(Math.floor(x), Math.floor(y)) + letters : name;
    while (now in zones) now += "b";
    renamed[name] = now;
    zones[now] = { ...zone, shape };
  }
  const successors = (/** @type {string} */ name) => (name in renamed ? [renamed[name]] : []);
  /** @template T @param {Record<string, T>} byPair @returns {Record<string, T>} */
  const moved = (byPair) =>
    Object.fromEntries(
      Object.entries(byPair).flatMap(([pair, value]) => {
        const names = ends(pair).flatMap(successors);
        return names.length === 2 ? [[pairOf(names), value]] : [];
      }),
    );
  const places = movePlaces(page, board, successors);
  return { ...board, columns, rows, zones, places, borders: moved(board.borders), sight: moved(board.sight) };
}
