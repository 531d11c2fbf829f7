/** The form for a skirmish: any mission that OpFor has no book for. This browser keeps it as it is filled in. */

import { address, pathOf } from "../lib/addresses.js";
import { call, once, Refused } from "../lib/api.js";
import { backLink, button, icon, iconButton, linkButton } from "../lib/buttons.js";
import { h, keepingFocus, replace } from "../lib/dom.js";
import { stepper } from "../lib/fields.js";
import { toast } from "../lib/sheets.js";
import { recall, remember } from "../lib/storage.js";
import { capital } from "../lib/text.js";
import { callout, row, softText, topBar } from "../lib/widgets.js";
import { armyControls } from "./armies.js";
import { chosenOptions } from "./start.js";
import { waysToPlay } from "./ways.js";

const MOST_ROWS = 20;
const MOST_COPIES = 20;
const MOST_TURNS = 99;
const LONGEST_GAP = 6;

/** @param {string} label @param {[string | number, string][]} choices @param {string | number} value @param {(value: string) => void} change */
const select = (label, choices, value, change) =>
  h(
    "select",
    { "aria-label": label, change: (event) => change(event.target.value) },
    !choices.some(([key]) => key === value) && h("option", { selected: true, disabled: true }, label),
    ...choices.map(([key, text]) => h("option", { value: key, selected: key === value }, text)),
  );

/** @param {number} most */
const upTo = (most) => Array.from({ length: most }, (_, index) => index + 1);

/** @param {string} game @returns {Promise<HTMLElement>} */
export async function skirmishScreen(game) {
  /** @type {SkirmishPage} */ const page = await call(pathOf("skirmishes", game));
  document.title = `Any mission of ${page.game} · OpFor`;
  const [key, { turn }] = [`skirmish:${game}`, page];
  const form = recall(key, page.usual);
  const [mission, armiesKey] = [`${game}/skirmish`, `${key}:armies`];
  const chosen = recall(armiesKey, { settings: /** @type {Record<string, string>} */ ({}) });
  const armies = page.armies && armyControls(mission, page.armies, chosen, () => remember(armiesKey, chosen));
  /** @type {Refused | undefined} */ let fault;
  const parts = h("div", { class: "parts" });
  const title = h("input", { maxlength: 80, dir: "auto" });
  const titleFault = h("div");

  /** @param {() => unknown} edit */
  function change(edit) {
    edit();
    remember(key, form);
    fault = undefined;
    keepingFocus(draw);
  }

  /** @param {string} field */
  const faultIn = (field) =>
    fault?.field === field && h("p", { class: "fault", role: "alert" }, capital(fault.message));
  /** @param {keyof SkirmishForm} field @param {string} heading @param {Child[]} children */
  const part = (field, heading, ...children) =>
    h("section", { "aria-label": heading }, h("h2", {}, heading), ...children, faultIn(field));

  /** A type's count. At none, its row goes. @param {Force[]} list @param {Force} squad @param {Record<string, string>} types */
  const count = (list, squad, types) =>
    stepper(
      types[squad.type] ?? "A figure that is no longer on offer",
      squad.copies,
      (copies) => change(() => (copies ? Object.assign(squad, { copies }) : list.splice(list.indexOf(squad), 1))),
      { high: MOST_COPIES },
    );
  /** @param {string} label @param {unknown[]} list @param {Record<string, string>} types @param {(type: string) => void} add */
  const adder = (label, list, types, add) =>
    list.length < MOST_ROWS && select(label, Object.entries(types), "", (type) => change(() => add(type)));
  /** @param {"own" | "forces"} field @param {string} heading @param {string} label @param {Record<string, string>} types */
  const squads = (field, heading, label, types) => {
    const list = form[field];
    const absent = Object.entries(types).filter(([type]) => !list.some((squad) => squad.type === type));
    const add = (/** @type {string} */ type) => list.push({ type, copies: 1 });
    const more = absent.length > 0 && adder(label, list, Object.fromEntries(absent), add);
    const note = armies && softText("Leave this empty to field the army above. Any that you add take its place.");
    return part(field, heading, note, ...list.map((squad) => count(list, squad, types)), more);
  };
  /** When an arrival or a reminder comes. @param {Arrival | Reminder} timed */
  const when = (timed) => {
    const set = (/** @type {Partial<Arrival>} */ values) => remember(key, Object.assign(timed, values) && form);
    const turns = upTo(Math.max(form.turns, timed.turn));
    const gaps = upTo(LONGEST_GAP).map((gap) => (gap > 1 ? `then every ${gap} ${turn}s` : `then every ${turn}`));
    return row(
      select(
        capital(turn),
        turns.map((number) => [number, `In ${turn} ${number}`]),
        timed.turn,
        (number) => set({ turn: Number(number) }),
      ),
      select("How often", [...["once", ...gaps].entries()], timed.every ?? 0, (gap) =>
        set({ every: Number(gap) || null }),
      ),
    );
  };
  /** @param {Reminder} reminder @param {number} index */
  const reminderRow = (reminder, index) => {
    const input = (/** @type {InputChange} */ { target }) => {
      reminder.text = target.value;
      remember(key, form);
    };
    const box = { value: reminder.text, maxlength: 400, placeholder: "What to remind you of", dir: "auto", input };
    const remove = iconButton("close", "Remove this reminder", () => change(() => form.reminders.splice(index, 1)));
    const text = h("div", { class: "field" }, h("input", { ...box, "aria-label": "Reminder" }), remove);
    return h("div", { class: "timed" }, text, when(reminder));
  };

  function draw() {
    const soon = { turn: Math.min(2, form.turns), every: null };
    const aims = Object.entries(page.wants).map(
      ([aim, words]) => /** @type {[string, string]} */ ([aim, `To ${words}`]),
    );
    const remind = () => change(() => form.reminders.push({ text: "", ...soon }));
    replace(
      parts,
      part(
        "wants",
        "What the enemy wants",
        select("Its aim", aims, form.wants, (wants) => remember(key, Object.assign(form, { wants }))),
      ),
      squads("forces", "Enemy forces at the start", "Add an enemy…", page.enemies),
      part(
        "arrivals",
        "Arrivals",
        ...form.arrivals.map((one) => h("div", { class: "timed" }, count(form.arrivals, one, page.enemies), when(one))),
        adder("Add an arrival…", form.arrivals, page.enemies, (type) =>
          form.arrivals.push({ type, copies: 1, ...soon }),
        ),
      ),
      Object.keys(page.own).length > 0 && squads("own", "Your figures", "Add one of yours…", page.own),
      part(
        "turns",
        "Length",
        stepper(`Last ${turn}`, form.turns, (turns) => change(() => Object.assign(form, { turns })), {
          low: 1,
          high: MOST_TURNS,
        }),
      ),
      part(
        "reminders",
        "Reminders",
        ...form.reminders.map(reminderRow),
        form.reminders.length < MOST_ROWS && button("Add a reminder", remind),
      ),
    );
    replace(titleFault, faultIn("title"));
  }

  /** Post the form, and open what it made. A mistake is shown beside its field. @param {string} path @param {() => object} body @param {string} screen */
  const submit = (path, body, screen) =>
    once(async () => {
      if (armies && !(await armies.isReady())) return toast("An army cannot be read. Mend it, or clear it.");
      try {
        const next = address(screen, (await call(path, body())).id);
        if (screen === "mission") chosenOptions.set(next, { policy: "standard", ...chosen });
        location.assign(next);
      } catch (error) {
        if (!(error instanceof Refused && error.field)) throw error;
        fault = error;
        draw();
        element.querySelector(".fault")?.scrollIntoView({ block: "center" });
      }
    });
  const bringBack = () =>
    once(async () => {
      await call(pathOf("missions", mission, "maps", "1", "previous"), {});
      element.replaceWith(await skirmishScreen(game));
    });
  const board = h(
    "div",
    {},
    ...page.problems.map((problem) => callout(`This cannot start yet. ${capital(problem)}`)),
    !page.problems.length &&
      softText(
        `It is played on ${page.board ? `your board, ${page.board}` : "our own layout, until you trace yours"}.`,
      ),
    row(
      linkButton(address("editor", mission, "1"), "Your board"),
      page.previous && button([icon("undo"), `Use ${page.previous} again`], bringBack),
    ),
  );
  const showMode = () => board.toggleAttribute("hidden", ways.chosen().mode === "quick");
  const ways = waysToPlay(game, { box: page.box, hasCards: true }, showMode);
  const start = () => submit("games", () => ({ mission: game, skirmish: form, ...ways.chosen(), ...chosen }), "play");
  const keep = () => submit(pathOf("skirmishes", game), () => ({ form, title: title.value }), "mission");
  const element = h(
    "main",
    { class: "page mission skirmish" },
    topBar(backLink(address("game", game), "Back to the missions"), "Any mission", page.game),
    softText("Copy the enemy's side from your mission's page. OpFor plays it, and you apply any special rules."),
    armies?.element,
    parts,
    h("section", { class: "options" }, ways.modes, board, ...ways.controls),
    h(
      "section",
      {},
      h("label", { class: "field" }, h("span", {}, "To play it again, give it a title"), title),
      titleFault,
      button("Keep as my mission", keep),
    ),
    h("div", { class: "thumbs" }, button("Start", start, { class: "primary" })),
  );
  showMode();
  draw();
  return element;
}
