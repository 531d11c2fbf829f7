/** The owner's real numbers and cards, in forms made from the game's data. */

import { address, pathOf } from "../lib/addresses.js";
import { call, once, Refused, showError } from "../lib/api.js";
import { backLink, button, filePicker, icon } from "../lib/buttons.js";
import { h, keepingFocus, replace } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { sheet } from "../lib/sheets.js";
import { capital, counted } from "../lib/text.js";
import { badge, callout, row, topBar } from "../lib/widgets.js";

/** @typedef {Record<string, string | number | string[]>} Effect */

/** An effect's keys that it can do without. */
const OPTIONAL = ["on", "bonus", "types"];

/** Values go to the server one at a time, so that the last one entered is the one kept. */
let sent = Promise.resolve();

/** The next screen waits for this, so that it shows what was entered. */
export const allEntered = () => sent;

/** @param {string} mission @param {AbortSignal} left @param {string} campaign The one that it is played in, if any. */
export async function numbersScreen(mission, left, campaign = "") {
  const path = pathOf("missions", mission, "data");
  /** @type {FormsPage} What is stored, as last heard. */ let page = await call(path);
  document.title = `Your numbers · ${page.title}`;
  const total = h("p", { class: "goal", role: "status" });
  const body = h("section");
  const thumbs = h("div", { class: "thumbs" });
  /** @type {(() => void)[]} Each brings one part up to date, so that no input is rebuilt under the player's finger. */
  let refreshers = [];
  /** @type {{ label: string, undo: () => void }[]} */ let changes = [];
  const standIns = (/** @type {Setting[]} */ fields) => fields.filter(({ source }) => source === "stand-in").length;
  const keysOf = (/** @type {FormsPage} */ { forms }) =>
    forms.flatMap(({ fields }) => fields.map(({ name }) => name)).join();

  /** @param {FormsPage} stored */
  function show(stored) {
    const rearranged = keysOf(stored) !== keysOf(page);
    page = stored;
    if (rearranged) draw();
    else for (const refresh of refreshers) refresh();
  }

  const reload = async () => show(await call(path).catch(() => page));

  /** One value's row. Once the server has answered, it shows what is stored. @param {number} form @param {number} index */
  function entry(form, index) {
    const now = () => page.forms[form].fields[index];
    const { name, kind, label } = now();
    const [mark, row] = [h("span"), h("div", { class: "entry" })];
    /** What the control shows, as JSON, and the source that the mark shows. */
    let [shown, marked, waiting] = ["", /** @type {string | null} */ ("?"), 0];

    /** @param {unknown} value Null goes back to ours. */
    function enter(value, { typed = false, undoing = false } = {}) {
      waiting++;
      sent = sent.then(async () => {
        /** @type {FormsPage | null} */ let stored = null;
        try {
          const before = now();
          stored = /** @type {FormsPage} */ (await call(path, { key: name, value, shown: before.value }));
          const undo = () => enter(before.source === "yours" ? before.value : null, { undoing: true });
          if (!undoing) changes.push({ label: `${page.forms[form].title}, ${label}`, undo });
          const kept = stored.forms[form].fields[index].value;
          shown = typed && (kind === "effects" || String(kept) === value) ? JSON.stringify(kept) : "";
        } catch (error) {
          showError(error);
          shown = "";
        }
        stored ??= await call(path).catch(() => page);
        waiting--;
        show(stored ?? page);
      });
    }

    const typed = (/** @type {unknown} */ value) => enter(value, { typed: true });
    // A value that was typed just before the tap is the one that the player means.
    const same = () => waiting || enter(now().value);
    refreshers.push(() => {
      const { source = null, value } = now();
      if (!waiting && shown !== JSON.stringify(value)) {
        shown = JSON.stringify(value);
        const control =
          kind === "effects"
            ? effectsField(page, value, typed)
            : field({ ...now(), label: capital(label), source: undefined }, typed);
        keepingFocus(() => replace(row, control, mark));
      }
      if (marked === source) return;
      marked = source;
      const [text, press] = source === "yours" ? ["Reset", () => enter(null)] : ["Same", same];
      const offered = source === "yours" || source === "stand-in";
      replace(
        mark,
        badge(source),
        offered && button(text, press, { class: "quiet", "aria-label": `${text}: ${label}` }),
      );
    });
    return row;
  }

  function offerUndo() {
    const last = changes[changes.length - 1];
    const undo = () => {
      changes.pop()?.undo();
      offerUndo();
    };
    keepingFocus(() =>
      replace(thumbs, last && button([icon("undo"), `Undo: ${last.label}`], undo, { "data-key": "undo" })),
    );
  }

  function draw() {
    changes = [];
    refreshers = [
      offerUndo,
      () => {
        const count = standIns(page.forms.flatMap((form) => form.fields));
        total.textContent = page.problem
          ? `Your numbers cannot be read, so mend that file first. ${page.problem}`
          : `This mission still uses ${counted(count, "stand-in")}. What you enter applies to every later game. “Same” says that ours matches yours.`;
      },
    ];
    const forms = page.forms.flatMap(({ section, title, fields }, form) => {
      const count = h("small");
      refreshers.push(() => {
        const left = standIns(page.forms[form].fields);
        count.textContent = left ? counted(left, "stand-in") : "✓ no stand-ins";
      });
      const rows = fields
        .map((_, index) => index)
        .sort((a, b) => Number(!fields[a].source) - Number(!fields[b].source));
      return [
        section !== page.forms[form - 1]?.section && h("h2", {}, section),
        h("details", {}, h("summary", {}, title, count), ...rows.map((index) => entry(form, index))),
      ];
    });
    replace(body, ...forms);
    for (const refresh of refreshers) refresh();
  }

  /** @param {File} chosen */
  const importFile = (chosen, replacing = false) =>
    once(async () => {
      await sent;
      const how = new URLSearchParams({ name: chosen.name, game: mission.split("/")[0], replace: String(replacing) });
      try {
        /** @type {string[]} */ const done = await call(`uploads/pack?${how}`, chosen);
        page = await call(path);
        draw();
        sheet("Imported", ...done.map((line) => h("p", {}, line)));
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        const anyway = button("Replace mine, and keep a copy", () => importFile(chosen, true), { class: "wide" });
        sheet("Nothing was imported", callout(error.message), error.clash && anyway);
      }
    });
  const picker = filePicker(importFile);
  // Another device may have entered values meanwhile.
  const returned = () => {
    if (!document.hidden) sent = sent.then(reload);
  };
  document.addEventListener("visibilitychange", returned, { signal: left });
  draw();
  return h(
    "main",
    { class: "page forms" },
    topBar(backLink(address("mission", mission, campaign), "Back"), "Your cards and numbers", page.title),
    total,
    body,
    row(
      button("Import a spreadsheet or a pack…", () => picker.click()),
      button("Export my pack", () => once(exportPack)),
      picker,
    ),
    thumbs,
  );
}

/** Download the pack. It is fetched first, since a link would download a refusal as if it were the pack. */
async function exportPack() {
  await sent;
  const response = await fetch("/api/pack");
  if (!response.ok) throw new Refused(await response.json());
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: "opfor-pack.zip" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  /** @type {string[]} */ const reasons = await call("pack/left-out");
  if (reasons.length) sheet("These are not in your pack", ...reasons.map((reason) => callout(reason)));
}

/** @param {FormsPage} page @param {Effect[]} given @param {(effects: Effect[]) => void} change */
function effectsField({ effects: vocabulary, names }, given, change) {
  const element = h("div");
  let effects = given;
  const blank = (/** @type {string} */ kind) =>
    Object.fromEntries([
      ["do", kind],
      ...vocabulary[kind].filter((key) => !OPTIONAL.includes(key)).map((key) => [key, names[key]?.[0] ?? 1]),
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
    const inputs = (vocabulary[String(effect.do)] ?? []).map((key) => {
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
    const kind = field(
      { label: "Effect", kind: "choice", value: effect.do, choices: Object.keys(vocabulary) },
      (text) => set(swapped(blank(text))),
    );
    const remove = button("Remove this effect", () => set(swapped()));
    return h("div", { class: "effect" }, kind, ...inputs, remove);
  }
  const add = button("Add an effect", () => set([...effects, blank("stat")]), { class: "quiet" });
  const draw = () => replace(element, ...effects.map(effectForm), add);
  return draw();
}
