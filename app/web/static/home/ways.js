/** How a game is to be played: its mode, whose numbers, and who rolls and draws. A mission and a skirmish share it. */

import { chanceSwitches } from "../lib/chances.js";
import { h, replace } from "../lib/dom.js";
import { segments } from "../lib/fields.js";
import { recall, remember } from "../lib/storage.js";
import { folding } from "../lib/widgets.js";
import { habits, realByKind, realIn } from "./start.js";

/** Each mode's name, and what it is for. @type {Record<string, [string, string]>} */
const MODES = {
  quick: ["Quick play", "Your own table, with no board to enter. Each enemy gets a short card of orders."],
  table: ["At my table", "Exact orders for your own table. You trace the board once, and copy your moves."],
  screen: ["On screen", "The whole game on this screen. You need no box."],
};

/**
 * The controls, and what they come to. `mode` is the one to start with, if it is not the player's usual one.
 * @param {string} mission @param {{ box: string | null, hasCards: boolean, chances?: Chances, mode?: string }} offered
 * @param {() => void} modeChanged
 */
export function waysToPlay(mission, { box, hasCards, chances, mode: given }, modeChanged) {
  const names = Object.entries(MODES).filter(([name]) => hasCards || name !== "quick");
  const wanted = given || (habits.quick ? "quick" : habits.mode);
  let mode = names.some(([name]) => name === wanted) ? wanted : habits.mode;
  const [byKind, real] = [realByKind(mission), () => realIn(mission)];
  const [purpose, switches] = [h("p", { class: "soft purpose" }), h("div")];
  const boxes =
    box &&
    segments("Cards and numbers", { mine: "My box", "stand-ins": "OpFor's stand-ins" }, box, (chosen) => {
      box = chosen;
    });
  const show = () => {
    purpose.textContent = MODES[mode][1];
    if (boxes) boxes.hidden = mode === "screen";
    if (chances) replace(switches, ...chanceSwitches(chances, real, (topics) => remember(byKind, topics)));
  };
  const modes = segments("Play", Object.fromEntries(names.map(([name, [label]]) => [name, label])), mode, (chosen) => {
    mode = chosen;
    remember("habits", Object.assign(habits, { quick: mode === "quick" }, mode !== "quick" && { mode }));
    show();
    modeChanged();
  });
  /** @param {"dice" | "cards"} key @param {string} label @param {Record<string, string>} choices */
  const habit = (key, label, choices) =>
    segments(label, choices, habits[key], (value) => {
      remember("habits", Object.assign(habits, { [key]: value }));
      remember(byKind, null);
      show();
    });
  show();
  return {
    modes: h("div", { class: "modes" }, modes, purpose),
    controls: [
      boxes,
      habit("dice", "Dice", { app: "OpFor rolls", real: "I roll" }),
      habit("cards", "Cards", { app: "OpFor draws", real: "I draw" }),
      chances && folding("Choose for each roll and deck", Boolean(recall(byKind, null)), switches),
    ],
    chosen: () => ({ mode, box, real: real() }),
  };
}
