/** The address after the # picks the screen, so that a reload comes back to it. */

import { explain } from "./api.js";
import { campaignScreen } from "./campaign.js";
import { button, capital, closeSheet, finishTyping, h, pathOf } from "./dom.js";
import { editorScreen } from "./editor.js";
import { allEntered, formsScreen } from "./forms.js";
import { homeScreen, missionScreen, replayScreen } from "./lobby.js";
import { playScreen } from "./play.js";

let visit = new AbortController();

/** A mission's screens end with the campaign that it is played in, if any. @param {string[]} parts @param {AbortSignal} left */
function screen([name, ...rest], left) {
  const [first = ""] = rest;
  const mission = rest.slice(0, 2).join("/");
  if (name === "play") return playScreen(pathOf(first), left);
  if (name === "replay") return replayScreen(pathOf(first), rest[1] === "end", left, rest[1] === "in" ? rest[2] : "");
  if (name === "editor") return editorScreen(mission, rest[2] ?? "1", rest[3]);
  if (name === "numbers") return formsScreen(mission, left, rest[2]);
  if (name === "campaign") return campaignScreen(first);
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
const trouble = (error) =>
  h(
    "main",
    { class: "page" },
    h("h1", {}, "That did not open"),
    h("p", { class: "callout" }, capital(explain(error))),
    h(
      "div",
      { class: "row" },
      button("Try again", route, { class: "primary" }),
      h("a", { class: "button", href: "#/" }, "Home"),
    ),
  );

async function route() {
  finishTyping();
  closeSheet();
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const parts = location.hash.split("/").slice(1).map(decoded);
  await allEntered();
  const element = await screen(parts, signal).catch(trouble);
  if (signal.aborted) return;
  document.getElementById("app")?.replaceChildren(element);
  scrollTo(0, 0);
}

// The token is in a cookie by now, and need not sit in the address bar.
history.replaceState(null, "", location.pathname + location.hash);
addEventListener("hashchange", route);
route();
