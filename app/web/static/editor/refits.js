/** Changes to a board's frame that its tracing must follow: rows and columns put in or taken out, and a quarter turn. */

import { clamp } from "../lib/geometry.js";

/** @param {Point} point @param {number} axis @param {number} value @returns {Point} */
export const withAxis = ([x, y], axis, value) => (axis ? [x, value] : [value, y]);

/**
 * Put `count` columns (axis 0) or rows (axis 1) in before the one numbered `at`, from 0. A negative count takes them out.
 * @param {DraftBoard} board @param {number} axis @param {number} at @param {number} count @returns {Refit}
 */
export function splice({ columns, rows }, axis, at, count) {
  return {
    size: withAxis([columns, rows], axis, [columns, rows][axis] + count),
    added: count > 0 ? { axis, at } : undefined,
    square(square) {
      if (square[axis] < at) return square;
      return square[axis] < at - count ? null : withAxis(square, axis, square[axis] + count);
    },
    point(point, middle) {
      const along = point[axis];
      if (count < 0) return withAxis(point, axis, along - clamp(along - at, 0, -count));
      return along > at || (along === at && middle[axis] > at) ? withAxis(point, axis, along + count) : point;
    },
  };
}

/** A quarter turn clockwise. @param {DraftBoard} board @returns {Refit} */
export const quarterTurn = ({ columns, rows }) => ({
  size: [rows, columns],
  square: ([x, y]) => [rows - 1 - y, x],
  point: ([x, y]) => [rows - y, x],
});

/** A draft's photos, a quarter turn clockwise. They are redrawn only when they are used. @param {Draft} draft @returns {Partial<Draft>} */
export const turnedPhotos = ({ size: [width, height], corners, takenTurns, flatTurns }) => ({
  size: [height, width],
  corners: corners.map(([x, y]) => [height - y, x]),
  takenTurns: (takenTurns + 1) % 4,
  flatTurns: (flatTurns + 1) % 4,
});
