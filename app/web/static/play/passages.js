/** Passages, reasons, trackers and briefings as HTML. The play screen and the replay share them. */

import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { sheet, sheetButton } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { badge, choicePairs, folding, softText } from "../lib/widgets.js";

/** Text of more letters than this would not fit a phone in large type. */
const LONG = 60;

/** @type {Record<string, string>} */
const SOURCES = {
  printed: "This is in the rulebook.",
  public: "This is from a published source.",
  ruling: "This is our reading of an unclear passage.",
  "stand-in": "This is ours, and not official.",
  yours: "This is yours.",
};

/**
 * Passages as a list, in which orders are numbered as their arrows are.
 * @param {Passage[]} passages @param {(order: Passage) => void} why
 */
export function passageList(passages, why, { large = true, reasons = false } = {}) {
  const moving = passages.filter((passage) => passage.kind === "order" && passage.route.length > 0);
  const items = passages.map((passage) => {
    if (passage.kind !== "order") {
      const style = `${passage.kind}${passage.arrivals.length ? " placing" : ""}`;
      return h("li", { class: style }, passage.text, " ", passage.sources.includes("stand-in") && badge("stand-in"));
    }
    const number = moving.length > 1 ? moving.indexOf(passage) + 1 : 0;
    const tie = passage.decisions.some((decision) => decision.ties.length > 0);
    return h(
      "li",
      { class: `order${passage.mine ? " mine" : ""}${passage.route.length ? "" : " idle"}` },
      number > 0 && h("span", { class: "number" }, String(number)),
      h(
        "div",
        {},
        h("p", { class: "who" }, passage.who),
        h("p", { class: passage.text.length > LONG ? "what long" : "what" }, capital(passage.text)),
        reasons && passage.why && h("p", { class: "reason" }, passage.why),
        ...passage.results.map((result) => h("p", { class: "result" }, result)),
      ),
      passage.decisions.length > 0 &&
        button(tie ? "Tie: why?" : "Why?", () => why(passage), { class: "quiet", title: `Why: ${passage.who}` }),
    );
  });
  return h("ol", { class: `story${large ? " large" : ""}${moving.length > 1 ? " several" : ""}` }, ...items);
}

/** @param {Passage[]} passages */
export const speechOf = (passages) =>
  passages
    .flatMap((passage) => [passage.who, passage.text, ...passage.results])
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
      order.route.length > 0 && sheetButton("Not possible here", () => send({ do: "refuse", number })),
      sheetButton("Give it another order", () => send({ do: "command", number })),
    );
  return sheet(`Why? ${order.who}`, overrule, ...sections, sight);
}

/** Counters, the hand, and the cards in play. A long list goes last, where it pushes nothing out of sight. @param {Scene} scene */
export function trackerChips(scene) {
  const chips = (/** @type {boolean} */ long) =>
    scene.trackers
      .filter(([, value]) => value.length > LONG === long)
      .map(([label, value]) =>
        value === "yes" ? h("li", {}, h("b", {}, label)) : h("li", {}, `${label} `, h("b", {}, value)),
      );
  return [
    ...chips(false),
    ...scene.areas.map((area) => h("li", {}, h("span", { class: "swatch" }), area.label)),
    ...scene.tokens.map(({ mark, label }) => h("li", {}, h("b", { class: "mark" }, mark), ` ${label}`)),
    ...scene.inPlay.map((card) => h("li", { class: "card" }, card)),
    ...chips(true),
  ];
}

/** @param {Briefing} briefing */
export const briefingSections = (briefing, open = 0) =>
  briefing.map(([title, lines], index) => {
    const items = lines.map(([text, source]) => h("li", {}, text, " ", badge(source)));
    return folding(title, index < open, h("ul", { class: "rules" }, ...items));
  });

/** A figure's wounds and tokens, in words. @param {Stage} stage @param {Figure} figure */
export const condition = ({ wound }, figure) =>
  [figure.wounds ? `${figure.wounds} of ${figure.health} ${wound[1]}` : "unhurt", ...Object.values(figure.tokens)].join(
    ", ",
  );
