/** Downloads of a game: without its secrets to share, whole as a backup, or its cards to print. */

import { h } from "../lib/dom.js";
import { softText } from "../lib/widgets.js";

/** A link to the behaviour cards as a page to print. @param {string} path */
export const printLink = (path) =>
  h("a", { class: "button", href: `/api/${path}`, target: "_blank" }, "Cards to print");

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
