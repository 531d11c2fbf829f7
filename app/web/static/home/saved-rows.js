/** Saves and campaigns in a list, and what can be done to each. A row changes in place, so the list holds still. */

import { address, pathOf } from "../lib/addresses.js";
import { call, once } from "../lib/api.js";
import { button, iconButton, linkButton } from "../lib/buttons.js";
import { h, replace } from "../lib/dom.js";
import { closeSheet, sheet } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { choicePairs, folding, softText } from "../lib/widgets.js";
import { downloadLinks } from "../play/downloads.js";

const DAY_MS = 86_400_000;

/** A moment, as in "Yesterday 21:40" or "3 Mar 21:40". @param {number} seconds */
function when(seconds) {
  const [then, now] = [new Date(seconds * 1000), new Date()];
  const midnight = (/** @type {Date} */ date) => new Date(date).setHours(0, 0, 0, 0);
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  const day =
    ["Today", "Yesterday"][Math.round((midnight(now) - midnight(then)) / DAY_MS)] ??
    then.toLocaleDateString([], { day: "numeric", month: "short", year });
  return `${day} ${then.toLocaleTimeString([], { timeStyle: "short" })}`;
}

/** Where a tap on it leads. A finished game opens as a replay. @param {Saved} saved */
export const addressOf = ({ kind, id, result }) =>
  address(kind === "campaigns" ? "campaign" : result ? "replay" : "play", id);

/** A line of facts. One breaks across lines only if it is longer than a line. @param {Child[]} facts */
const factLine = (...facts) =>
  facts.some(Boolean) &&
  h("small", { class: "facts" }, ...facts.flatMap((fact) => (fact ? [h("span", {}, fact), " "] : [])));

/** What tells it from the rest. @param {Saved} saved @returns {Child[]} */
export function savedText({ kind, name, title, game, campaign, progress, mode, result, played, problem }) {
  const heading = h("b", {}, h("bdi", {}, name || title));
  if (problem) return [heading, h("small", {}, capital(problem))];
  const outcome = result && h("strong", { "data-result": result }, result);
  if (kind === "campaigns") return [heading, factLine(outcome, progress), factLine(name && title, when(played))];
  return [
    heading,
    factLine(name ? title : !campaign && game, campaign && h("bdi", {}, campaign)),
    factLine(outcome, progress, mode, when(played)),
  ];
}

/** What deleting it leaves as it is, where that is not plain. @param {Partial<Saved>} saved */
function deletionNote({ kind, campaign, result, elsewhere }) {
  if (kind === "campaigns") return "Its games stay among your saves.";
  if (elsewhere) return "You saved it in a folder of your own, so its file stays there.";
  if (!campaign) return "";
  return result ? "Its campaign keeps the result." : "Its campaign waits until you bring it back or start again.";
}

/**
 * The sheet that names or deletes a save or a campaign, and leads to a save's replay and downloads.
 * @param {Pick<Saved, "kind" | "id" | "name" | "title"> & Partial<Saved>} saved @param {(now: Saved) => unknown} changed
 */
export function savedSheet(saved, changed) {
  const { kind, id, name, title, result, problem } = saved;
  const post = (/** @type {string} */ path, /** @type {object} */ body) =>
    once(async () => {
      const now = await call(pathOf("saved", kind, id, path), body);
      closeSheet();
      await changed(now);
    });
  const input = h("input", { value: name, placeholder: title, maxlength: 40, dir: "auto", enterkeyhint: "done" });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    post("name", { name: input.value });
  };
  const opens = kind === "saves" && !problem;
  sheet(
    name || title,
    h("form", { class: "naming", submit }, h("label", {}, "Name", input), h("button", {}, "Save")),
    opens &&
      choicePairs(
        linkButton(address("play", id), result ? "Open the game" : "Go on with it"),
        linkButton(address("replay", id), "Replay"),
      ),
    opens && folding("Download", false, h("div", { class: "choices" }, ...downloadLinks(id))),
    button("Delete", () => post("delete", {}), { class: "danger" }),
    softText(`You can undo this, now or later. ${deletionNote(saved)}`),
  );
}

/** @param {Saved} first */
function savedRow(first) {
  const row = h("li");
  const draw = (/** @type {Saved} */ saved) => {
    const label = saved.name || saved.title;
    const text = h("div", {}, ...savedText(saved));
    const redraw = (/** @type {Saved} */ now) => draw(now).querySelector("button")?.focus({ preventScroll: true });
    row.classList.toggle("deleted", saved.deleted);
    if (!saved.deleted) {
      const options = iconButton("more", `Name or delete ${label}`, () => savedSheet(saved, redraw));
      return replace(row, saved.problem ? text : h("a", { href: addressOf(saved) }, text), options);
    }
    const word = first.deleted ? "Bring back" : "Undo";
    const back = () => once(async () => redraw(await call(pathOf("deleted", saved.id, "back"), {})));
    const undo = button([!first.deleted && h("small", {}, "Deleted"), word], back, {
      class: "quiet",
      "aria-label": first.deleted ? `Bring back ${label}` : `Undo deleting ${label}`,
    });
    return replace(row, text, undo);
  };
  return draw(first);
}

/** @param {Saved[]} list */
export const savedList = (list) => list.length > 0 && h("ul", { class: "list saved" }, ...list.map(savedRow));
