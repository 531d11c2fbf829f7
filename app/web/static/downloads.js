/** The ways to take a game away: to share, without its secrets, or whole. */

import { h } from "./dom.js";

/** Links, and a note on what each holds. @param {string} id */
export function downloads(id) {
  const link = (/** @type {string} */ path, /** @type {string} */ text) =>
    h("a", { class: "button", href: `/api/games/${id}/${path}`, download: true }, text);
  return [
    link("page", "Download as a page to share"),
    link("log", "Download the log to share"),
    link("log?full=true", "Download a full backup"),
    h(
      "p",
      { class: "soft" },
      "Until the game is over, what you share leaves out its secrets and its dice to come. " +
        "A backup holds them, and is the one to keep if you mean to go on with this very game.",
    ),
  ];
}
