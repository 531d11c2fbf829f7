/** Downloads of a game: without its secrets to share, or whole as a backup. */

import { h } from "../lib/dom.js";
import { softText } from "../lib/widgets.js";

/** The links, and a note on what each holds. @param {string} id */
export function downloadLinks(id) {
  const link = (/** @type {string} */ path, /** @type {string} */ text) =>
    h("a", { class: "button", href: `/api/games/${id}/${path}`, download: true }, text);
  return [
    link("page", "Download as a page to share"),
    link("log", "Download the log to share"),
    link("log?full=true", "Download a full backup"),
    softText(
      "Until the game is over, what you share leaves out its secrets and its dice to come. " +
        "A backup holds them, and is the one to keep if you mean to go on with this very game.",
    ),
  ];
}
