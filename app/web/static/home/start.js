/** Starting a game or a campaign. */

import { address } from "../lib/addresses.js";
import { call, once } from "../lib/api.js";
import { field } from "../lib/fields.js";
import { toast } from "../lib/sheets.js";
import { recall } from "../lib/storage.js";
/**
 * What the player has chosen on each mission's page, so that it is still chosen after a visit to the editor or forms.
 * @type {Map<string, { policy: string, side?: string, settings: Record<string, string> }>}
 */
export const chosenOptions = new Map();

/** How the player usually plays. `mode` is for a game on a board, and a first-time player starts with quick play. */
export const habits = recall("habits", { quick: true, mode: "table", dice: "app", cards: "app" });

/** The name under which a game's real rolls and decks are remembered, kind by kind. @param {string} mission */
export const realByKind = (mission) => `real:${mission.split("/")[0]}`;

/** What the player rolls and draws in a mission. @param {string} mission @returns {string[]} */
export const realIn = (mission) =>
  recall(realByKind(mission), null) ??
  /** @type {const} */ (["dice", "cards"]).filter((kind) => habits[kind] === "real");

/** Post something that makes a game or a campaign, and open its screen. @param {string} path @param {object} body @param {string} screen */
export const createAndOpen = (path, body, screen) =>
  once(async () => {
    /** @type {Created} */ const { id, warning } = await call(path, body);
    location.assign(address(screen, id));
    chosenOptions.clear();
    if (warning) toast(warning);
  });

/** Start a game's first mission on screen, with OpFor's dice. The player's habits stay as they are. @param {Game} game */
export const tryOnScreen = ({ missions: [first] }) =>
  createAndOpen("games", { mission: first.id, mode: "screen" }, "play");

/** @param {string[]} policies @param {{ policy: string }} chosen */
export const opponentField = (policies, chosen, changed = () => {}) =>
  field({ label: "Opponent", kind: "choice", value: chosen.policy, choices: policies }, (policy) => {
    chosen.policy = policy;
    changed();
  });
