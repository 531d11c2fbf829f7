/** Checking whole cards against the player's own, once. Our stand-ins are filled in. */

import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { effectsField } from "../lib/effects.js";
import { field } from "../lib/fields.js";
import { capital } from "../lib/text.js";
import { choiceList, softText } from "../lib/widgets.js";

/** @param {OpenGame} game @param {Question} question @param {Sheet} sheet @returns {Interaction} */
export function askToConfirm(game, question, sheet) {
  game.scratch.values ??= {};
  const { values } = game.scratch;
  /** @param {Setting} setting */
  const control = (setting) => {
    const typed = values[setting.name];
    const value = typed === undefined ? setting.value : setting.kind === "switch" ? typed === "true" : typed;
    const keep = (/** @type {typeof typed} */ given) => Object.assign(values, { [setting.name]: given });
    const label = capital(setting.label);
    return setting.kind === "effects"
      ? effectsField(label, value, sheet, keep)
      : field({ ...setting, label, value }, keep);
  };
  const cards = sheet.cards.map(([name, settings]) =>
    h(
      "section",
      { class: "form", "aria-label": name || sheet.title },
      name && h("h3", {}, name),
      ...settings.map(control),
    ),
  );
  const rest = question.options.map(({ name, label }) =>
    button(capital(label), () => game.send({ do: "answer", text: name }), { class: "quiet" }),
  );
  return {
    panel: [
      h("h2", {}, sheet.title),
      softText("These are our stand-ins. Change what your game has otherwise. You are asked only once."),
      ...cards,
      choiceList(...rest),
    ],
    next: { label: "That is what my game says", press: () => game.send({ do: "confirm", values }) },
    speech: question.prompt,
    isForm: true,
  };
}
