/** The editor of a card's effects. */

import { button } from "./buttons.js";
import { h, replace } from "./dom.js";
import { field } from "./fields.js";
import { capital } from "./text.js";

/** @typedef {Record<string, string | number | string[]>} Effect */
/** @typedef {Pick<FormsPage, "effects" | "names">} Vocabulary The keys of each kind of effect, and what each may name. */

/** An effect's keys that it can do without. */
const OPTIONAL = ["on", "bonus", "types"];

/**
 * A card's effects, to add to, change and remove. `change` gets the whole list each time.
 * @param {string} label @param {Effect[]} given @param {Vocabulary} vocabulary @param {(effects: Effect[]) => void} change
 */
export function effectsField(label, given, { effects: keysOf, names }, change) {
  const element = h("div", { role: "group", "aria-label": label });
  let effects = given;
  const blank = (/** @type {string} */ kind) =>
    Object.fromEntries([
      ["do", kind],
      ...keysOf[kind].filter((key) => !OPTIONAL.includes(key)).map((key) => [key, names[key]?.[0] ?? 1]),
    ]);
  const set = (/** @type {Effect[]} */ changed, redraw = true) => {
    effects = changed;
    change(effects);
    if (redraw) draw();
  };

  /** @param {Effect} effect @param {number} index */
  function effectForm(effect, index) {
    const swapped = (/** @type {Effect[]} */ ...replacements) => [
      ...effects.slice(0, index),
      ...replacements,
      ...effects.slice(index + 1),
    ];
    const inputs = (keysOf[String(effect.do)] ?? []).map((key) => {
      const kind = key === "types" ? "names" : names[key] ? "choice" : "number";
      const label = { on: "Only on a d6 of at least", types: "For every", by: "By" }[key] ?? capital(key);
      return field(
        { label, kind, value: effect[key] ?? (kind === "names" ? [] : ""), choices: names[key] ?? [] },
        (text) => {
          const { [key]: _, ...rest } = effects[index];
          const value = kind === "names" ? text.split(" ") : kind === "number" ? Number(text) : text;
          set(swapped(text === "none" ? rest : { ...rest, [key]: value }), kind === "names");
        },
      );
    });
    const kind = field({ label: "Effect", kind: "choice", value: effect.do, choices: Object.keys(keysOf) }, (text) =>
      set(swapped(blank(text))),
    );
    const remove = button("Remove this effect", () => set(swapped()));
    return h("div", { class: "effect" }, kind, ...inputs, remove);
  }
  const add = button("Add an effect", () => set([...effects, blank("stat")]), { class: "quiet" });
  const draw = () => replace(element, ...effects.map(effectForm), add);
  return draw();
}
