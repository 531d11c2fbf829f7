/** The replay of a save, from any moment of which a new game can start. */

import { call } from "../lib/api.js";
import { backLink, button, homeLink, iconButton, linkButton } from "../lib/buttons.js";
import { choiceSheet, sheet } from "../lib/sheets.js";
import { softText } from "../lib/widgets.js";
import { downloadLinks } from "../play/downloads.js";
import { replayViewer } from "../play/replay.js";
import { createAndOpen, opponentField } from "./start.js";

/** @param {string} id @param {boolean} fromGame @param {AbortSignal} left @param {string} campaign The one that it was opened from, if any. */
export async function replayScreen(id, fromGame, left, campaign = "") {
  /** @type {Replay} */ const replay = await call(`games/${id}/replay`);
  const { policies = [] } = replay;
  const playOn = (/** @type {Instruction} */ { entry, scene }) => {
    /** @type {Required<PlayOn>} */ const body = { entry, policy: "standard" };
    sheet(
      `Play on from ${replay.stage.turn.toLowerCase()} ${scene.turn}`,
      softText("A new game starts from this moment, with fresh dice, outside any campaign. This one stays as it is."),
      policies.length > 1 && opponentField(policies, body),
      button("Start", () => createAndOpen(`games/${id}/branches`, body, "play"), { class: "primary wide" }),
    );
  };
  const back = campaign ? homeLink(campaign) : backLink("#/saved", "Back to the saved games");
  const menu = () => choiceSheet("This game", linkButton(`#/play/${id}`, "Go to the game"), ...downloadLinks(id));
  return replayViewer(replay, {
    back: fromGame ? backLink(`#/play/${id}`, "Back to the game") : back,
    tools: [iconButton("menu", "Menu", menu)],
    extra: (shown) =>
      policies.length > 0 &&
      !shown.scene.result &&
      button("Play on from here…", () => playOn(shown), { class: "quiet" }),
    atEnd: fromGame,
    left,
  });
}
