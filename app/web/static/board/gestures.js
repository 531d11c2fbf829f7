/** Fingers, mouse and wheel on the board: tap, drag a figure, pan, pinch and twist. */

import { distance } from "../lib/geometry.js";

/** How far, in pixels, a finger may slide and still be tapping. */
const SLOP = 8;
const CLICK_WAIT_MS = 350;

/**
 * A tap acts after the click that follows it, which would otherwise land on whatever the tap opens.
 * A browser may send none, as for a tap soon after a flick; then it acts before the next touch, or after a wait.
 * @param {Element} frame @param {() => void} act
 */
function afterClick(frame, act) {
  const once = (/** @type {Event | undefined} */ event) => {
    clearTimeout(timer);
    frame.removeEventListener("click", once);
    removeEventListener("pointerdown", once, true);
    if (!(event?.type === "click" && /** @type {MouseEvent} */ (event).detail > 1)) act();
  };
  const timer = setTimeout(once, CLICK_WAIT_MS);
  frame.addEventListener("click", once);
  addEventListener("pointerdown", once, true);
}

/**
 * @param {SVGSVGElement} frame
 * @param {import("./camera.js").Camera} camera
 * @param {{
 *   tap: (at: Point) => void,
 *   grab: (at: Point) => { move: (at: Point) => void, end: (at: Point | null) => void } | null,
 * }} handlers `grab` is asked once a press becomes a drag; null pans the board instead.
 */
export function listenForGestures(frame, camera, handlers) {
  /** @type {Map<number, Point>} */ const fingers = new Map();
  /** @type {{ from: Point, moving: boolean, held: ReturnType<typeof handlers.grab> } | null} */ let press = null;
  const where = (/** @type {MouseEvent} */ event) => /** @type {Point} */ ([event.clientX, event.clientY]);

  // A phone sends clicks only to an element that listens for them, and `afterClick` waits for one.
  frame.addEventListener("click", () => {});

  frame.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    frame.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, where(event));
    press?.held?.end(null);
    press = { from: where(event), moving: fingers.size > 1, held: null };
  });

  frame.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last || !press) return;
    const now = where(event);
    if (!press.moving) {
      if (distance(now, press.from) < SLOP) return;
      press = { ...press, moving: true, held: handlers.grab(camera.toBoard(press.from)) };
    }
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    fingers.set(event.pointerId, now);
    if (press.held) press.held.move(camera.toBoard(now));
    else if (!other) camera.drag(camera.toBoard(last), now);
    else {
      const [from, to] = [last, now].map(([x, y]) => [x - other[0], y - other[1]]);
      const twist = Math.atan2(from[0] * to[1] - from[1] * to[0], from[0] * to[0] + from[1] * to[1]);
      const zoom = Math.hypot(...to) / (Math.hypot(...from) || 1);
      camera.drag(camera.toBoard(other), other, zoom, (twist * 180) / Math.PI);
    }
  });

  const release = (/** @type {PointerEvent} */ event) => {
    if (!fingers.delete(event.pointerId) || fingers.size || !press) return;
    const at = event.type === "pointerup" ? camera.toBoard(where(event)) : null;
    if (press.held) press.held.end(at);
    else if (press.moving) camera.snapRotation();
    else if (at) afterClick(frame, () => handlers.tap(at));
    press = null;
  };
  frame.addEventListener("pointerup", release);
  frame.addEventListener("pointercancel", release);

  const zoom = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    camera.drag(camera.toBoard(where(event)), where(event), Math.exp(-event.deltaY / 400));
  };
  frame.addEventListener("wheel", zoom, { passive: false });
}
