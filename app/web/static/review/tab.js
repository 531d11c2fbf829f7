/** The viewer's Review tab. It needs no server, so that an exported page can use it too. */

import { button } from "../lib/buttons.js";
import { h, svg } from "../lib/dom.js";
import { toggle } from "../lib/fields.js";
import { choiceList, row, section, softText, table } from "../lib/widgets.js";
import { chanceChart } from "./chart.js";

/**
 * What the tab can do to the board: show it as it stood at a moment, or once an attack is told, or with a heat map.
 * @typedef {object} Viewer
 * @property {(at: number, overlay?: Overlay) => void} showAt
 * @property {(at: number) => void} showAttack
 * @property {(spots: HotSpot[]) => void} showHeat
 * @property {(move: BetterMove) => void} [tryIt]
 */

/** `mark` is told which moment the board shows. @param {Review} review @param {Stage} stage @param {Viewer} viewer */
export function reviewTab(review, { turn }, viewer) {
  const { estimates, moments, better_moves: moves, figures, heat } = review;
  const chart = estimates.length > 0 ? chanceChart(review, turn, viewer.showAt) : undefined;
  const link = (/** @type {NotedRoll | TurningPoint} */ moment, /** @type {(at: number) => void} */ show) =>
    button([h("b", {}, `${turn} ${moment.turn}.`), ` ${moment.text}`], () => show(moment.at), { class: "moment" });
  const sides = Object.values(review.luck).filter(({ attacks }) => attacks > 0);
  const children = [
    chart && section("Your chance of winning", chart.element),
    chart &&
      section(
        "Turning points",
        moments.length > 0
          ? choiceList(...moments.map((moment) => link(moment, viewer.showAt)))
          : softText("None is beyond the noise."),
      ),
    chart &&
      section(
        "Better moves",
        ...moves.map((move) => betterMove(move, turn, viewer)),
        moves.length === 0 && softText("None was found whose gain is beyond the noise."),
      ),
    sides.length > 0 &&
      section(
        "Luck",
        ...sides.flatMap(({ name, verdict, luckiest, unluckiest }) => [
          h("p", {}, h("b", {}, `${name}: `), verdict),
          choiceList(...[...luckiest, ...unluckiest].map((roll) => link(roll, viewer.showAttack))),
        ]),
        ...review.dice.map(faces),
      ),
    figures.length > 0 &&
      section(
        "Figures",
        table(
          ["Figure", "Kills", "Dealt", "Taken", "Deaths"],
          figures.map(({ name, kills, dealt, taken, deaths }) => [name, kills, dealt, taken, deaths]),
        ),
        heat.length > 0 && toggle("Show where the wounds were taken", false, (on) => viewer.showHeat(on ? heat : [])),
      ),
    section("What this rests on", ...review.basis.map((line) => softText(line))),
  ];
  return { children, mark: chart?.mark };
}

/** @param {BetterMove} move @param {string} turn @param {Viewer} viewer */
function betterMove(move, turn, { showAt, tryIt }) {
  const labelled = (/** @type {string[]} */ locations, /** @type {string} */ text) => locations.map((at) => [at, text]);
  const lit = Object.fromEntries([
    ...labelled(move.played_route.slice(-1), "you"),
    ...labelled(move.route.slice(-1), "better"),
    ...labelled(move.aimed_at, "target"),
  ]);
  return h(
    "article",
    { class: "better" },
    h("p", {}, h("b", {}, `${turn} ${move.turn}.`), ` You played: ${move.played}`),
    h("p", {}, h("b", {}, `Better: ${move.better}`), ` ${move.why}`),
    softText(move.text),
    row(
      button("Show it", () => showAt(move.at, { way: move.route, lit })),
      tryIt && button("Try it", () => tryIt(move), { class: "primary" }),
    ),
  );
}

/** How often each face of a die came up. @param {DiceCount} die */
function faces({ sides, counts, verdict }) {
  const most = Math.max(...counts);
  const bar = (/** @type {number} */ count, /** @type {number} */ index) =>
    svg(
      "g",
      { transform: `translate(${(index * 360) / sides})` },
      svg("rect", { x: 2, y: 44 - (44 * count) / most, width: 360 / sides - 4, height: (44 * count) / most }),
      svg("text", { x: 180 / sides, y: 57, "text-anchor": "middle" }, String(index + 1)),
    );
  const label = `How often each face came up, from 1: ${counts.join(", ")}.`;
  return h(
    "div",
    {},
    h("p", {}, h("b", {}, `OpFor's d${sides}, in ${counts.reduce((sum, count) => sum + count)} rolls. `), verdict),
    svg("svg", { class: "face-chart", viewBox: "0 0 360 60", role: "img", "aria-label": label }, ...counts.map(bar)),
  );
}
