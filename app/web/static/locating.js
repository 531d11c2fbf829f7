/** Locations by name. A free table has no list of them: any point is one, named by its inches from two edges. */

/** @param {Board} board @param {string} name @returns {Board["locations"][string] | undefined} */
export function locate(board, name) {
  if (!board.free || !name.includes(",")) return board.locations[name];
  const { inch } = board.free;
  const [x, y] = name.split(",").map((inches) => Number(inches) * inch);
  const r = inch / 2;
  return { xy: [x, y], path: `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0` };
}

/** @param {Board} board @param {string} name @returns {Point} */
export const whereIs = (board, name) => locate(board, name)?.xy ?? [0, 0];

/** The name of a point of a free table, or null if it is off the edge. @param {Ruled} free @param {Point} at */
export function pointAt({ inch, size }, at) {
  const inside = at.every((along, axis) => along >= 0 && along <= size[axis]);
  return inside ? at.map((along) => Math.round((10 * along) / inch) / 10).join() : null;
}

export const apart = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Whether a point is inside an outline. @param {Point[]} shape @param {Point} point */
export function encloses(shape, [x, y]) {
  const crossings = shape.filter(([x1, y1], index) => {
    const [x0, y0] = shape.at(index - 1) ?? shape[0];
    return y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0);
  });
  return crossings.length % 2 === 1;
}
