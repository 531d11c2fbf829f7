/** The state of play: one line of it in the top bar, and all of it with the legend a tap away. */

import { inInches } from "../board/locations.js";
import { tokenIcon } from "../board/tokens.js";
import { h } from "../lib/dom.js";
import { sheet } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { softText } from "../lib/widgets.js";

/** A tracker with a longer value than this is not for the top bar. */
const BRIEF = 3;

/** The name that the player gave the save, if any, and its mission. @param {Stage} stage */
export const titleOf = ({ name, title }) => (name ? `${name}: ${title}` : title);

/** The turn, and then each counter. Those that the bar has no room for are left out whole. @param {Stage} stage @param {Scene} scene @param {string} note */
export function statusLine(stage, scene, note) {
  const counters = scene.trackers.filter(([, value]) => value.length <= BRIEF && value !== "yes");
  const flags = scene.trackers.filter(([, value]) => value === "yes");
  const enemies = scene.roster?.flatMap(({ side, ids }) => (side === "enemy" ? ids : []));
  if (enemies) counters.push(["Enemies", String(enemies.length)]);
  return [
    h("b", {}, scene.turn ? `${stage.turn} ${scene.turn}` : "Set-up"),
    note && h("span", {}, note),
    ...counters.map(([label, value]) => {
      const [, name = label, most] = label.match(/^(.*) \(of (\d+)\)$/) ?? [];
      return h("span", {}, `${name} `, h("b", {}, most ? `${value}/${most}` : value));
    }),
    ...flags.map(([label]) => h("span", {}, label)),
  ];
}

/** A figure's wounds and tokens, in words. @param {Stage} stage @param {Figure} figure */
export function condition({ wound }, { wounds, health, tokens }) {
  return (
    [wounds > 0 && `${wounds} of ${health} ${wound[1]}`, ...Object.values(tokens)].filter(Boolean).join(", ") ||
    "unhurt"
  );
}

/** Where a figure stands, in words. @param {Board} board @param {Figure} figure */
export function whereabouts({ free }, { at, level }) {
  if (!at) return "waiting to enter";
  return free ? inInches(free, at) + (level ? `, ${level}″ up` : "") : `at ${at}`;
}

/** @type {[Squad["side"], string][]} */
export const SIDES = [
  ["enemy", "The enemy"],
  ["mine", "Your figures"],
  ["neutral", "On neither side"],
];

const item = (/** @type {Child[]} */ ...parts) => h("li", {}, ...parts);
const list = (/** @type {string} */ title, /** @type {Node[]} */ items) =>
  items.length > 0 && h("section", {}, h("h3", {}, title), h("ul", { class: "legend" }, ...items));

/** @param {Stage} stage @param {Scene} scene */
export function statusSheet(stage, scene) {
  const trackers = scene.trackers.map(([label, value]) => item(h("span", {}, label), h("b", {}, value)));
  const cards = scene.inPlay.map((card) => item(card));
  const figures = scene.roster ? rosterLists(scene.roster) : boardLists(stage, scene);
  sheet(titleOf(stage), list("Counters", trackers), list("Cards in play", cards), ...figures);
}

/** @param {Squad[]} roster */
function rosterLists(roster) {
  const squad = (/** @type {Squad} */ { title, condition, ids }) =>
    item(h("span", {}, title, h("small", {}, ` ${condition}`)), ids.length > 1 && h("b", {}, `× ${ids.length}`));
  return SIDES.map(([side, title]) => list(title, roster.filter((one) => one.side === side).map(squad)));
}

/** The figures on a board, and its legend. @param {Stage} stage @param {Scene} scene */
function boardLists(stage, scene) {
  const board = stage.boards[scene.map];
  const figure = (/** @type {Figure} */ one) => {
    const notes = [whereabouts(board, one), !one.marker && condition(stage, one)].filter(Boolean).join("; ");
    return item(tokenIcon(one), h("span", {}, one.title, h("small", {}, ` ${notes}`)));
  };
  const place = (/** @type {Place} */ { label, at }) => item(h("span", {}, capital(label)), h("b", {}, at.join(", ")));
  const byType = [...scene.figures].sort((a, b) => a.shape - b.shape);
  const marks = [
    ...scene.tokens.map(({ mark, label }) => item(h("b", { class: "mark" }, mark), h("span", {}, label))),
    ...scene.areas.map(({ label, gone }) => item(gone ? "✕" : h("i", { class: "swatch" }), h("span", {}, label))),
  ];
  return [
    list("Your figures", scene.figures.filter(({ mine }) => mine).map(figure)),
    list("The enemy", byType.filter(({ mine, neutral }) => !mine && !neutral).map(figure)),
    list("On neither side", byType.filter(({ neutral }) => neutral).map(figure)),
    list("Marks on the board", marks),
    list("Places", board.shared && !board.free ? board.places.map(place) : []),
    softText(
      `On a figure, a yellow number counts ${stage.wound[1]}, a letter is a token's initial, and a point shows its facing.`,
      board.free &&
        " A flat one is Prone, a hollow one is a Marker, and a pale one is unconscious. ↑ gives the height that it stands at. Tap one for its profile.",
      Object.keys(board.doors).length > 0 && " A closed door is solid, and an open one is dashed.",
    ),
  ];
}
