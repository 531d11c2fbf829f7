/** What the player has to read and carry out: miniatures to put back, and then orders and notes. */

import { h } from "../lib/dom.js";
import { passageList } from "./passages.js";

/** @param {string[]} lines @param {boolean} isOld */
const putBackList = (lines, isOld) =>
  lines.length > 0 &&
  h(
    "div",
    { class: `callout put-back${isOld ? " old" : ""}` },
    h("b", {}, isOld ? "Shown before. Skip what you have done" : "On your board"),
    h("ol", {}, ...lines.map((line) => h("li", {}, line))),
  );

/**
 * The news as the panel shows it. What the player saw before their last correction or undo stays above the rest.
 * @param {News} news @param {(order: Passage) => void} why @param {(passage: Passage) => boolean} wanted
 */
export function newsItems(news, why, wanted = () => true, large = true) {
  const [old, fresh] = [news.old.filter(wanted), news.new.filter(wanted)];
  const before = [old.length > 0 && passageList(old, why, { large }), putBackList(news.oldPutBack, true)];
  const after = [putBackList(news.putBack, false), fresh.length > 0 && passageList(fresh, why, { large })];
  const divider = before.some(Boolean) && after.some(Boolean) && h("p", { class: "since" }, "And now");
  return [...before, divider, ...after];
}
