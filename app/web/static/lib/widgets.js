/** The parts that screens are built from: lists, rows and headings. */

import { icon } from "./buttons.js";
import { h } from "./dom.js";

/** A list's item. It is a link if it has an `href`. @param {string} href @param {string} title @param {string} note */
export function tile(href, title, note, { replay = false, more = /** @type {Child[]} */ ([]) } = {}) {
  const text = h("div", {}, h("b", {}, title), h("small", {}, note), ...more);
  const arrow = href && icon(replay ? "play" : "forward");
  return h("li", {}, h(href ? "a" : "div", { class: "tile", href: href || undefined }, text, arrow));
}

/** @param {keyof HTMLElementTagNameMap} tag @param {string} style @returns {(...children: Child[]) => HTMLElement} */
function container(tag, style) {
  return (...children) => h(tag, { class: style }, ...children);
}

export const row = container("div", "row");
export const choiceList = container("div", "choices");
export const choicePairs = container("div", "choices pairs");
export const outcomeRow = container("div", "outcomes");
export const tileList = container("ul", "tiles");
export const continueList = container("ul", "tiles continue");
export const callout = container("p", "callout");
export const softText = container("p", "soft");

/** @param {string} title @param {Child[]} children */
export const section = (title, ...children) => h("section", {}, h("h2", {}, title), ...children);

/** A part that folds away under its summary. @param {string} summary @param {boolean} open @param {Child[]} children */
export const folding = (summary, open, ...children) => h("details", { open }, h("summary", {}, summary), ...children);

/** @param {Child} back @param {string} title @param {Child} subtitle @param {Child[]} tools */
export const topBar = (back, title, subtitle, ...tools) =>
  h("header", { class: "bar" }, back, h("h1", {}, title, subtitle && h("small", {}, subtitle)), ...tools);

/** What the player is asked to do, over a hint on how. @param {string} text @param {string} hint */
export const promptLine = (text, hint) => h("h2", { class: "prompt" }, text, " ", h("small", {}, hint));

/** @param {string | null | undefined} source */
export const badge = (source) => (source ? h("span", { class: "badge", "data-source": source }, source) : null);

/** A table of counts, whose rows each start with a name. @param {string[]} headings @param {(string | number)[][]} rows */
export function table(headings, rows) {
  const line = (/** @type {(string | number)[]} */ [name, ...counts]) =>
    h("tr", {}, h("th", { scope: "row" }, String(name)), ...counts.map((count) => h("td", {}, String(count))));
  const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  return h("table", { class: "counts" }, h("thead", {}, head), h("tbody", {}, ...rows.map(line)));
}
