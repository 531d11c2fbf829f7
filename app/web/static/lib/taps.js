/** The second half of a double tap does nothing, since it would land on whatever the first half brought up. */

import { distance } from "./geometry.js";

const DOUBLE_TAP_MS = 400;
const SAME_SPOT = 24;
const CONTROLS = "button, a, summary, dialog, [type=checkbox]";
/** Counting up a number that is not sent yet is meant to be done quickly. */
const REPEATS = ":is(.tally, .editor, .skirmish) .stepper, input:not([type=checkbox]), select";

export function ignoreDoubleTaps() {
  /** @type {{ at: Point, time: number }} */ let last = { at: [0, 0], time: Number.NEGATIVE_INFINITY };
  let isSecond = false;
  const within = (/** @type {Event} */ { target }, /** @type {string} */ selector) =>
    target instanceof Element && target.closest(selector) && !target.closest(REPEATS);

  const down = (/** @type {PointerEvent} */ event) => {
    const isNear = distance([event.clientX, event.clientY], last.at) < SAME_SPOT;
    isSecond = event.pointerType === "touch" && isNear && event.timeStamp - last.time < DOUBLE_TAP_MS;
    if (isSecond && within(event, ".play-screen .board")) event.stopPropagation();
  };
  const click = (/** @type {MouseEvent} */ event) => {
    if (!event.isTrusted || !event.detail) return; // the keyboard, or a label passing on its click
    if (!isSecond) last = { at: [event.clientX, event.clientY], time: event.timeStamp };
    const isMouse = !(event instanceof PointerEvent) || event.pointerType !== "touch";
    if (!(isSecond || (isMouse && event.detail > 1)) || !within(event, CONTROLS)) return;
    event.stopPropagation();
    event.preventDefault();
  };
  addEventListener("pointerdown", down, true);
  addEventListener("click", click, true);
}
