/** The frame that play, replays and positions share: the status line, any board, the panel and the thumb bar. */

import { BoardView } from "../board/view.js";
import { button, icon, iconButton } from "../lib/buttons.js";
import { h, replace } from "../lib/dom.js";
import { Panel } from "./panel.js";
import { statusLine, statusSheet, titleOf } from "./status.js";

/** Quick play has no view of a board. @template {BoardView | undefined} [View=BoardView | undefined] */
export class Frame {
  panel = new Panel();
  thumbs = h("div", { class: "thumbs" });
  #status = h("span", { class: "counters" });
  /** @type {Scene | undefined} */ #scene;

  /** @param {Stage} stage @param {Child} back @param {Node[]} tools @param {View} view */
  constructor(stage, back, tools, view) {
    document.title = `${titleOf(stage)} · OpFor`;
    this.stage = stage;
    this.view = view;
    const open = () => this.#scene && statusSheet(stage, this.#scene);
    const named = h("span", { class: "named" }, stage.name && h("small", {}, stage.name), this.#status);
    const status = button([named, icon("down")], open, {
      class: "status",
      title: view ? "Counters, figures and legend" : "Counters and figures",
    });
    const header = h(
      "header",
      { class: "bar" },
      back,
      h("h1", { class: "unseen" }, titleOf(stage)),
      status,
      view && iconButton("fit", "Show the whole board", () => view.camera.show([])),
      ...tools,
    );
    this.element = h(
      "main",
      { class: view ? "play-screen" : "play-screen boardless" },
      header,
      view?.element,
      this.panel.element,
      this.thumbs,
    );
  }

  /** @param {Scene} scene @param {Overlay | undefined} overlay @param {string} note */
  show(scene, overlay, note) {
    this.#scene = scene;
    replace(this.#status, ...statusLine(this.stage, scene, note));
    this.view?.show(scene, overlay);
  }

  /** Show one order alone on the board, above the sheet that explains it. @param {Scene} scene @param {Passage} order @param {HTMLDialogElement} dialog @param {() => void} afterwards */
  spotlight(scene, order, dialog, afterwards) {
    const lines = new Map([...order.sight, ...(order.views ?? [])].map((line) => [String([...line].sort()), line]));
    this.view?.show(scene, { passages: [{ ...order, number: 0, sight: [...lines.values()] }] });
    this.view?.present();
    dialog.classList.add("beside");
    dialog.addEventListener("close", afterwards);
  }
}

/** A frame with a board. @extends {Frame<BoardView>} */
export class Layout extends Frame {
  /** @param {Stage} stage @param {Child} back @param {Node[]} tools */
  constructor(stage, back, tools) {
    super(stage, back, tools, new BoardView(stage));
  }
}

/** @param {Stage} stage @param {Child} back @param {Node[]} tools @returns {Frame} */
export const frameFor = (stage, back, tools) =>
  stage.boards.length ? new Layout(stage, back, tools) : new Frame(stage, back, tools, undefined);

/** Single keys for the thumb bar's buttons. @param {Record<string, string>} keys @param {AbortSignal} [signal] */
export function shortcuts(keys, signal) {
  const press = (/** @type {KeyboardEvent} */ event) => {
    const typing = event.target instanceof Element && event.target.closest("input:not([type=range]), select, dialog");
    if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const target = document.querySelector(`[data-key="${keys[event.key]}"]`);
    if (target instanceof HTMLElement) target.click();
  };
  document.addEventListener("keydown", press, { signal });
}
