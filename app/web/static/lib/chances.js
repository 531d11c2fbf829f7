/** Switches for who makes each kind of roll, and who draws from each deck. */

import { toggle } from "./fields.js";

/**
 * `real` lists what the player rolls and draws, where "dice" and "cards" stand for all of each.
 * @param {Chances} chances @param {() => string[]} real @param {(real: string[]) => unknown} change
 */
export function chanceSwitches(chances, real, change) {
  const kinds = /** @type {const} */ (["dice", "cards"]);
  const spelledOut = () =>
    kinds.flatMap((kind) =>
      Object.keys(chances[kind]).filter((topic) => real().includes(kind) || real().includes(topic)),
    );
  const shortened = (/** @type {string[]} */ topics) =>
    kinds.flatMap((kind) => {
      const all = Object.keys(chances[kind]);
      return all.every((topic) => topics.includes(topic)) ? [kind] : all.filter((topic) => topics.includes(topic));
    });
  return kinds.flatMap((kind) =>
    Object.entries(chances[kind]).map(([topic, label]) =>
      toggle(`${label}: I ${kind === "dice" ? "roll" : "draw"}`, spelledOut().includes(topic), (on) =>
        change(shortened([...spelledOut().filter((other) => other !== topic), ...(on ? [topic] : [])])),
      ),
    ),
  );
}
