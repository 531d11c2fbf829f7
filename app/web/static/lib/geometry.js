/** Points and outlines. */

export const distance = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** True if a point is inside an outline. @param {Point[]} shape @param {Point} point */
export function encloses(shape, [x, y]) {
  const crossings = shape.filter(([x1, y1], index) => {
    const [x0, y0] = shape.at(index - 1) ?? shape[0];
    return y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0);
  });
  return crossings.length % 2 === 1;
}

/** The mean of some points. @param {Point[]} points */
export const middleOf = (points) =>
  /** @type {Point} */ ([0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length));

/** @param {Point} point @param {number} factor @returns {Point} */
export const scaled = ([x, y], factor) => [x * factor, y * factor];

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
