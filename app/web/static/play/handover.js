/** Two people at one screen. A secret is fetched by the one device that asks for it, and is dropped afterwards. */

import { call, showError } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { closeSheet, sheet, toast } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { callout } from "../lib/widgets.js";
import { askQuestion } from "./questions.js";

/** @param {string} id @param {string} side @returns {Promise<Secrets>} */
const fetchSecrets = (id, side) => call(`games/${id}/private?side=${encodeURIComponent(side)}`);

/** A secret choice, which is covered until its owner asks to see it. @param {string} id @param {OpenGame} game @param {Question} covered @returns {Interaction} */
export function askInSecret(id, game, covered) {
  const { scratch, state } = game;
  const side = covered.handOver ?? "";
  const name = state.keepers[side] ?? side;
  const show = (/** @type {Question | null} */ question) => {
    scratch.uncovered = question;
    game.redraw();
  };
  if (scratch.uncovered) {
    const send = async (/** @type {PlayerInput} */ input) => {
      const taken = await game.send(input);
      if (taken) toast("Your choice is hidden. Pass the screen back.");
      return taken;
    };
    // No answer goes on the big button, where a second tap would give it and a glance at the thumb would read it.
    const options = [scratch.uncovered.default ?? [], scratch.uncovered.options].flat();
    const interaction = askQuestion({ ...game, send }, { ...scratch.uncovered, options, default: null });
    const hide = button("Hide", () => show(null), { class: "quiet" });
    return {
      ...interaction,
      prompt: [callout(h("b", {}, `For ${name} alone. `), hide), ...(interaction.prompt ?? [])],
    };
  }
  const uncover = () =>
    fetchSecrets(id, side).then((reply) => reply.version === state.version && show(reply.question), showError);
  return {
    prompt: [
      h("h2", { class: "prompt long" }, covered.prompt),
      h("p", {}, `This is a secret for ${name} alone. Pass them this screen, or let them answer on their own phone.`),
    ],
    next: { label: `I am ${name}`, press: uncover },
    speech: `Pass the screen to ${name}.`,
    tap: () => toast(`Pass the screen to ${name} first.`),
  };
}

/** The menu's buttons that remind each person of their own secrets. @param {string} id @param {GameState["keepers"]} keepers */
export function secretsButtons(id, keepers) {
  const show = (/** @type {string} */ side, /** @type {string} */ title) =>
    fetchSecrets(id, side).then(({ secrets }) => {
      sheet(title, ...secrets.map((line) => h("p", {}, line)), button("Hide", closeSheet, { class: "primary wide" }));
      document.addEventListener("visibilitychange", closeSheet, { once: true });
    }, showError);
  const people = Object.entries(keepers);
  return people.map(([side, name]) => {
    if (people.length === 1) return button("My secrets", () => show(side, "My secrets"));
    const title = `Secrets of ${name}`;
    const uncover = button(`I am ${name}`, () => show(side, title), { class: "primary wide" });
    return button(capital(title), () => sheet(title, h("p", {}, `Pass the screen to ${name} first.`), uncover));
  });
}
