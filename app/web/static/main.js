/** The address after the # picks the screen, so that a reload comes back to it. */

import { explain } from "./api.js";
import { campaignScreen } from "./campaign.js";
import { button, capital, closeSheet, h } from "./dom.js";
import { editorScreen } from "./editor.js";
import { formsScreen } from "./forms.js";
import { homeScreen, missionScreen, replayScreen } from "./lobby.js";
import { playScreen } from "./play.js";

let visit = new AbortController();

/** @param {string[]} parts @param {AbortSignal} left */
function screen([name, ...rest], left) {
  if (name === "play") return playScreen(rest[0], left);
  if (name === "replay") return replayScreen(rest[0], rest[1] === "end", left);
  if (name === "editor") return editorScreen(rest.slice(0, 2).join("/"), rest[2]);
  if (name === "numbers") return formsScreen(rest.join("/"));
  if (name === "campaign") return campaignScreen(rest[0]);
  return name === "mission" ? missionScreen(rest.slice(0, 2).join("/"), rest[2]) : homeScreen();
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
  closeSheet();
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const parts = location.hash
    .split("/")
    .slice(1)
    .map((part) => part.replace(/[^\w-]/g, ""));
  const element = await screen(parts, signal).catch(trouble);
  if (signal.aborted) return;
  document.getElementById("app")?.replaceChildren(element);
  scrollTo(0, 0);
}

// The token is in a cookie by now, and need not sit in the address bar.
history.replaceState(null, "", location.pathname + location.hash);
addEventListener("hashchange", route);
route();
