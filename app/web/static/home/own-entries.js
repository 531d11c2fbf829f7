/** The forms' buttons that add, rename and remove the owner's own figures and cards. */

import { call, explain } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { h, replace } from "../lib/dom.js";
import { closeSheet, sheet } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { callout, row, softText } from "../lib/widgets.js";

/**
 * Make a change after those that are waiting, and then show what is stored. `make` returns what undoes it.
 * @typedef {(label: string, make: () => Promise<(() => Promise<any>) | undefined>) => void} Change
 */

/** @param {string} path @param {() => Form} form As last heard. @param {Change} change */
export function entryActions(path, form, change) {
  const { entry, title, like, copyable } = form();

  const copy = () =>
    askForName(`Copy ${title}`, "", "The copy behaves as this one does, and starts with its numbers.", change, {
      label: (name) => `Add ${name}`,
      async make(name) {
        const added = await call(`${path}/copy`, { entry, name });
        return () => call(`${path}/remove`, { entry: added });
      },
    });

  const rename = () =>
    askForName(`Rename ${title}`, title, "Games that are under way keep the old name.", change, {
      label: () => `Rename ${title}`,
      async make(name) {
        const [key, before] = [`${entry}.name`, form().renamed ? title : null];
        await call(path, { key, value: name, shown: title });
        return () => call(path, { key, value: before });
      },
    });

  const remove = () =>
    change(`Remove ${title}`, async () => {
      const removed = await call(`${path}/remove`, { entry });
      return () => call(`${path}/restore`, removed);
    });

  return row(
    copyable && button("Copy…", copy, { "aria-label": `Copy ${title}` }),
    button("Rename…", rename, { "aria-label": `Rename ${title}` }),
    like && button("Remove", remove, { "aria-label": `Remove ${title}` }),
  );
}

/**
 * A sheet that asks for a name. It stays open, with the reason, if the name is refused.
 * @param {string} heading @param {string} value @param {string} note @param {Change} change
 * @param {{ label: (name: string) => string, make: (name: string) => Promise<() => Promise<unknown>> }} action
 */
function askForName(heading, value, note, change, { label, make }) {
  const [input, refusal] = [h("input", { value, maxlength: 40, required: true }), h("div", { role: "alert" })];
  const save = h("button", { class: "primary wide" }, "Save");
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const name = input.value.trim();
    save.disabled = true;
    change(label(name), async () => {
      try {
        const undo = await make(name);
        closeSheet();
        return undo;
      } catch (error) {
        replace(refusal, callout(capital(explain(error))));
        save.disabled = false;
      }
    });
  };
  sheet(heading, h("form", { submit }, h("label", { class: "field" }, "Name", input), softText(note), refusal, save));
  input.select();
}

/** A list of the cards that the deck lacks. @param {string} path @param {Record<string, string>} spare @param {Change} change */
export function spareCards(path, spare, change) {
  const add = (/** @type {string} */ key) =>
    change(`Add ${spare[key]}`, async () => {
      await call(path, { key, value: 1 });
      return () => call(path, { key, value: null });
    });
  const options = Object.entries(spare).map(([key, name]) => h("option", { value: key }, name));
  const prompt = h("option", { selected: true, disabled: true }, "Choose…");
  const select = h("select", { change: (event) => add(event.target.value) }, prompt, ...options);
  return options.length > 0 && h("label", { class: "field" }, h("span", {}, "Add a card to the deck"), select);
}
