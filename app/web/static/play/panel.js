/**
 * The panel under the board, or in its place. Its size never changes, so what it shows is fitted to it: instructions are turned like
 * pages, commentary gives way to the question, and answers that find no room go under "More".
 */

import { button } from "../lib/buttons.js";
import { h, replace } from "../lib/dom.js";
import { choiceSheet, sheetButton } from "../lib/sheets.js";

/** Answers are folded down to this many, rather than have an instruction take a page of its own. */
const ENOUGH = 2;
/** No panel has room for more answers than this. */
const MOST = 30;
/** In pixels: how much stays in view when a long text is scrolled on. */
const OVERLAP = 60;
/** The styles of a panel with no board, in the order that they are tried. The last is the smallest. */
const SIZES = [
  "",
  ...["", "few-reports", "few-reports no-kills"].flatMap((less) => [`compact ${less}`, `compact small-card ${less}`]),
];

export class Panel {
  #story = h("div", { class: "story" });
  #prompt = h("div", { class: "asked" });
  #reading = h("div", { class: "reading", tabindex: 0, scroll: () => this.#cue() }, this.#story, this.#prompt);
  #answers = h("div", { class: "answers" });
  element = h(
    "section",
    { class: "panel", "aria-label": "Instruction", "aria-live": "polite" },
    this.#reading,
    this.#answers,
  );
  /** @type {Line[]} */ #lines = [];
  /** The lines of this page are those from one index up to the other. */
  #from = 0;
  #to = 0;
  #scrolls = false;
  /** True once the last page has been shown, after which the question stays in view. */
  #isRead = false;
  /** True once the player has begun to answer. Until then, an instruction that fits keeps its place. */
  #isAnswering = false;
  isOnLastPage = true;
  /** Called whenever the panel has been fitted or scrolled. `turned` is true for a new page. */
  changed = (/** @type {boolean} */ _turned) => {};

  constructor() {
    new ResizeObserver(() => this.#fit(!this.#isRead)).observe(this.element);
  }

  /** The passages of the lines that are showing. */
  get passages() {
    return [...new Set(this.#lines.flatMap(({ element, passage }) => (passage && !element.hidden ? [passage] : [])))];
  }

  /** True while some of the text is below the panel's edge. */
  get hasMore() {
    const { scrollTop, scrollHeight, clientHeight } = this.#reading;
    return scrollHeight - scrollTop - clientHeight > 4;
  }

  /**
   * @param {Content} content @param {boolean} isNew False if there is nothing new to read, so the page is kept.
   * @param {boolean} isAnswering True if it is redrawn for a part of an answer, such as a selection or a die.
   */
  show({ lines = [], prompt = [], answers = [], scrolls = false }, isNew, isAnswering = !isNew) {
    const { scrollTop } = this.#reading;
    [this.#lines, this.#scrolls] = [lines, scrolls];
    if (isNew) [this.#from, this.#isRead, this.#isAnswering] = [0, false, false];
    this.#isAnswering ||= isAnswering;
    replace(this.#story, ...lines.map(({ element }) => element));
    replace(this.#prompt, ...prompt);
    replace(this.#answers, ...answers);
    this.#reading.scrollTop = isNew ? 0 : scrollTop;
    this.#fit(isNew);
  }

  /** Scroll on, or else turn the page. */
  readOn() {
    const { clientHeight } = this.#reading;
    if (this.hasMore) return this.#reading.scrollBy(0, Math.max(clientHeight - OVERLAP, clientHeight / 2));
    this.#from = this.#to;
    this.#reading.scrollTop = 0;
    this.#fit(true);
  }

  /** @param {boolean} turned */
  #fit(turned) {
    if (!this.element.clientHeight) return;
    const lines = this.#lines.slice(this.#from);
    for (const [index, { element }] of this.#lines.entries()) element.hidden = index < this.#from;
    const isAsking = this.#prompt.hasChildNodes() || this.#answers.hasChildNodes();
    this.#showQuestion(isAsking);
    this.#unfold();
    this.#story.className = "story large";
    this.#story.classList.toggle("large", !this.#scrolls && !isAsking && lines.length < 4 && this.#fits());
    this.#shrink();
    const mustBeRead = !this.#isRead && lines.length > 0 && (!isAsking || lines.some(({ todo }) => todo));
    this.isOnLastPage =
      this.#scrolls || !mustBeRead || (isAsking ? this.#squeezeIn(lines) : lines.length === 1 || this.#tighten());
    if (!this.isOnLastPage) this.#fillAPage(lines);
    else if (!this.#scrolls && isAsking && !mustBeRead) this.#makeRoomForTheQuestion(lines);
    this.#isRead ||= this.isOnLastPage && isAsking;
    this.#cue(turned);
  }

  /** With no board, take the first size at which all fits. */
  #shrink() {
    for (const size of this.element.closest(".boardless") ? SIZES : []) {
      this.element.className = `panel ${size}`;
      if (this.#scrolls || this.#fits()) return;
    }
  }

  /** Try to show the instructions with the question, at the cost of some answers and the commentary. @param {Line[]} lines */
  #squeezeIn(lines) {
    if (this.#foldTo(ENOUGH) || this.#tighten()) return true;
    const mayGo = (/** @type {Line} */ { todo, passage }, /** @type {number} */ index) =>
      !todo && (index < leadUp(lines) || passage?.kind !== "note");
    return lines.filter(mayGo).some((line) => this.#drop(line));
  }

  /** If need be, cut the dice of each attack down to one line. True if all then fits. */
  #tighten() {
    if (!this.#fits()) this.#story.classList.add("tight");
    return this.#fits();
  }

  /** Leave a line out, and say whether the rest then fits. @param {Line} line */
  #drop({ element }) {
    element.hidden = true;
    this.#story.classList.add("cut");
    return this.#fits();
  }

  /** @param {Line[]} lines */
  #fillAPage(lines) {
    for (const { element } of lines) element.hidden = false;
    this.#story.classList.remove("cut");
    this.#showQuestion(false);
    let count = lines.length;
    while (count > 1 && !this.#fits()) lines[--count].element.hidden = true;
    // An order stays with what came of it, unless the two together are longer than a page.
    const first = lines.findIndex(({ passage }) => passage && passage === lines[count]?.passage);
    const mayWait = lines.slice(0, Math.max(0, first)).some(({ todo }) => todo);
    while (mayWait && count > first) lines[--count].element.hidden = true;
    // The comments that lead up to a question are shown with it as well.
    this.#to = this.#from + (count === lines.length ? leadUp(lines) || count : count);
    this.#story.classList.remove("tight");
    this.#tighten();
    this.#story.classList.add("large");
    this.#story.classList.toggle("large", count < 4 && this.#fits());
  }

  /** The last line, which may be the result of a roll, is kept for as long as a few answers fit with it. @param {Line[]} lines */
  #makeRoomForTheQuestion(lines) {
    if (!this.#isAnswering && lines.some(({ todo }) => todo) && this.#squeezeIn(lines)) return;
    if (this.#fits() || lines.slice(0, -1).some((line) => this.#drop(line)) || this.#foldTo(ENOUGH)) return;
    for (const line of lines) this.#drop(line);
    this.#unfold();
    this.#foldTo(1);
  }

  /** Fold rows of answers away until all fits, but keep `least` answers. True if it then fits. @param {number} least */
  #foldTo(least) {
    const list = this.#answers.querySelector(".folds");
    const buttons = [...(list?.querySelectorAll(":scope > button:not(.more)") ?? [])];
    if (!list || this.#fits()) return this.#fits();
    /** @param {number} count */
    const keep = (count) => {
      for (const [index, one] of buttons.entries()) one.toggleAttribute("hidden", index >= count);
      list.querySelector(".more")?.remove();
      if (count < buttons.length) list.append(moreButton(list));
      return list.clientHeight;
    };
    let [best, height] = [buttons.length, keep(buttons.length)];
    for (let count = Math.min(MOST, best - 1); count >= least && !this.#fits(); count--)
      if (keep(count) < height) [best, height] = [count, list.clientHeight];
    keep(best);
    return this.#fits();
  }

  #unfold() {
    this.#answers.querySelector(".more")?.remove();
    for (const folded of this.#answers.querySelectorAll(".folds > [hidden]")) folded.removeAttribute("hidden");
  }

  /** @param {boolean} shown */
  #showQuestion(shown) {
    this.#prompt.hidden = this.#answers.hidden = !shown;
  }

  #fits() {
    return [this.#reading, this.element].every((box) => box.scrollHeight <= box.clientHeight + 1);
  }

  #cue(turned = false) {
    this.#reading.classList.toggle("has-more", this.hasMore);
    this.changed(turned);
  }
}

/** The index from which the lines are comments that lead up to the question. @param {Line[]} lines */
const leadUp = (lines) => lines.map(({ todo, passage }) => todo || passage?.kind === "order").lastIndexOf(true) + 1;

/** @param {Element} list */
function moreButton(list) {
  const open = () => {
    const folded = /** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll(":scope > [hidden]"));
    const contentOf = (/** @type {HTMLElement} */ one) => [...one.childNodes].map((part) => part.cloneNode(true));
    const copies = [...folded].map((one) =>
      sheetButton(one.getAttribute("aria-label") ?? contentOf(one), () => one.click()),
    );
    choiceSheet("More", ...copies);
  };
  return button("More…", open, { class: "more" });
}
