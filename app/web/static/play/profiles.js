/** What a player may look up about a figure. */

import { h } from "../lib/dom.js";
import { sheet } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { softText } from "../lib/widgets.js";
import { condition, whereabouts } from "./status.js";

/** A figure's condition and its profile. @param {OpenGame} game @param {Figure} figure */
export function profileOf({ stage, board, state }, figure) {
  const lines = state.profiles[figure.id] ?? [];
  const about = [!figure.marker && condition(stage, figure), whereabouts(board, figure)];
  return [
    softText(capital(about.filter(Boolean).join(" · "))),
    h("dl", { class: "profile" }, ...lines.map(([label, text]) => h("div", {}, h("dt", {}, label), h("dd", {}, text)))),
  ];
}

/** Show the profile of a figure that was tapped. True if it has one. @param {OpenGame} game @param {Hit} hit */
export function showProfile(game, hit) {
  if (!("figure" in hit && game.state.profiles[hit.figure.id])) return false;
  sheet(hit.figure.who, ...profileOf(game, hit.figure));
  return true;
}
