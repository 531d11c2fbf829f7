/** Locations by name. A free table has no list of them: any point is one, named by its inches from two edges. */

/** @param {Board} board @param {string} name @returns {LocationShape | undefined} */
export function locate(board, name) {
  if (!board.free || !name.includes(",")) return board.locations[name];
  const { inch } = board.free;
  const [x, y] = name.split(",").map((inches) => Number(inches) * inch);
  const r = inch / 2;
  return { xy: [x, y], path: `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0` };
}

/** @param {Board} board @param {string} name @returns {Point} */
export const whereIs = (board, name) => locate(board, name)?.xy ?? [0, 0];

/** The location that was tapped, or that a tapped figure is on. @param {Hit} hit */
export const locationOf = (hit) => ("figure" in hit ? hit.figure.at : "location" in hit ? hit.location : null);

/** The name of a point of a free table, or null if it is off the edge. @param {FreeTable} free @param {Point} at */
export function pointAt({ inch, size }, at) {
  const inside = at.every((along, axis) => along >= 0 && along <= size[axis]);
  return inside ? at.map((along) => Math.round((10 * along) / inch) / 10).join() : null;
}

/** A point of a free table as a tape finds it, from the two nearest edges. @param {FreeTable} free @param {string} name */
export function inInches({ inch, size }, name) {
  const edges = [
    ["west", "east"],
    ["north", "south"],
  ];
  const parts = name.split(",").map((text, axis) => {
    const [near, far] = [Number(text), size[axis] / inch - Number(text)];
    return `${Math.round(10 * Math.min(near, far)) / 10}″ from the ${edges[axis][Number(far < near)]}`;
  });
  return parts.join(", ");
}
