/** The address after the # picks the screen, so that a reload comes back to it. */

import { editorScreen } from "./editor/screen.js";
import { campaignScreen } from "./home/campaign.js";
import { gameScreen } from "./home/game.js";
import { missionScreen } from "./home/mission.js";
import { allEntered, numbersScreen } from "./home/numbers.js";
import { positionScreen } from "./home/position.js";
import { recordScreen } from "./home/record.js";
import { deletedScreen, savedScreen } from "./home/saved.js";
import { replayScreen } from "./home/saved-replay.js";
import { homeScreen } from "./home/screen.js";
import { skirmishScreen } from "./home/skirmish.js";
import { pathOf } from "./lib/addresses.js";
import { explain } from "./lib/api.js";
import { button, linkButton } from "./lib/buttons.js";
import { finishTyping, h } from "./lib/dom.js";
import { closeSheet } from "./lib/sheets.js";
import { ignoreDoubleTaps } from "./lib/taps.js";
import { capital } from "./lib/text.js";
import { callout, row } from "./lib/widgets.js";
import { playScreen } from "./play/screen.js";

let visit = new AbortController();

/** The screen at an address. A mission's addresses end with the campaign that it is played in, if any. @param {string[]} parts @param {AbortSignal} left */
function screen([name, ...rest], left) {
  const [first = ""] = rest;
  const mission = rest.slice(0, 2).join("/");
  if (name === "play") return playScreen(pathOf(first), left);
  if (name === "replay") return replayScreen(pathOf(first), rest[1] === "end", left, rest[1] === "in" ? rest[2] : "");
  if (name === "editor") return editorScreen(mission, rest[2] ?? "1", rest[3]);
  if (name === "numbers") return numbersScreen(mission, left, rest[2]);
  if (name === "position") return positionScreen(mission, left);
  if (name === "campaign") return campaignScreen(first);
  if (name === "game") return gameScreen(first);
  if (name === "skirmish") return skirmishScreen(first);
  if (name === "saved") return savedScreen();
  if (name === "record") return recordScreen();
  if (name === "deleted") return deletedScreen();
  return name === "mission" ? missionScreen(mission, rest[2]) : homeScreen();
}

/** A name from the address. It cannot lead a request out of its own folder. @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part).replace(/\/|^\.+$/g, "");
  } catch {
    return "";
  }
}

/** @param {unknown} error */
function errorScreen(error) {
  const ways = row(button("Try again", route, { class: "primary" }), linkButton("#/", "Home"));
  return h("main", { class: "page" }, h("h1", {}, "That did not open"), callout(capital(explain(error))), ways);
}

async function route() {
  finishTyping();
  closeSheet();
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const parts = location.hash.split("/").slice(1).map(decoded);
  const app = document.getElementById("app");
  // While the next screen loads, a second tap on this one must not start a second game.
  app?.firstElementChild?.setAttribute("inert", "");
  await allEntered();
  const element = await screen(parts, signal).catch(errorScreen);
  if (signal.aborted) return;
  app?.replaceChildren(element);
  scrollTo(0, 0);
}

// The token is in a cookie by now, and need not sit in the address bar.
history.replaceState(null, "", location.pathname + location.hash);
ignoreDoubleTaps();
addEventListener("hashchange", route);
route();
