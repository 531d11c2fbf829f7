/** Form controls. */

import { button } from "./buttons.js";
import { h, keepingFocus, replace } from "./dom.js";
import { capital } from "./text.js";
import { badge, row } from "./widgets.js";

/** @typedef {(choice: string) => string} Namer */

/** A choice that has no label is put into words, unless it is a file's name. @param {Record<string, string>} labels @returns {Namer} */
const namer = (labels) => (choice) =>
  labels[choice] ?? (choice.includes(".") ? choice : capital(choice.replace(/[-_]/g, " ")));

/** Radio buttons in a row. @param {string} label @param {Record<string, string>} choices @param {string} value @param {(value: string) => void} change */
export function segments(label, choices, value, change) {
  const radios = Object.entries(choices).map(([key, text]) => {
    const radio = h("input", { type: "radio", name: label, checked: key === value, change: () => change(key) });
    return h("label", {}, radio, h("span", {}, text));
  });
  return h("fieldset", { class: "segments" }, h("legend", {}, label), h("div", {}, ...radios));
}

/** A switch. @param {string} label @param {boolean} value @param {(on: boolean) => unknown} change */
export const toggle = (label, value, change) =>
  field({ label, kind: "switch", value }, (text) => change(text === "true"));

/** @param {string} label @param {number} value @param {(value: number) => void} change */
export function stepper(label, value, change, { low = 0, high = 999, step = 1 } = {}) {
  const by = (/** @type {number} */ amount, /** @type {string} */ word, /** @type {string} */ sign) =>
    button(sign, () => change(value + amount), {
      class: "round",
      "aria-label": `${word}: ${label}`,
      "data-key": word + label,
      disabled: value + amount < low || value + amount > high,
    });
  const [less, more] = [by(-step, "Less", "−"), by(step, "More", "+")];
  const controls = h("div", { class: "stepper" }, less, h("output", {}, String(value)), more);
  return h("div", { class: "field" }, h("span", {}, label), controls);
}

/**
 * The control for a setting of any kind. `change` gets it as it would be typed. If it gives a promise of false, the value was refused,
 * and the last one that was taken shows again.
 * @param {Pick<Setting, "label" | "kind" | "value"> & Partial<Setting>} setting @param {(text: string) => unknown} change
 */
export function field(
  { label, kind, value, choices = [], labels = {}, source, low, high, or_false, longest = 40 },
  change,
) {
  const called = namer(labels);
  let taken = or_false && value === false ? "no" : String(kind === "faces" ? [value].flat().join(" ") : value);
  const typed = async (/** @type {InputChange} */ { target }) => {
    if (target.validity.badInput) target.value = "";
    const text = kind === "switch" ? String(target.checked) : target.value;
    if ((await change(text || (kind === "text" ? "" : "none"))) !== false) taken = text;
    else if (kind === "switch") target.checked = taken === "true";
    else target.value = taken;
  };
  let control;
  if (kind === "switch") {
    control = h("input", { type: "checkbox", checked: value === true, change: typed });
  } else if (kind === "choice") {
    const options = choices.map((choice) => h("option", { value: choice, selected: choice === value }, called(choice)));
    const unset =
      !choices.includes(taken) && h("option", { selected: true, disabled: true, value: taken }, called(taken));
    control = h("select", { change: typed }, unset, ...options);
  } else if (kind === "number" || kind === "count") {
    // A phone's keypad has no minus sign.
    const keypad = low !== undefined && low >= 0 && "numeric";
    const limits = or_false ? {} : { type: "number", min: low, max: high, inputmode: keypad };
    const focus = (/** @type {InputChange} */ { target }) => target.select();
    control = h("input", { class: "short", value: taken, ...limits, focus, change: typed });
  } else if (kind === "order") {
    return orderField(label, String(value).split(","), called, change);
  } else if (kind === "text") {
    control = h("input", { value: String(value), maxlength: longest, change: typed });
  } else if (kind === "faces") {
    control = h("input", { value: taken, change: typed });
  } else {
    return namesField(label, /** @type {string[]} */ (value), choices, called, change);
  }
  return h("label", { class: "field" }, h("span", {}, label, " ", badge(source)), control);
}

/** Steps to put in order. A tap moves one earlier. @param {string} label @param {string[]} first @param {Namer} called @param {(text: string) => void} change */
function orderField(label, first, called, change) {
  const steps = row();
  const draw = (/** @type {string[]} */ order) => {
    const earlier = (/** @type {number} */ index) => () => {
      const swapped = [...order.slice(0, index - 1), order[index], order[index - 1], ...order.slice(index + 1)];
      keepingFocus(() => draw(swapped));
      change(swapped.join());
    };
    const buttons = order.map((step, index) =>
      button(`${index + 1}. ${called(step)}${index ? " ↑" : ""}`, earlier(index), {
        "aria-label": index > 0 && `${index + 1}. ${called(step)}: make it earlier`,
        "data-key": step,
        disabled: !index,
      }),
    );
    return replace(steps, ...buttons);
  };
  return h("div", { class: "field steps" }, h("span", {}, label), draw(first));
}

/** A list of names to add to and take from. @param {string} label @param {string[]} value @param {string[]} choices @param {Namer} called @param {(text: string) => void} change */
function namesField(label, value, choices, called, change) {
  const set = (/** @type {string[]} */ list) => change(list.join(" ") || "none");
  const chips = value.map((name, index) =>
    button(`${called(name)} ✕`, () => set(value.filter((_, other) => other !== index)), {
      "aria-label": `Take ${called(name)} out of ${label}`,
    }),
  );
  const add = h(
    "select",
    { "aria-label": `Add to ${label}`, change: (event) => set([...value, event.target.value]) },
    h("option", { selected: true, disabled: true }, "Add…"),
    ...choices.map((choice) => h("option", { value: choice }, called(choice))),
  );
  return h("div", { class: "field" }, h("span", {}, label), row(...chips, add));
}
