/** The editor's frame: a bar, the drawing, a panel and the thumb bar. The drawing's size depends on the screen's alone. */

import { backLink, button, iconButton } from "../lib/buttons.js";
import { h, keepingFocus, replace } from "../lib/dom.js";

export class Frame {
  #title = h("span");
  #panel = h("section", { class: "panel", tabindex: 0, "aria-label": "Tools", scroll: () => this.#cue() });
  #onward = h("div", { class: "onward" });
  #undo;

  /**
   * @param {import("../board/camera.js").Camera} camera @param {string} back @param {string} mission
   * @param {{ undo: () => void, menu: () => void }} press
   */
  constructor(camera, back, mission, { undo, menu }) {
    const fit = iconButton("fit", "Show the whole board", () => camera.show([]));
    const heading = h("h1", {}, this.#title, h("small", {}, mission));
    this.#undo = iconButton("undo", "Undo", undo, { "data-key": "undo" });
    this.element = h(
      "main",
      { class: "editor" },
      h("header", { class: "bar" }, backLink(back, "Back"), heading, fit, iconButton("menu", "Menu", menu)),
      h("div", { class: "drawing" }, camera.frame),
      this.#panel,
      h("div", { class: "thumbs" }, this.#undo, this.#onward),
    );
    new ResizeObserver(() => this.#cue()).observe(this.#panel);
  }

  /** @param {boolean} possible */
  set canUndo(possible) {
    this.#undo.disabled = !possible;
  }

  /** @param {EditorStep} step */
  show({ title, panel, aside, next }) {
    const scrolled = title === this.#title.textContent ? this.#panel.scrollTop : 0;
    this.#title.textContent = title;
    keepingFocus(() => {
      replace(this.#panel, ...panel);
      replace(
        this.#onward,
        aside && button(aside.label, aside.press),
        button(next.label, next.press, { class: "primary", "data-key": "next" }),
      );
    });
    this.#panel.scrollTop = scrolled;
    this.#panel.querySelector('.checklist [aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
    this.#panel.querySelector(".callout")?.scrollIntoView({ block: "nearest" });
    this.#cue();
  }

  /** Say so where the panel goes on out of sight. */
  #cue() {
    const { scrollTop, scrollHeight, clientHeight } = this.#panel;
    this.element.classList.toggle("more-above", scrollTop > 4);
    this.element.classList.toggle("more-below", scrollHeight - scrollTop - clientHeight > 6);
  }
}
