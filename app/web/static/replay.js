/** The replay viewer. It needs no server, so that an exported page can use it too. */

import { h, icon, iconButton, keepingFocus, replace } from "./dom.js";
import { Layout, shortcuts } from "./layout.js";
import { told, whySheet } from "./story.js";

const BEAT_MS = 1400;

/**
 * @param {Replay} replay
 * @param {{ back?: Node, tools?: Node[], extra?: (beat: Beat) => Node | null, atEnd?: boolean, left?: AbortSignal }} options
 */
export function viewer({ stage, beats }, { back, tools = [], extra, atEnd = false, left } = {}) {
  if (!beats.length)
    return h(
      "main",
      { class: "page" },
      back,
      h("h1", {}, stage.title),
      h("p", {}, "Nothing has happened in this game yet."),
    );
  const layout = new Layout(stage, back ?? null, tools);
  let index = atEnd ? beats.length - 1 : 0;
  let timer = 0;

  const starts = beats.flatMap((beat, at) => (beat.scene.turn !== beats[at - 1]?.scene.turn ? [at] : []));
  const timeline = h("input", {
    type: "range",
    max: beats.length - 1,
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
    go(index === beats.length - 1 ? 0 : index + 1, true);
  }

  /** @param {number} to */
  function go(to, playing = false) {
    index = Math.min(Math.max(to, 0), beats.length - 1);
    clearTimeout(timer);
    timer = playing && index < beats.length - 1 ? setTimeout(start, BEAT_MS) : 0;
    const beat = beats[index];
    const { scene, passages } = beat;
    const why = (/** @type {Passage} */ order) => {
      go(index);
      layout.spotlight(scene, order, whySheet(order), () => go(index));
    };
    layout.show(scene, { passages }, `Replay ${index + 1} of ${beats.length}`);
    keepingFocus(() => replace(layout.panel, told(passages, why, { reasons: true }), extra?.(beat)));
    layout.view.camera.show(layout.view.pointsOf(passages));
    timeline.valueAsNumber = index;
    timeline.setAttribute("aria-valuetext", `${stage.turn} ${scene.turn}, step ${index + 1} of ${beats.length}`);
    replace(play, icon(timer ? "pause" : "play"));
    for (const name of ["aria-label", "title"]) play.setAttribute(name, timer ? "Pause" : "Play");
  }

  left?.addEventListener("abort", () => clearTimeout(timer));
  shortcuts({ n: "next", b: "back", p: "play" }, left);
  layout.element.classList.add("replay");
  go(index);
  return layout.element;
}
