/** The chance of winning by turn, as a chart that scrubs the board. */

import { svg } from "../lib/dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 124, 36, 12, 8, 20];

export const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;

/**
 * `mark` puts the cursor on a turn. A finished game's line ends at its result.
 * @param {Review} review @param {string} turn The game's word for one. @param {(at: number) => void} go
 */
export function chanceChart({ estimates, moments, winner, player }, turn, go) {
  const end = Number(winner === player);
  const last = estimates[estimates.length - 1].turn;
  const result = winner ? [{ turn: last + 1, at: Number.MAX_VALUE, chance: end, low: end, high: end }] : [];
  const points = [...estimates, ...result];
  const [first, span] = [points[0].turn, Math.max(1, points[points.length - 1].turn - points[0].turn)];
  const x = (/** @type {number} */ number) => LEFT + ((WIDTH - LEFT - RIGHT) * (number - first)) / span;
  const y = (/** @type {number} */ chance) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - chance);
  const line = (/** @type {"chance" | "low" | "high"} */ key) => points.map((one) => `${x(one.turn)},${y(one[key])}`);
  const cursor = svg("line", { class: "now", y1: TOP, y2: y(0) });
  const scrub = (/** @type {PointerEvent} */ event) => {
    const { left, width } = element.getBoundingClientRect();
    const off = (/** @type {{ turn: number }} */ one) =>
      Math.abs(x(one.turn) - ((event.clientX - left) * WIDTH) / width);
    if (event.buttons) go(points.reduce((best, one) => (off(one) < off(best) ? one : best)).at);
  };
  const told = estimates.map((one) => `${turn} ${one.turn}: ${percent(one.chance)}`).join(", ");
  const every = Math.ceil(span / 10);
  /** @type {SVGSVGElement} */
  const element = svg(
    "svg",
    {
      class: "chance-chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `Your chance of winning. ${told}.`,
      pointerdown: scrub,
      pointermove: scrub,
    },
    ...[0, 0.5, 1].flatMap((chance) => [
      svg("line", { class: "grid", x1: LEFT, x2: WIDTH - RIGHT, y1: y(chance), y2: y(chance) }),
      svg("text", { x: LEFT - 4, y: y(chance) + 4, "text-anchor": "end" }, percent(chance)),
    ]),
    ...estimates
      .filter((one) => (one.turn - first) % every === 0)
      .map((one) => svg("text", { x: x(one.turn), y: HEIGHT - 4, "text-anchor": "middle" }, String(one.turn))),
    svg("polygon", { class: "band", points: [...line("high"), ...line("low").reverse()].join(" ") }),
    svg("polyline", { class: "chance", points: line("chance").join(" ") }),
    ...moments.map(({ turn: number, before, after }) =>
      svg("line", { class: "swing", x1: x(number), y1: y(before), x2: x(number + 1), y2: y(after) }),
    ),
    ...points.map((one) => svg("circle", { cx: x(one.turn), cy: y(one.chance), r: 2.5 })),
    cursor,
  );
  const mark = (/** @type {number} */ at) => {
    const now = points.filter((one) => one.at <= at).pop() ?? points[0];
    for (const name of ["x1", "x2"]) cursor.setAttribute(name, String(x(now.turn)));
  };
  return { element, mark };
}
