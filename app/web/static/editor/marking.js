/** The step in which the mission's places are marked: which one is in hand, its panel, and how places are drawn. */

import { button } from "../lib/buttons.js";
import { h, svg } from "../lib/dom.js";
import { distance, middleOf } from "../lib/geometry.js";
import { capital } from "../lib/text.js";
import { promptLine } from "../lib/widgets.js";
import { checklist } from "./places.js";

/** @type {Record<string, string>} */
const VERBS = { spot: "Tap", area: "Drag over", spots: "Tap each of" };

export class Marking {
  /** The place that the player chose; empty for the first that is missing. */
  #chosen = "";
  /** @type {Set<string>} Those that the player passed over. */ #skipped = new Set();
  /** @type {Record<string, number>} How many more of a numbered place the player has asked for. */ #more = {};

  /** @param {EditorPage} page @param {BoardEditor} editor @param {() => void} redraw */
  constructor(page, editor, redraw) {
    this.page = page;
    this.editor = editor;
    this.redraw = redraw;
  }

  /** @param {DraftBoard} board */
  #list(board) {
    return checklist(this.page, board, this.#more);
  }

  /** The places still to ask for. @param {DraftBoard} board */
  #missing(board) {
    return this.#list(board).filter(
      ({ name, optional }) => !optional && !board.places[name]?.length && !this.#skipped.has(name),
    );
  }

  /** @param {DraftBoard} board @returns {NeededPlace | undefined} */
  inHand(board) {
    return this.#list(board).find(({ name }) => name === this.#chosen) ?? this.#missing(board)[0];
  }

  /** A place has had a stroke. Several spots take several, and so does a chosen area. @param {NeededPlace} place */
  stroked({ name, shape }) {
    if (shape !== "area") this.#chosen = shape === "spots" ? name : "";
  }

  /** Whatever is in hand, the big button leads on from it. @param {DraftBoard} board @param {Child} notice @param {StepButton} finish */
  step(board, notice, finish) {
    const [list, place] = [this.#list(board), this.inHand(board)];
    const count = (/** @type {string} */ name) => board.places[name]?.length ?? 0;
    const choose = (/** @type {string} */ name) => {
      this.#chosen = name;
      this.redraw();
    };
    const items = list.map(({ name, label, optional }) =>
      button(`${count(name) ? "✓" : "○"} ${capital(label)}${optional ? ", if any" : ""}`, () => choose(name), {
        "aria-pressed": String(name === place?.name),
        "data-key": name,
      }),
    );
    const more = this.page.places
      .filter(({ name }) => name.endsWith("*"))
      .map(({ name, label }) => {
        const add = () => {
          do this.#more[name] = (this.#more[name] ?? 0) + 1;
          while (this.#list(board).length === list.length);
          choose(this.#list(board).find((item) => !list.some((old) => old.name === item.name))?.name ?? "");
        };
        return button(`Another: ${label.replace(" #", "")}`, add, { class: "quiet" });
      });
    const left = list.filter(({ name, optional }) => !optional && !count(name)).length;
    const prompt = place
      ? promptLine(`${VERBS[place.shape]} ${place.label}`, hint(place, count(place.name)))
      : promptLine(left ? `You skipped ${left}` : "All that it needs is marked", "Pick a place to see or change it.");
    const panel = [h("div", { class: "asked" }, notice || prompt), h("div", { class: "checklist" }, ...items, ...more)];
    if (!place) return { panel, next: finish };
    const moveOn = () => {
      if (!count(place.name)) this.#skipped.add(place.name);
      choose("");
    };
    const last = this.#missing(board).every(({ name }) => name === place.name);
    return { panel, next: { label: count(place.name) ? (last ? "Done" : "Next place") : "Skip it", press: moveOn } };
  }

  /** Each place's shading, and a line along each route. @param {DraftBoard} board @param {NeededPlace | undefined} held */
  shapes(board, held) {
    return this.#marked(board).flatMap(({ name, ordered }) => {
      const inside = board.places[name];
      const points = inside.map((at) => this.editor.centreOf(board, at)).join(" ");
      return [
        svg("path", { class: name === held?.name ? "marked held" : "marked", d: this.editor.outlineOf(board, inside) }),
        ordered && svg("polyline", { class: "waypoints", points }),
      ];
    });
  }

  /** The `numbers` of each route's spots, and the `names` of places with the held one first. @param {DraftBoard} board @param {NeededPlace | undefined} held */
  captions(board, held) {
    const rank = (/** @type {NeededPlace} */ { name }) => Number(name !== held?.name);
    const places = this.#marked(board).sort((a, b) => rank(a) - rank(b));
    const centres = (/** @type {string} */ name) => board.places[name].map((at) => this.editor.centreOf(board, at));
    /** @type {Caption[]} */ const numbers = places
      .filter(({ ordered }) => ordered)
      .flatMap(({ name }) => centres(name).map((at, index) => ({ text: `${index + 1}`, near: [at], style: "number" })));
    /** @type {Caption[]} */ const names = places
      .filter((place) => !place.ordered)
      .map((place) => {
        const [near, middle] = [centres(place.name), middleOf(centres(place.name))];
        near.sort((a, b) => distance(a, middle) - distance(b, middle));
        return { text: capital(place.caption), near, style: rank(place) ? "of-place" : "of-place held" };
      });
    return { numbers, names };
  }

  /** @param {DraftBoard} board */
  #marked(board) {
    return this.#list(board).filter(({ name }) => board.places[name]?.length);
  }
}

/** @param {NeededPlace} place @param {number} count */
function hint({ shape }, count) {
  if (!count) return "";
  return shape === "spot" ? "That moves it." : `${count} marked. Again rubs one out.`;
}
