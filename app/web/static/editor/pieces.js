/** The kinds of terrain on a free table, with their heights and effects. */

import { button } from "../lib/buttons.js";
import { h, replace } from "../lib/dom.js";
import { field, toggle } from "../lib/fields.js";
import { sheet, sheetButton, toast } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { row } from "../lib/widgets.js";

/** In inches. */
const [ONE_STOREY, TWO_STOREYS, TALLEST] = [2.5, 5, 120];

/** What a new piece may be, and what it is called. @type {Record<string, { label: string, noun: string, piece: Omit<Piece, "shape"> }>} */
export const PRESETS = {
  storey: { label: `1 storey ${ONE_STOREY}″`, noun: "building", piece: { kind: "building", height: ONE_STOREY } },
  storeys: { label: `2 storeys ${TWO_STOREYS}″`, noun: "building", piece: { kind: "building", height: TWO_STOREYS } },
  low: { label: "Low cover 1″", noun: "barrier", piece: { kind: "low" } },
  screen: { label: "Blocks sight", noun: "screen", piece: { kind: "screen" } },
  zone: { label: "Special terrain", noun: "zone", piece: { kind: "zone", effects: ["difficult"] } },
};
export const KINDS = Object.fromEntries(Object.entries(PRESETS).map(([name, { label }]) => [name, label]));

const inWords = (/** @type {string} */ effect) => effect.replace("-visibility", " visibility");

/** A piece's effects or its height, in words. @param {Piece} piece */
export const noteOn = ({ height, effects = [] }) => effects.map(inWords).join(", ") || (height ? `${height}″` : "");

/** The pattern that a piece is filled with. @param {Piece} piece */
export const lookOf = ({ kind, height = 0, effects = [] }) =>
  effects.length ? "special" : kind === "building" && height >= TWO_STOREYS ? "tall" : kind;

/**
 * Ask for a piece's kind and height or, for a zone, its effects.
 * @param {Piece} piece @param {string[]} effects All that there are. @param {(piece: Piece) => void} change
 */
export function askAbout(piece, effects, change) {
  let now = piece;
  const body = h("div", { class: "tally" });
  const update = (/** @type {Partial<Piece>} */ changes) => {
    now = { ...now, ...changes };
    change(now);
  };
  const setHeight = (/** @type {string} */ text) => {
    const height = Number(text.replace(",", ".").replace(/["″]/, ""));
    const isValid = height >= 0 && height <= TALLEST;
    if (isValid) update({ height });
    else toast(`Give a height of up to ${TALLEST} inches, such as 3.5.`);
    return isValid;
  };
  const effectSwitch = (/** @type {string} */ name) =>
    toggle(capital(inWords(name)), Boolean(now.effects?.includes(name)), (on) =>
      update({ effects: effects.filter((one) => (one === name ? on : now.effects?.includes(one))) }),
    );
  const draw = () => {
    const presets = Object.values(PRESETS).map(({ label, piece: usual }) => {
      const isOn = usual.kind === now.kind && (now.kind !== "building" || usual.height === now.height);
      const become = () => {
        if (!isOn) update({ height: 0, effects: [], ...usual });
        draw();
      };
      return button(label, become, { "aria-pressed": String(isOn) });
    });
    const height = field({ label: "Another height, in inches", kind: "text", value: now.height || "" }, setHeight);
    const done = sheetButton("Done", () => {}, { class: "primary wide" });
    replace(body, row(...presets), ...(now.kind === "zone" ? effects.map(effectSwitch) : [height]), done);
  };
  draw();
  sheet(capital(piece.name || "this piece"), body);
}
