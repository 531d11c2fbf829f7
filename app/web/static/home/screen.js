/** The home screen: what to go on with, the games, and the way to the saves. */

import { address } from "../lib/addresses.js";
import { call } from "../lib/api.js";
import { button, icon } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { callout } from "../lib/widgets.js";
import { addressOf, savedText } from "./saved-rows.js";
import { tryOnScreen } from "./start.js";

/** What was played last of all that is unfinished. A campaign's game under way stands for the campaign. @param {HomePage} page */
function lastPlayed({ saves: [save], campaigns }) {
  const campaign = campaigns.find(({ result, problem }) => !result && !problem);
  if (!save || !campaign) return save ?? campaign;
  return campaign.played > save.played && save.campaign !== (campaign.name || campaign.title) ? campaign : save;
}

/** @param {Saved} saved */
const continueCard = (saved) =>
  h(
    "a",
    { class: "lead", href: addressOf(saved) },
    h("div", {}, h("span", { class: "lead-kind" }, "Continue"), ...savedText(saved)),
    icon("forward"),
  );

const welcome = () =>
  callout(
    h("b", {}, "Is the box on your table? "),
    "Pick a game and a mission. With quick play there is no board to enter. With no box, tap Try.",
  );

/** @param {Game} game */
function gameRow(game) {
  const { id, title, campaign, missions } = game;
  const note = `${counted(missions.length, "mission")}${campaign ? " and a campaign" : ""}`;
  return h(
    "li",
    {},
    h("a", { href: address("game", id) }, h("div", {}, h("b", {}, title), h("small", {}, note)), icon("forward")),
    button("Try", () => tryOnScreen(game), { class: "quiet", "aria-label": `Try ${title} on screen` }),
  );
}

/** @param {HomePage} page */
function savedLink({ saveCount, campaigns }) {
  const counts = [saveCount && counted(saveCount, "game"), campaigns.length && counted(campaigns.length, "campaign")];
  const text = h("div", {}, h("b", {}, "Saved games"), h("small", {}, counts.filter(Boolean).join(", ") || "None yet"));
  return h("ul", { class: "list to-saved" }, h("li", {}, h("a", { href: address("saved") }, text, icon("forward"))));
}

export async function homeScreen() {
  /** @type {HomePage} */ const page = await call("home");
  document.title = "OpFor";
  const last = lastPlayed(page);
  const title = h("h1", {}, "OpFor", h("small", {}, "It plays the enemy, and tells you why."));
  return h(
    "main",
    { class: "page home" },
    h("header", { class: "brand" }, h("img", { src: "/static/icon.svg", alt: "" }), title),
    last ? continueCard(last) : welcome(),
    h("section", {}, h("h2", {}, "New game"), h("ul", { class: "list" }, ...page.games.map(gameRow))),
    savedLink(page),
  );
}
