/** Keeping figures and labels clear of one another. Lengths are pixels on the screen. */

import { distance } from "../lib/geometry.js";

const ROUNDS = 40;
const GAP = 2;
/** The points of a token's outline reach this many radii from its middle. */
const POINTS = 1.2;
/** The directions that a label is tried in, as eighths of a turn from straight up. */
const WAYS = [0, 1, 7, 2, 6, 4, 3, 5].map((eighths) => (eighths * Math.PI) / 4);

/** Push discs apart until none overlaps. Those that overlap nothing stay where they are. @param {Disc[]} discs */
export function fanOut(discs) {
  for (let round = 0, crowded = true; round < ROUNDS && crowded; round++) {
    crowded = false;
    for (const [index, one] of discs.entries())
      for (const other of discs.slice(0, index)) {
        const apart = distance(one.xy, other.xy);
        const push = (one.r + other.r + GAP - apart) / 2;
        if (push < 0.25) continue;
        const angle = apart ? Math.atan2(one.xy[1] - other.xy[1], one.xy[0] - other.xy[0]) : 2.4 * index;
        const [dx, dy] = [push * Math.cos(angle), push * Math.sin(angle)];
        one.xy = [one.xy[0] + dx, one.xy[1] + dy];
        other.xy = [other.xy[0] - dx, other.xy[1] - dy];
        crowded = true;
      }
  }
}

/** Finds room for labels, one after another, so that none covers a figure or an earlier label. */
export class Room {
  /** @type {{ xy: Point, half: Point }[]} */ #taken;

  /** @param {Disc[]} figures */
  constructor(figures) {
    this.#taken = figures.map(({ xy, r }) => ({ xy, half: [POINTS * r, POINTS * r] }));
  }

  /**
   * The nearest free spot for a label, as an offset from its anchor, or null if there is none within `reach`.
   * @param {Point} anchor @param {Point} size @param {number} reach
   */
  take([x, y], [width, height], reach) {
    for (let away = 0; away <= reach; away += 4)
      for (const angle of away ? WAYS : [0]) {
        /** @type {Point} */ const offset = [away * Math.sin(angle), -away * Math.cos(angle)];
        /** @type {Point} */ const xy = [x + offset[0], y + offset[1]];
        /** @type {Point} */ const half = [width / 2, height / 2];
        const isClear = this.#taken.every((other) =>
          [0, 1].some((axis) => Math.abs(other.xy[axis] - xy[axis]) > other.half[axis] + half[axis]),
        );
        if (!isClear) continue;
        this.#taken.push({ xy, half });
        return offset;
      }
    return null;
  }
}
