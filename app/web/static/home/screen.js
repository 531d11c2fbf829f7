/** The home screen: games to go on with, campaigns, missions and replays. */

import { address } from "../lib/addresses.js";
import { call } from "../lib/api.js";
import { button, filePicker } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { callout, folding, section, tile, tileList } from "../lib/widgets.js";
import { createAndOpen } from "./start.js";

const MOST_SHOWN = 3;

/** @param {Save} save */
function saveTile({ id, title, played, problem, progress, result }) {
  if (problem) return tile("", title, problem);
  const when = new Date(played * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const note = `${result ? `${result.text} ` : ""}${progress} · ${when}`;
  return tile(address(result ? "replay" : "play", id), title, note, { replay: Boolean(result) });
}

/** @param {Save[]} saves */
function saveList(saves) {
  const [latest, older] = [saves.slice(0, MOST_SHOWN).map(saveTile), saves.slice(MOST_SHOWN).map(saveTile)];
  return [tileList(...latest), older.length > 0 && folding(`${older.length} older`, false, tileList(...older))];
}

/** @param {string} screen @param {Link[]} links */
const linkTiles = (screen, links) => links.map(({ id, title, note }) => tile(address(screen, id), title, note));

/** A game's campaign and missions. Only the first game's are open at first. @param {Game} game @param {number} index */
function missionList({ id, title, campaign, missions }, index) {
  const start = () => createAndOpen("campaigns", { game: id }, "campaign");
  const story = campaign && h("li", {}, button(`Start the ${campaign} campaign`, start, { class: "wide" }));
  const open = recall(`open:${title}`, index === 0);
  const list = folding(`New game: ${title}`, open, tileList(story, ...linkTiles("mission", missions)));
  list.classList.add("game");
  list.addEventListener("toggle", () => remember(`open:${title}`, list.open));
  return list;
}

export async function homeScreen() {
  /** @type {HomePage} */ const { games, saves, campaigns, problems } = await call("home");
  document.title = "OpFor";
  const going = saves.filter((save) => !save.result && !save.problem);
  const picker = filePicker((file) => createAndOpen("uploads/log", file, "replay"));
  const title = h("h1", {}, "OpFor", h("small", {}, "It plays the enemy, and tells you why."));
  return h(
    "main",
    { class: "page" },
    h("header", { class: "brand" }, h("img", { src: "/static/icon.svg", alt: "" }), title),
    going.length > 0 && h("section", { class: "continue" }, h("h2", {}, "Continue"), ...saveList(going)),
    campaigns.length > 0 && section("Campaigns", tileList(...linkTiles("campaign", campaigns))),
    ...games.map(missionList),
    ...problems.map((problem) => callout(`This mission of yours is left out. ${problem}`)),
    section(
      "Replays",
      ...saveList(saves.filter((save) => !going.includes(save))),
      button("Open a log file…", () => picker.click(), { class: "wide" }),
      picker,
    ),
  );
}
