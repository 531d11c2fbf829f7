/** Passages, reasons and briefings as HTML. The play screen and the replay share them. */

import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { sheet, sheetButton } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { badge, callout, choicePairs, folding, softText } from "../lib/widgets.js";
import { cardView } from "./cards.js";

/** @type {Record<string, string>} */
const SOURCES = {
  printed: "This is in the rulebook.",
  public: "This is from a published source.",
  ruling: "This is our reading of an unclear passage.",
  "stand-in": "This is ours, and not official.",
  yours: "This is yours.",
};

/**
 * Passages as lines. An order and each thing that came of it is a line, and orders are numbered as their arrows are.
 * @param {Passage[]} passages @param {(order: Passage) => void} why @returns {Line[]}
 */
export function linesOf(passages, why, { reasons = false } = {}) {
  const moving = passages.filter(({ todo, route }) => todo && route.length > 0);
  return passages.flatMap((told) => {
    const passage = { ...told, number: moving.length > 1 ? moving.indexOf(told) + 1 : 0 };
    const line = (/** @type {string} */ style, /** @type {boolean} */ todo, /** @type {Child[]} */ ...parts) => ({
      element: h("div", { class: `line ${style}${todo ? " todo" : ""}` }, ...parts),
      todo,
      passage,
    });
    const { kind, todo, text, who, number, decisions, card } = passage;
    if (card) return [{ element: cardView(card, () => cardReasons(card)), todo, passage }];
    const ofAReaction = (/** @type {Passage | null} */ note) =>
      note?.decisions.length ? button("Why?", () => why(note), { class: "quiet", title: "Why this reaction" }) : null;
    if (kind !== "order")
      return [
        line(kind, todo, text, " ", passage.sources.includes("stand-in") && badge("stand-in"), ofAReaction(passage)),
      ];
    const isTied = decisions.some(({ ties }) => ties.length > 0);
    const explain = button(isTied ? "Tie?" : "Why?", () => why(passage), { class: "quiet", title: `Why: ${who}` });
    return [
      line(
        passage.mine ? "order mine" : "order",
        todo,
        number > 0 && h("span", { class: "number" }, String(number)),
        h("p", {}, h("span", { class: "who" }, who), " ", h("span", { class: "what" }, capital(text))),
        decisions.length > 0 && explain,
      ),
      ...(reasons && passage.why ? [line("reason", false, passage.why)] : []),
      ...passage.results.map((result) =>
        line(result.dice ? "result rolled" : "result", result.todo, result.text, ofAReaction(result.reaction)),
      ),
    ];
  });
}

/** @param {Passage[]} passages */
export const speechOf = (passages) =>
  passages
    .flatMap(({ who, text, results }) => [who, text, ...results.map((result) => result.text)])
    .filter(Boolean)
    .join(". ");

/** A branch of a logic tree that was tried, and how it went. @param {[string, string]} step */
const branchLine = ([branch, outcome]) =>
  outcome === "fired"
    ? h("li", { class: "fired" }, h("b", {}, `✓ ${branch}`))
    : h("li", {}, h("b", {}, `✗ ${branch}`), `: ${outcome}`);

/** The reasons for an order. In a game in progress, `send` overrules it. @param {Passage} order @param {(input: PlayerInput) => void} [send] */
export function whySheet(order, send) {
  const sections = order.decisions.map(({ why, source, trace, ties, entry }) =>
    h(
      "section",
      { class: "decision" },
      h("p", { class: "rule" }, why),
      source && softText(badge(source), " ", SOURCES[source]),
      h("ul", { class: "trace" }, ...trace.map(branchLine)),
      ties.length > 0 && h("h3", {}, "Just as good"),
      ...ties.map(([name, label]) =>
        send && entry
          ? sheetButton(`Take instead: ${label}`, () => send({ do: "take", number: entry, text: name }), {
              class: "wide",
            })
          : h("p", {}, capital(label)),
      ),
    ),
  );
  const lines = order.sight.length + (order.views?.length ?? 0);
  const note = lines
    ? "Dotted lines on the board are lines of sight."
    : order.views && "It ends out of everyone's sight.";
  const sight = note && softText(note);
  const number = order.decisions[0]?.entry;
  const overrule =
    send &&
    number > 0 &&
    choicePairs(
      (order.route.length > 0 || !order.figure) &&
        sheetButton("Not possible here", () => send({ do: "refuse", number })),
      sheetButton("Give it another order", () => send({ do: "command", number })),
    );
  return sheet(`Why? ${order.who}`.trim(), overrule, ...sections, sight);
}

/** Why it is this card, and the reason for each of its lines. @param {Card} card */
export function cardReasons({ title, lines, why }) {
  const sections = lines.map(([text, reason, source], index) =>
    h(
      "section",
      { class: "decision" },
      h("p", { class: "rule" }, `${index + 1}. ${text}`),
      reason && h("p", {}, reason),
      source && softText(badge(source), " ", SOURCES[source]),
    ),
  );
  sheet(`Why? ${title}`, why && callout(why), ...sections);
}

/** @param {Briefing} briefing */
export const briefingSections = (briefing, open = 0) =>
  briefing.map(([title, lines], index) => {
    const items = lines.map(([text, source]) => h("li", {}, text, " ", badge(source)));
    return folding(title, index < open, h("ul", { class: "rules" }, ...items));
  });
