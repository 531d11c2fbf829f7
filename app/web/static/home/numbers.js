/** The owner's real numbers and cards, in forms made from the game's data. */

import { address, pathOf } from "../lib/addresses.js";
import { call, once, Refused, showError } from "../lib/api.js";
import { backLink, button, filePicker, icon } from "../lib/buttons.js";
import { h, keepingFocus, replace } from "../lib/dom.js";
import { effectsField } from "../lib/effects.js";
import { field } from "../lib/fields.js";
import { sheet } from "../lib/sheets.js";
import { capital, counted } from "../lib/text.js";
import { badge, callout, row, softText, topBar } from "../lib/widgets.js";
import { entryActions, spareCards } from "./own-entries.js";

/** The keys that say how a figure or a card comes into play. They head its form. */
const PLACING = /^deck\.|\.(replaces|joins|tree)$/;

/** @type {Record<string, string>} The kinds of value whose row is not a label over a control. */
const LAYOUTS = { number: "short", count: "short", switch: "short", effects: "list", order: "list" };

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
  const help = softText("What you enter applies to every later game. “Same” says that ours matches yours.");
  const body = h("section");
  const thumbs = h("div", { class: "thumbs" });
  /** @type {(() => void)[]} Each brings one part up to date, so that no input is rebuilt under the player's finger. */
  let refreshers = [];
  /** @type {{ label: string, undo: () => void }[]} */ let changes = [];
  const standIns = (/** @type {Setting[]} */ fields) => fields.filter(({ source }) => source === "stand-in").length;
  /** What the forms are built from, apart from their values. */
  const outline = (/** @type {FormsPage} */ { forms }) =>
    JSON.stringify(forms.map(({ title, like, fields }) => [title, like, fields.map(({ name }) => name)]));
  const stored = (/** @type {string} */ key) =>
    page.forms.flatMap(({ fields }) => fields).find(({ name }) => name === key);

  /** @param {FormsPage} latest */
  function show(latest) {
    const rearranged = outline(latest) !== outline(page);
    page = latest;
    if (rearranged) draw();
    else for (const refresh of refreshers) refresh();
  }

  const reload = async () => show(await call(path).catch(() => page));

  /** @type {import("./own-entries.js").Change} */
  function change(label, make) {
    sent = sent.then(async () => {
      try {
        const undo = await make();
        if (label && undo) changes.push({ label, undo: () => change("", undo) });
      } catch (error) {
        showError(error);
      }
      await reload();
    });
  }

  /**
   * One value's row. Once the server has answered, it shows what is stored. Same and Reset each have a place of their
   * own, so that a save moves nothing, and never puts one under a finger that is aimed at the other.
   * @param {string} title @param {Setting} first
   */
  function entry(title, first) {
    const { name, kind, label } = first;
    const now = () => stored(name) ?? first;
    const [mark, agree] = [h("span", { class: "source" }), h("span", { class: "agree" })];
    const row = h("div", { class: `entry ${LAYOUTS[kind] ?? ""}` });
    /** What the control shows, as JSON, and the source that the mark shows. */
    let [shown, marked, waiting] = ["", /** @type {string | null} */ ("?"), 0];

    /** @param {unknown} value Null goes back to ours. */
    function enter(value, { typed = false, undoing = false } = {}) {
      waiting++;
      sent = sent.then(async () => {
        /** @type {FormsPage | null} */ let latest = null;
        try {
          const before = now();
          latest = /** @type {FormsPage} */ (await call(path, { key: name, value, shown: before.value }));
          const undo = () => enter(before.source === "yours" ? before.value : null, { undoing: true });
          if (!undoing) changes.push({ label: `${title}, ${label}`, undo });
          const kept = latest.forms.flatMap(({ fields }) => fields).find((other) => other.name === name)?.value;
          shown = typed && (kind === "effects" || String(kept) === value) ? JSON.stringify(kept) : "";
        } catch (error) {
          showError(error);
          shown = "";
        }
        latest ??= await call(path).catch(() => page);
        waiting--;
        show(latest ?? page);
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
            ? h(
                "div",
                { class: "field" },
                h("span", {}, capital(label)),
                effectsField(`${title}: ${label}`, value, page, typed),
              )
            : field({ ...now(), label: capital(label), source: undefined }, typed);
        keepingFocus(() => replace(row, control, agree, mark));
      }
      if (marked === source) return;
      marked = source;
      const offer = (/** @type {string} */ text, /** @type {() => void} */ press) =>
        button(text, press, { class: "quiet", "aria-label": `${text}: ${label}` });
      replace(agree, source === "stand-in" && offer("Same", same));
      replace(mark, badge(source), source === "yours" && offer("Reset", () => enter(null)));
    });
    return row;
  }

  function offerUndo() {
    const last = changes[changes.length - 1];
    const undo = () => {
      changes.pop()?.undo();
      offerUndo();
    };
    const text = h("span", {}, last ? `Undo: ${last.label}` : "Undo");
    keepingFocus(() => replace(thumbs, button([icon("undo"), text], undo, { "data-key": "undo", disabled: !last })));
  }

  function draw() {
    const drawn = [...body.querySelectorAll("details")];
    const known = new Map(drawn.map((details) => [details.dataset.entry, details.open]));
    const added = (drawn.length && page.forms.find((form) => !known.has(form.entry))?.entry) || "";
    refreshers = [
      offerUndo,
      () => {
        const count = standIns(page.forms.flatMap((form) => form.fields));
        total.textContent = page.problem
          ? `Your numbers cannot be read, so mend that file first. ${page.problem}`
          : `${counted(count, "stand-in")} left to enter.`;
      },
    ];
    const forms = page.forms.flatMap(({ section, title, fields, entry: key, like }, form) => {
      const count = h("small");
      refreshers.push(() => {
        const left = standIns(page.forms[form].fields);
        count.textContent = left ? counted(left, "stand-in") : "✓ done";
      });
      const rank = (/** @type {Setting} */ { name, source }) => Number(!source && !PLACING.test(name));
      const rows = [...fields].sort((a, b) => rank(a) - rank(b)).map((setting) => entry(title, setting));
      const open = known.get(key) ?? (key !== "" && key === added);
      const last = section !== page.forms[form + 1]?.section;
      return [
        section !== page.forms[form - 1]?.section && h("h2", {}, section),
        h(
          "details",
          { open, "data-entry": key },
          h("summary", {}, title, count),
          like && softText(`Your own. It is like ${like}.`),
          key && entryActions(path, () => page.forms[form], change),
          ...rows,
        ),
        last && key.startsWith("card.") && spareCards(path, page.spare, change),
      ];
    });
    replace(body, ...forms);
    for (const refresh of refreshers) refresh();
    if (added) body.querySelector(`details[data-entry="${CSS.escape(added)}"]`)?.scrollIntoView({ block: "start" });
  }

  /** @param {File} chosen */
  const importFile = (chosen, replacing = false) =>
    once(async () => {
      await sent;
      const how = new URLSearchParams({ name: chosen.name, game: mission.split("/")[0], replace: String(replacing) });
      try {
        /** @type {string[]} */ const done = await call(`uploads/pack?${how}`, chosen);
        [page, changes] = [await call(path), []];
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
    h("div", {}, total, help),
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
