/** The names that are written on the ground. Where they would run into each other, the lesser ones are left out. */

/** What always shows, and then the names that give way to it, most useful first. */
const ON_ZONES = [".zone-name, .chip, .token .body", ".zone-place", ".tile-name"];
const ON_SQUARES = [".token .body", ".place-label", ".close .name"];
/** In pixels: letters do not fill their boxes, so these may overlap a little. */
const SLACK = 3;

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) =>
  Math.min(a.right, b.right) > Math.max(a.left, b.left) &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

/** @param {SVGSVGElement} frame @param {Board} board */
export function thinOutNames(frame, board) {
  const [fixed, ...lesser] = (board.shared ? ON_ZONES : ON_SQUARES).map((selector) =>
    [...frame.querySelectorAll(selector)].map((element) => ({ element, box: element.getBoundingClientRect() })),
  );
  const taken = fixed.map(({ box }) => box);
  for (const { element, box } of lesser.flat()) {
    const isCrowded = taken.some((other) => overlap(box, other));
    element.classList.toggle("crowded", isCrowded);
    if (!isCrowded) taken.push(box);
  }
}
