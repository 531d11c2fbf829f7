/** The replay of a save, from any moment of which a new game can start. */

import { call, explain } from "../lib/api.js";
import { backLink, button, homeLink, iconButton, linkButton } from "../lib/buttons.js";
import { choiceSheet, sheet, toast } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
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
  /** @param {(done: number) => void} progress @returns {Promise<Review>} */
  async function review(progress) {
    while (!left.aborted) {
      /** @type {Reviewing} */ const { done, review: ready } = await call(`games/${id}/review`, {}).catch((error) => {
        throw new Error(capital(explain(error)));
      });
      if (ready) return ready;
      progress(done);
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
    throw new Error("The review goes on in the background.");
  }
  const tryIt = async (/** @type {BetterMove} */ { at, better }) => {
    const policy = replay.opponent && policies.includes(replay.opponent) ? replay.opponent : "standard";
    await createAndOpen(`games/${id}/branches`, { entry: at, policy }, "play");
    toast(`A new game from that moment. Try: ${better}`);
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
    review,
    tryIt,
  });
}
