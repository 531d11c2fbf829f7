/** Choosing the two armies on a mission's page: a pasted code or link, a saved list, or a faction. */

import { pathOf } from "../lib/addresses.js";
import { call, explain } from "../lib/api.js";
import { h, replace } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { capital } from "../lib/text.js";
import { callout, folding, softText } from "../lib/widgets.js";

const SIDES = { army: "Your army", enemy_army: "The enemy's army" };
const POINTS = ["0", "150", "200", "250", "300", "350", "400"];
/** The settings that this part of the page has the controls for. */
export const ARMY_SETTINGS = [...Object.keys(SIDES), "points"];

/**
 * `isReady` waits until both have been read, and shows the error of one that could not be.
 * @param {string} mission @param {ArmyChoices} choices @param {{ settings: Record<string, string> }} chosen
 * @param {() => unknown} changed
 */
export function armyControls(mission, choices, chosen, changed) {
  const set = (/** @type {string} */ name, /** @type {string} */ value) => {
    const { [name]: before = "", ...rest } = chosen.settings;
    chosen.settings = value ? { ...rest, [name]: value } : rest;
    if (value !== before) changed();
  };
  const pickers = Object.entries(SIDES).map(([name, label]) => {
    /** @param {string} text @returns {Promise<ArmyRead>} */
    const read = (text) => {
      const points = Number(chosen.settings.points ?? 0);
      return call(pathOf("missions", mission, "army"), { text, points, is_enemy: name !== "army" });
    };
    return armyPicker(label, choices, chosen.settings[name] ?? "", read, (text) => set(name, text));
  });
  const size = { label: "Army Points", kind: "choice", choices: POINTS, labels: { 0: "As in the list" } };
  const points = field({ ...size, value: chosen.settings.points ?? "0" }, (text) => {
    set("points", text === "0" ? "" : text);
    for (const { check } of pickers) check();
  });
  const isReady = async () => {
    for (const { element, isRead } of pickers)
      if (!(await isRead())) {
        element.scrollIntoView({ block: "center" });
        return false;
      }
    return true;
  };
  return { element: h("section", { class: "armies" }, ...pickers.map(({ element }) => element), points), isReady };
}

/**
 * @param {string} label @param {ArmyChoices} choices @param {string} first
 * @param {(text: string) => Promise<ArmyRead>} read @param {(text: string) => void} take
 */
function armyPicker(label, { saved, factions }, first, read, take) {
  const group = (/** @type {string} */ title, /** @type {[string, string][]} */ items) =>
    items.length > 0 &&
    h(
      "optgroup",
      { label: title },
      ...items.map(([value, text]) => h("option", { value, selected: value === first }, text)),
    );
  const picked = () => {
    box.value = "";
    check();
  };
  const list = h(
    "select",
    { "aria-label": `${label}: a saved list or a faction`, change: picked },
    h("option", { value: "" }, "Or pick one…"),
    group(
      "Your saved lists",
      Object.keys(saved).map((name) => [name, name]),
    ),
    group(
      "Have OpFor build one",
      Object.entries(factions).sort((a, b) => a[1].localeCompare(b[1])),
    ),
  );
  const pasted = () => {
    list.value = "";
    check();
  };
  const box = h("input", {
    value: list.value ? "" : first,
    placeholder: "Paste a code",
    "aria-label": `${label}: a code or a link`,
    autocapitalize: "off",
    spellcheck: "false",
    input: pasted,
  });
  const result = h("div", { "aria-live": "polite" });
  let latest = Promise.resolve(true);
  function check() {
    const text = box.value.trim() || list.value;
    const reading = (text ? read(text).then(listOf) : Promise.resolve([])).then(
      (shown) => ({ shown, isGood: true }),
      (error) => ({ shown: [h("p", { class: "callout refused" }, capital(explain(error)))], isGood: false }),
    );
    const own = reading.then(({ shown, isGood }) => {
      if (own !== latest) return isGood;
      replace(result, ...shown);
      take(isGood ? text : "");
      return isGood;
    });
    latest = own;
  }
  check();
  const element = h("fieldset", {}, h("legend", {}, label), h("div", { class: "either" }, box, list), result);
  return { element, check, isRead: () => latest };
}

/** What was read. @param {ArmyRead} army @returns {Child[]} */
function listOf({ summary, groups, warnings, notes }) {
  const entry = (/** @type {string[]} */ [name, cost, profile]) =>
    h("li", {}, h("b", {}, name), ` ${cost} `, h("small", {}, profile));
  const lists = Object.entries(groups).flatMap(([title, entries]) => [
    h("h3", {}, title),
    h("ul", {}, ...entries.map(entry)),
  ]);
  return [
    lists.length ? folding(summary, false, ...lists, ...notes.map((note) => softText(note))) : h("p", {}, summary),
    ...warnings.map((warning) => callout(warning)),
  ];
}
