/** Checking whole cards against the player's own, once. Our stand-ins are filled in. */

import { button } from "../lib/buttons.js";
import { finishTyping, h } from "../lib/dom.js";
import { effectsField } from "../lib/effects.js";
import { field } from "../lib/fields.js";
import { toast } from "../lib/sheets.js";
import { recall, remember } from "../lib/storage.js";
import { capital } from "../lib/text.js";
import { choiceList, softText } from "../lib/widgets.js";

/** On a card that is mostly such values, they go two to a row. @param {Setting} setting */
const isShort = ({ kind, label }) => ["number", "count", "switch"].includes(kind) && label.length <= 30;

/** @typedef {NonNullable<Input["values"]>} Values */

/** What has been typed into this game's sheets. It outlives a reload, and an undo that brings a sheet back. */
const draft = recall("sheet", { game: "", values: /** @type {Values} */ ({}) });

/** A setting's value as the form gives it back. @param {Setting} setting */
const asTyped = ({ kind, value }) => (kind === "effects" ? value : [value].flat().join(" "));

/** @param {string} id @param {OpenGame} game @param {Question} question @param {Sheet} sheet @returns {Interaction} */
export function askToConfirm(id, game, question, sheet) {
  if (draft.game !== id) Object.assign(draft, { game: id, values: {} });
  const settings = sheet.cards.flatMap(([, settings]) => settings);
  const cards = sheet.cards.map(([name, ofCard]) =>
    h(
      "section",
      { class: ofCard.filter(isShort).length * 2 > ofCard.length && "paired", "aria-label": name || sheet.title },
      name && name !== sheet.title && h("h3", {}, name),
      ...ofCard.map((setting) => entry(setting, sheet)),
    ),
  );
  const form = h("div", { class: "cards" }, ...cards);
  function confirm() {
    finishTyping();
    /** @type {HTMLInputElement | null} */ const wrong = form.querySelector("input:invalid");
    if (wrong) {
      wrong.scrollIntoView({ block: "center" });
      wrong.focus();
      return toast(
        `${wrong.labels?.[0].textContent?.trim()} should be a whole number from ${wrong.min} to ${wrong.max}.`,
      );
    }
    const changed = settings.filter(({ name }) => name in draft.values);
    game.send({ do: "confirm", values: Object.fromEntries(changed.map(({ name }) => [name, draft.values[name]])) });
  }
  const rest = question.options.map(({ name, label }) =>
    button(capital(label), () => game.send({ do: "answer", text: name }), { class: "quiet" }),
  );
  return {
    scrolls: true,
    prompt: [
      h("h2", {}, sheet.title),
      softText("These are our stand-ins. Change what your game has otherwise, and confirm. You are asked only once."),
      form,
      choiceList(...rest),
    ],
    next: { label: "Confirm", press: confirm },
    speech: question.prompt,
    isForm: true,
  };
}

/** One value's control, which is marked while it differs from ours. @param {Setting} setting @param {Sheet} sheet */
function entry(setting, sheet) {
  const { name, kind } = setting;
  const label = capital(setting.label);
  const typed = draft.values[name];
  const value = typed === undefined ? setting.value : kind === "switch" ? typed === "true" : typed;
  const keep = (/** @type {Values[string]} */ given) => {
    const differs = JSON.stringify(given) !== JSON.stringify(asTyped(setting));
    if (differs) draft.values[name] = given;
    else delete draft.values[name];
    remember("sheet", draft);
    element.classList.toggle("changed", differs);
  };
  const element =
    kind === "effects"
      ? h(
          "details",
          { open: typed !== undefined || sheet.cards.length === 1 },
          h("summary", {}, h("span", {}, capital(sheet.inWords[name]))),
          effectsField(label, value, sheet, keep),
        )
      : field({ ...setting, label, value }, keep);
  element.classList.toggle("changed", typed !== undefined);
  element.classList.toggle("half", isShort(setting));
  element.querySelector(":scope > input[type=number]")?.setAttribute("required", "");
  return element;
}
