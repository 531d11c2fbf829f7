/** The replay viewer. It needs no server, so that an exported page can use it too. */

import { icon, iconButton } from "../lib/buttons.js";
import { h, keepingFocus, replace } from "../lib/dom.js";
import { clamp } from "../lib/geometry.js";
import { frameFor, shortcuts } from "./layout.js";
import { linesOf, whySheet } from "./passages.js";

const STEP_MS = 1400;

/**
 * @param {Replay} replay
 * @param {{ back?: Node, tools?: Node[], extra?: (shown: Instruction) => Child, atEnd?: boolean, left?: AbortSignal }} options
 */
export function replayViewer({ stage, instructions }, { back, tools = [], extra, atEnd = false, left } = {}) {
  if (!instructions.length)
    return h(
      "main",
      { class: "page" },
      back,
      h("h1", {}, stage.title),
      h("p", {}, "Nothing has happened in this game yet."),
    );
  const layout = frameFor(stage, back, tools);
  let index = atEnd ? instructions.length - 1 : 0;
  let timer = 0;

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

  /** @param {number} to */
  function go(to, playing = false) {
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
    layout.show(scene, { passages: numbered }, `Step ${index + 1} of ${instructions.length}`);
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
  go(index);
  return layout.element;
}
