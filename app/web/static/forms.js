/** The owner's real numbers and cards, in forms made from the game's data. */

import { call, explain } from "./api.js";
import { backLink, badge, button, capital, h, replace, sheet, toast } from "./dom.js";
import { field } from "./fields.js";

/** An effect's keys that it can do without. */
const OPTIONAL = ["on", "bonus", "types"];

/** @param {string} mission */
export async function formsScreen(mission) {
  const path = `missions/${mission}/data`;
  /** @type {Forms} */ let page = await call(path);
  document.title = `Your numbers · ${page.title}`;
  const [total, body] = [h("p", { class: "goal", role: "status" }), h("section")];
  /** @type {(() => void)[]} Each brings one label up to date, so that no input is rebuilt under the player's finger. */
  let refreshers = [];
  const left = (/** @type {Setting[]} */ fields) => fields.filter(({ source }) => source === "stand-in").length;

  let sent = Promise.resolve();
  /** Values go one at a time, so that the last one entered is the one kept. @param {string} key @param {unknown} value */
  function enter(key, value) {
    sent = sent.then(async () => {
      try {
        page = await call(path, { key, value });
        for (const refresh of refreshers) refresh();
      } catch (error) {
        toast(explain(error));
      }
    });
    return sent;
  }

  /** @param {number} form @param {number} index */
  function entry(form, index) {
    const now = () => page.forms[form].fields[index];
    const { name, kind, label, value } = now();
    const [mark, row] = [h("span"), h("div", { class: "entry" })];
    const control = () =>
      kind === "effects"
        ? effectsField(page, /** @type {any} */ (now().value), (effects) => enter(name, effects))
        : field({ ...now(), label: capital(label), source: undefined }, (text) => enter(name, text));
    const reset = async () => {
      await enter(name, null);
      replace(row, control(), mark);
    };
    refreshers.push(() => {
      const { source } = now();
      const [text, press] = source === "yours" ? ["Reset", reset] : ["Same", () => enter(name, now().value ?? value)];
      const offered = source === "yours" || source === "stand-in";
      replace(
        mark,
        badge(source),
        offered && button(text, press, { class: "quiet", "aria-label": `${text}: ${label}` }),
      );
    });
    return replace(row, control(), mark);
  }

  function draw() {
    refreshers = [
      () => {
        const count = left(page.forms.flatMap((form) => form.fields));
        total.textContent = `This mission still uses ${count} stand-in${count === 1 ? "" : "s"}. What you enter applies to every later game. “Same” says that ours matches yours.`;
      },
    ];
    const forms = page.forms.flatMap(({ section, title, fields }, form) => {
      const count = h("small");
      refreshers.push(() => {
        const standIns = left(page.forms[form].fields);
        count.textContent = standIns ? `${standIns} stand-in${standIns > 1 ? "s" : ""}` : "✓ no stand-ins";
      });
      const rows = fields
        .map((_, index) => index)
        .toSorted((a, b) => Number(!fields[a].source) - Number(!fields[b].source));
      return [
        section !== page.forms[form - 1]?.section && h("h2", {}, section),
        h("details", {}, h("summary", {}, title, count), ...rows.map((index) => entry(form, index))),
      ];
    });
    replace(body, ...forms);
    for (const refresh of refreshers) refresh();
  }

  const takeIn = async () => {
    try {
      const { done } = await call("uploads/pack", file.files?.[0] ?? new Blob());
      page = await call(path);
      draw();
      sheet("Imported", ...done.map((/** @type {string} */ line) => h("p", {}, line)));
    } catch (error) {
      toast(explain(error));
    }
    file.value = "";
  };
  const file = h("input", { type: "file", hidden: true, change: takeIn });
  draw();
  return h(
    "main",
    { class: "page forms" },
    h(
      "header",
      { class: "bar" },
      backLink(`#/mission/${mission}`, "Back"),
      h("h1", {}, "Your cards and numbers", h("small", {}, page.title)),
    ),
    total,
    body,
    h(
      "div",
      { class: "row" },
      button("Import a pack or a CSV…", () => file.click()),
      h("a", { class: "button", href: "/api/pack", download: true }, "Export my pack"),
      file,
    ),
  );
}

/** @param {Forms} page @param {Effect[]} given @param {(effects: Effect[]) => void} change */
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
  function one(effect, index) {
    const inputs = vocabulary[String(effect.do)].map((key) => {
      const kind = key === "types" ? "names" : names[key] ? "choice" : "number";
      const label = { on: "Only on a d6 of at least", types: "For every", by: "By" }[key] ?? capital(key);
      return field(
        { name: key, label, kind, value: effect[key] ?? (kind === "names" ? [] : ""), choices: names[key] ?? [] },
        (text) => {
          const { [key]: _, ...rest } = effects[index];
          const value = kind === "names" ? text.split(" ") : kind === "number" ? Number(text) : text;
          set(effects.with(index, text === "none" ? rest : { ...rest, [key]: value }), kind === "names");
        },
      );
    });
    const kind = field(
      { name: "do", label: "Effect", kind: "choice", value: effect.do, choices: Object.keys(vocabulary) },
      (text) => set(effects.with(index, blank(text))),
    );
    return h(
      "div",
      { class: "effect" },
      kind,
      ...inputs,
      button("Remove this effect", () => set(effects.toSpliced(index, 1))),
    );
  }
  const draw = () =>
    replace(
      element,
      ...effects.map(one),
      button("Add an effect", () => set([...effects, blank("stat")]), { class: "quiet" }),
    );
  return draw();
}
