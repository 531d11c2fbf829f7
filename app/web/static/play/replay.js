/** The replay viewer. It needs no server, so that an exported page can use it too. */

import { button, icon, iconButton } from "../lib/buttons.js";
import { h, keepingFocus, replace } from "../lib/dom.js";
import { clamp } from "../lib/geometry.js";
import { callout, softText } from "../lib/widgets.js";
import { reviewTab } from "../review/tab.js";
import { frameFor, shortcuts } from "./layout.js";
import { linesOf, whySheet } from "./passages.js";

const STEP_MS = 1400;

/**
 * The address ends with the moment that is shown, as in "/@12", and before that with "/review" if that tab is open.
 * `review` gives the game's review, and is told how much of it is done meanwhile. With none, there is no such tab.
 * @param {Replay} replay
 * @param {{ back?: Node, tools?: Node[], extra?: (shown: Instruction) => Child, atEnd?: boolean, left?: AbortSignal,
 *   review?: (progress: (done: number) => void) => Promise<Review>, tryIt?: (move: BetterMove) => void }} options
 */
export function replayViewer({ stage, instructions }, options = {}) {
  const { back, tools = [], extra, atEnd = false, left, review, tryIt } = options;
  if (!instructions.length)
    return h(
      "main",
      { class: "page" },
      back,
      h("h1", {}, stage.title),
      h("p", {}, "Nothing has happened in this game yet."),
    );
  const reviewed = h("section", { class: "panel review", "aria-label": "Review", tabindex: 0, hidden: true });
  const tab = button("Review", () => openReview(reviewed.hidden), { class: "quiet", "aria-pressed": "false" });
  const layout = frameFor(stage, back, review ? [tab, ...tools] : tools);
  layout.panel.element.after(reviewed);
  const [, home, isReviewing, linked] = location.hash.match(/^#?(.*?)(\/review)?(?:\/@(\d+))?$/) ?? [];
  const indexAt = (/** @type {number} */ at) => Math.max(0, instructions.filter(({ entry }) => entry <= at).length - 1);
  let index = linked ? indexAt(Number(linked)) : atEnd ? instructions.length - 1 : 0;
  let [timer, naming] = [0, 0];
  /** @type {HotSpot[]} */ let heat = [];
  /** @type {((at: number) => void) | undefined} */ let markTheChart;

  const starts = instructions.flatMap((instruction, at) =>
    instruction.scene.turn !== instructions[at - 1]?.scene.turn ? [at] : [],
  );
  const timeline = h("input", {
    type: "range",
    max: instructions.length - 1,
    list: "turns",
    "aria-label": "Timeline",
    input: () => go(timeline.valueAsNumber),
  });
  const play = iconButton("play", "Play", () => (timer ? go(index) : start()), {
    class: "round primary",
    "data-key": "play",
  });
  const earlier = iconButton("back", "Step back", () => go(index - 1), { "data-key": "back" });
  const later = iconButton("forward", "Step forward", () => go(index + 1), { "data-key": "next" });
  const ticks = h("datalist", { id: "turns" }, ...starts.map((value) => h("option", { value })));
  replace(layout.thumbs, earlier, play, later, timeline, ticks);

  function start() {
    go(index === instructions.length - 1 ? 0 : index + 1, true);
  }

  /** @param {boolean} on */
  function openReview(on) {
    [reviewed.hidden, layout.panel.element.hidden] = [!on, on];
    tab.setAttribute("aria-pressed", String(on));
    if (on && review && !reviewed.querySelector("section, progress")) fillTheReview(review);
    go(index);
  }

  /** @param {NonNullable<typeof review>} make */
  async function fillTheReview(make) {
    const bar = h("progress", { max: 1, value: 0, "aria-label": "Reviewing" });
    replace(reviewed, softText("OpFor is playing on from each turn, many times. That takes about a minute."), bar);
    try {
      const { children, mark } = reviewTab(await make((done) => bar.setAttribute("value", String(done))), stage, {
        showAt: (at, overlay) => go(indexAt(at), false, overlay ?? {}),
        showAttack: (at) => go(indexAt(at - 1) + 1),
        showHeat: (spots) => {
          heat = spots;
          go(index);
          layout.view?.camera.show([]);
        },
        tryIt,
      });
      markTheChart = mark;
      replace(reviewed, ...children);
      go(index);
    } catch (error) {
      replace(reviewed, callout(error instanceof Error ? error.message : "The review failed."));
    }
  }

  /** Put the moment in the address, once the player has stopped on it. Safari allows few changes a second. */
  function nameTheMoment() {
    const here = location.hash;
    const named = `#${home}${reviewed.hidden ? "" : "/review"}/@${instructions[index].entry}`;
    clearTimeout(naming);
    naming = setTimeout(() => location.hash === here && !left?.aborted && history.replaceState(null, "", named), 400);
  }

  /** @param {number} to @param {Overlay} [overlay] What to draw in place of the step's own orders. */
  function go(to, playing = false, overlay = undefined) {
    index = clamp(to, 0, instructions.length - 1);
    clearTimeout(timer);
    timer = playing && index < instructions.length - 1 ? setTimeout(start, STEP_MS) : 0;
    const instruction = instructions[index];
    const { scene, passages } = instruction;
    const why = (/** @type {Passage} */ order) => {
      go(index);
      layout.spotlight(scene, order, whySheet(order), () => go(index));
    };
    const lines = linesOf(passages, why, { reasons: true });
    const numbered = [...new Set(lines.flatMap(({ passage }) => passage ?? []))];
    const drawn = { ...(overlay ?? { passages: numbered }), heat: reviewed.hidden ? [] : heat };
    layout.show(scene, drawn, `Step ${index + 1} of ${instructions.length}`);
    markTheChart?.(scene.result ? Number.MAX_VALUE : instruction.entry);
    nameTheMoment();
    keepingFocus(() => layout.panel.show({ lines, answers: [extra?.(instruction)], scrolls: true }, true));
    layout.view?.present();
    timeline.valueAsNumber = index;
    timeline.setAttribute("aria-valuetext", `${stage.turn} ${scene.turn}, step ${index + 1} of ${instructions.length}`);
    replace(play, icon(timer ? "pause" : "play"));
    for (const name of ["aria-label", "title"]) play.setAttribute(name, timer ? "Pause" : "Play");
  }

  left?.addEventListener("abort", () => clearTimeout(timer));
  shortcuts({ n: "next", b: "back", p: "play" }, left);
  layout.element.classList.add("replay");
  openReview(Boolean(isReviewing && review));
  return layout.element;
}
