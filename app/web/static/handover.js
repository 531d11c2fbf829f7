/** Two people at one screen. A secret is fetched by the one device that asks for it, and is dropped afterwards. */

import { call, explain } from "./api.js";
import { asking } from "./asking.js";
import { button, capital, closeSheet, h, sheet, toast } from "./dom.js";

/** @param {string} id @param {string} side @returns {Promise<Private>} */
const fetchPrivate = (id, side) => call(`games/${id}/private?side=${encodeURIComponent(side)}`);

/** A secret choice: covered until its owner asks to see it. @param {string} id @param {Table} table @param {Question} covered @returns {Scheme} */
export function handingOver(id, table, covered) {
  const { scratch, state } = table;
  const side = covered.handOver ?? "";
  const name = state.keepers[side] ?? side;
  const show = (/** @type {Question | null} */ question) => {
    scratch.uncovered = question;
    table.redraw();
  };
  if (scratch.uncovered) {
    const send = async (/** @type {Input} */ input) => {
      const taken = await table.send(input);
      if (taken) toast("Your choice is hidden. Pass the screen back.");
      return taken;
    };
    // No answer goes on the big button, where a second tap would give it and a glance at the thumb would read it.
    const options = [scratch.uncovered.default ?? [], scratch.uncovered.options].flat();
    const scheme = asking({ ...table, send }, { ...scratch.uncovered, options, default: null });
    const hide = button("Hide", () => show(null), { class: "quiet" });
    return {
      ...scheme,
      panel: [h("p", { class: "callout" }, h("b", {}, `For ${name} alone. `), hide), ...scheme.panel],
    };
  }
  const uncover = () =>
    fetchPrivate(id, side).then(
      (reply) => reply.version === state.version && show(reply.question),
      (error) => toast(explain(error)),
    );
  return {
    panel: [
      h("h2", { class: "prompt long" }, covered.prompt),
      h("p", {}, `This is a secret for ${name} alone. Pass them this screen, or let them answer on their own phone.`),
    ],
    next: { label: `I am ${name}`, press: uncover },
    speech: `Pass the screen to ${name}.`,
    tap: () => toast(`Pass the screen to ${name} first.`),
  };
}

/** The menu's buttons that remind each person of their own secrets. @param {string} id @param {GameState["keepers"]} keepers */
export function reminders(id, keepers) {
  const show = (/** @type {string} */ side, /** @type {string} */ title) =>
    fetchPrivate(id, side).then(
      ({ secrets }) => {
        sheet(title, ...secrets.map((line) => h("p", {}, line)), button("Hide", closeSheet, { class: "primary wide" }));
        document.addEventListener("visibilitychange", closeSheet, { once: true });
      },
      (error) => toast(explain(error)),
    );
  const people = Object.entries(keepers);
  return people.map(([side, name]) => {
    if (people.length === 1) return button("My secrets", () => show(side, "My secrets"));
    const title = `Secrets of ${name}`;
    const uncover = button(`I am ${name}`, () => show(side, title), { class: "primary wide" });
    return button(capital(title), () => sheet(title, h("p", {}, `Pass the screen to ${name} first.`), uncover));
  });
}
