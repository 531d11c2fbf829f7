/** The frame that the play screen and the replay share: title, trackers, board, panel and thumb bar. */

import { BoardView } from "../board/view.js";
import { h, replace } from "../lib/dom.js";
import { topBar } from "../lib/widgets.js";
import { trackerChips } from "./passages.js";

export class Layout {
  panel = h("section", { class: "panel", tabindex: 0, "aria-label": "Instruction", "aria-live": "polite" });
  thumbs = h("div", { class: "thumbs" });
  #subtitle = new Text();
  #trackers = h("ul", { class: "trackers", "aria-label": "Trackers, hand and cards in play", tabindex: 0 });

  /** @param {Stage} stage @param {Child} back @param {Node[]} tools */
  constructor(stage, back, tools) {
    document.title = `${stage.title} · OpFor`;
    this.view = new BoardView(stage);
    const header = topBar(back, stage.title, this.#subtitle, ...tools);
    this.element = h(
      "main",
      { class: "board-screen" },
      header,
      this.#trackers,
      this.view.element,
      this.panel,
      this.thumbs,
    );
  }

  /** @param {Scene} scene @param {Overlay | undefined} overlay @param {string} note */
  show(scene, overlay, note) {
    this.#subtitle.textContent = [scene.turn ? `${this.view.stage.turn} ${scene.turn}` : "Set-up", note]
      .filter(Boolean)
      .join(" · ");
    replace(this.#trackers, ...trackerChips(scene));
    this.view.show(scene, overlay);
  }

  /** Show one order alone on the board, above the sheet that explains it. @param {Scene} scene @param {Passage} order @param {HTMLDialogElement} dialog @param {() => void} afterwards */
  spotlight(scene, order, dialog, afterwards) {
    const lines = new Map([...order.sight, ...(order.views ?? [])].map((line) => [String([...line].sort()), line]));
    const shown = [{ ...order, sight: [...lines.values()] }];
    this.view.show(scene, { passages: shown });
    dialog.classList.add("beside");
    this.element.classList.add("explaining");
    this.view.camera.show(this.view.pointsOf(shown));
    dialog.addEventListener("close", () => {
      this.element.classList.remove("explaining");
      afterwards();
    });
  }
}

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
