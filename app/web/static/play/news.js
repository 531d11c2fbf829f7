/** What the player has to read and carry out: miniatures to put back, and then orders and notes. */

import { h } from "../lib/dom.js";
import { linesOf } from "./passages.js";

/** @param {string} text @returns {Line} */
const heading = (text) => ({ element: h("p", { class: "since" }, text), todo: false });

/** @param {string[]} steps @param {boolean} todo @returns {Line[]} */
const putBack = (steps, todo) =>
  steps.map((step) => ({ element: h("p", { class: todo ? "line todo put-back" : "line put-back" }, step), todo }));

/**
 * The news as lines of the panel. What the player saw before their last correction or undo stays above the rest.
 * Nothing need be put back in a game on screen.
 * @param {News} news @param {(order: Passage) => void} why @param {boolean} atTable @param {(passage: Passage) => boolean} wanted
 */
export function newsLines(news, why, atTable, wanted = () => true) {
  const told = linesOf([...news.old, ...news.new].filter(wanted), why);
  const count = linesOf(news.old.filter(wanted), why).length;
  const before = [...told.slice(0, count), ...putBack(atTable ? news.oldPutBack : [], false)];
  const back = putBack(atTable ? news.putBack : [], true);
  const after = [...(back.length ? [heading("Put back what you have moved")] : []), ...back, ...told.slice(count)];
  if (!before.length) return after;
  const isToDo = atTable && before.some(({ todo }) => todo);
  return [
    ...(isToDo ? [heading("Shown before: skip what you have done")] : []),
    ...before,
    ...(isToDo && after.length ? [heading("And now")] : []),
    ...after,
  ];
}
