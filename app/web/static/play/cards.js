/** A behaviour card of quick play. The play screen and the replay share it. */

import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/text.js";
import { badge } from "../lib/widgets.js";

/** A source that every line has is marked once. @param {Card} card @param {() => void} why */
export function cardView({ title, lines, notes }, why) {
  const sources = new Set(lines.map(([, , source]) => source));
  const [common] = sources.size === 1 ? sources : [];
  // What follows the figures, such as "nearest first", starts with a small letter.
  const [, who = title, order] = title.match(/^(.*?), (\p{Ll}.*)$/u) ?? [];
  const items = lines.map(([text, , source], index) =>
    h("li", {}, h("span", { class: "number" }, String(index + 1)), h("p", {}, text, " ", !common && badge(source))),
  );
  return h(
    "article",
    { class: "behaviour" },
    h(
      "header",
      {},
      h("h2", {}, who, " ", order && h("small", {}, capital(order))),
      button(["Why?", badge(common)], why, { class: "quiet", title: `Why: ${who}` }),
    ),
    h("ol", {}, ...items),
    notes.length > 0 && h("ul", { class: "notes" }, ...notes.map((note) => h("li", {}, note))),
  );
}

/** @param {Card} card */
export const cardInWords = ({ title, lines }) =>
  [`${title}.`, ...lines.map(([text], n) => `${n + 1}. ${text}`)].join(" ");
