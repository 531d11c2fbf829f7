/** The editor of a card's effects. */

import { button } from "./buttons.js";
import { h, replace } from "./dom.js";
import { field } from "./fields.js";

/** @typedef {Record<string, string | number | string[]>} Effect */
/** @typedef {Pick<FormsPage, "effects" | "names">} Vocabulary The keys of each kind of effect, and what each may name. */

/** An effect's keys that it can do without. */
const OPTIONAL = ["on", "bonus", "types"];
const KINDS = {
  stat: "Change a stat",
  damage: "Attack",
  heal: "Heal",
  change: "Change a counter",
  spawn: "Bring in figures",
  replace: "Replace the target",
  move: "Move the target",
  place: "Place a token",
  mark: "Mark the target",
};
/** @type {Record<string, string>} */
const KEYS = {
  on: "Only on a d6 of at least",
  stat: "Stat",
  by: "By",
  types: "For every",
  dice: "Dice",
  bonus: "Bonus",
  wounds: "Wounds",
  counter: "Counter",
  type: "Figure",
  count: "How many",
  token: "Token",
  mark: "Mark",
};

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
      ...keysOf[kind]
        .filter((key) => !OPTIONAL.includes(key))
        .map((key) => [key, Object.keys(names[key] ?? {})[0] ?? 1]),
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
      const [label, labels] = [KEYS[key], names[key] ?? {}];
      return field(
        { label, kind, value: effect[key] ?? (kind === "names" ? [] : ""), choices: Object.keys(labels), labels },
        (text) => {
          const { [key]: _, ...rest } = effects[index];
          const value = kind === "names" ? text.split(" ") : kind === "number" ? Number(text) : text;
          set(swapped(text === "none" ? rest : { ...rest, [key]: value }), kind === "names");
        },
      );
    });
    const kind = field(
      { label: "Effect", kind: "choice", value: effect.do, choices: Object.keys(keysOf), labels: KINDS },
      (text) => set(swapped(blank(text))),
    );
    const remove = button("Remove this effect", () => set(swapped()));
    return h("div", { class: "effect" }, kind, ...inputs, remove);
  }
  const add = button("Add an effect", () => set([...effects, blank(Object.keys(keysOf)[0])]), { class: "quiet" });
  const draw = () => replace(element, ...effects.map(effectForm), add);
  return draw();
}
