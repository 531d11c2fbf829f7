/** Questions that are answered with buttons: dice, cards, choices and numbers. */

import { button, capital, closeSheet, h, keepingFocus, replace, sheet, svg, toast } from "./dom.js";
import { field, stepper } from "./fields.js";
import { whereIs } from "./locating.js";

/** More places than this are picked on the board alone. */
const MOST_LISTED = 8;
/** From this many on, short answers go two to a row, so that none is out of sight. */
const MANY = 5;
const SHORT = 20;
/** Which of a three-by-three grid of pips each face shows. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {Table} table @param {Question} question @returns {Scheme} */
export function asking(table, question) {
  const answer = (/** @type {string} */ text) => table.send({ do: "answer", text });
  const spots = question.options.filter((option) => option.route.length === 1);
  const onBoardOnly = !question.chance && spots.length > (table.board.free ? 1 : MOST_LISTED);
  const listed = onBoardOnly ? question.options.filter((option) => !spots.includes(option)) : question.options;
  const fallback = question.default;
  const figure = table.state.scene.figures.find(({ id }) => id === question.figure);
  const paired = question.chance || (listed.length >= MANY && listed.every(({ label }) => label.length <= SHORT));
  const spotted = question.options.flatMap((option) =>
    [...option.route, ...option.near].map((name) => whereIs(table.board, name)),
  );
  // A question about nothing on the board leaves the player's own figures in view.
  const { figures, turn } = table.state.scene;
  const named = figures.filter((other) => other === figure || question.prompt.includes(other.who));
  const about = named.length ? named : spotted.length || !turn ? [] : figures.filter(({ mine }) => mine);
  const own =
    question.tally &&
    button(
      question.tally.start.length ? (fallback ? "Change it…" : "Something else…") : "Make my own choice…",
      tallySheet.bind(null, question.prompt, question.tally, answer),
    );
  return {
    panel: [
      h("h2", { class: question.prompt.length > 70 ? "prompt long" : "prompt" }, question.prompt),
      onBoardOnly ? h("p", { class: "soft" }, `Tap a lit ${table.board.noun}.`) : null,
      question.field ? numbers(question.field, (value) => answer(`value ${value}`)) : null,
      h(
        "div",
        { class: paired ? "choices pairs" : "choices" },
        ...(listed.length >= MANY ? [own, ...choices(listed, answer)] : [...choices(listed, answer), own]),
      ),
      question.dice ? dice(table, question.dice) : null,
    ],
    next: question.chance
      ? { label: question.kind === "dice" ? "Roll for me" : "Draw for me", press: () => table.send({ do: "chance" }) }
      : fallback
        ? { label: capital(fallback.label), press: () => answer(fallback.name) }
        : undefined,
    overlay: { lit: Object.fromEntries(spots.map((option) => [option.route[0], ""])), selected: figure?.id },
    focus: [...spotted, ...about.map(({ xy }) => xy)],
    speech: question.prompt,
    tap: (hit) => {
      const at = "figure" in hit ? hit.figure.at : "location" in hit ? hit.location : null;
      const [option, ...more] = spots.filter(({ route }) => route[0] === at);
      if (!option && at && spots.length && table.board.free) answer(`${spots[0].do} ${at}`);
      else if (!option) toast("Answer the question below first, or use Fix the board.");
      else if (more.length) sheet(`At ${at}`, h("div", { class: "choices" }, ...choices([option, ...more], answer)));
      else answer(option.name);
    },
  };
}

/** One button an option, or a card with several targets. @param {Choice[]} options @param {(name: string) => void} answer */
export function choices(options, answer, { compact = false } = {}) {
  const plain = (/** @type {Choice} */ option, /** @type {string} */ label) =>
    button(capital(label), () => {
      closeSheet();
      answer(option.name);
    });
  const groups = [...new Set(options.map((option) => option.group || option.name))];
  return groups.map((key) => {
    const [first, ...more] = options.filter((option) => (option.group || option.name) === key);
    if (!more.length && !(compact && first.group))
      return plain(first, first.group && first.do !== "drew" ? `${first.do} ${first.label}` : first.label);
    const targets = () =>
      h("div", { class: "choices" }, ...[first, ...more].map((option) => plain(option, option.label)));
    return button(`${capital(key)}…`, () => sheet(capital(key), targets()));
  });
}

/** The roll is sent with its last face. @param {Table} table @param {{ sides: number, count: number }} roll */
function dice(table, { sides, count }) {
  const faces = table.scratch.faces ?? [];
  const keep = (/** @type {number[]} */ given) => {
    table.scratch.faces = given.length < count ? given : [];
    if (given.length < count) table.redraw();
    else table.send({ do: "answer", text: `rolled ${given.join(" ")}` });
  };
  const buttons = Array.from({ length: sides }, (_, index) => {
    const pips = (PIPS[index] ?? []).map((pip) =>
      svg("circle", { cx: 6 + 6 * (pip % 3), cy: 6 + 6 * Math.floor(pip / 3), r: 2.3 }),
    );
    const face =
      sides <= PIPS.length ? svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, ...pips) : String(index + 1);
    return button(face, () => keep([...faces, index + 1]), {
      "aria-label": `Face ${index + 1}`,
      "data-key": `face${index}`,
    });
  });
  const slots = Array.from({ length: count }, (_, index) => h("b", {}, String(faces[index] ?? "")));
  return h(
    "div",
    {},
    count > 1 &&
      h(
        "p",
        { class: "slots" },
        "Tap each die: ",
        ...slots,
        faces.length > 0 && button("Clear", () => keep([]), { class: "quiet" }),
      ),
    h("div", { class: "dice" }, ...buttons),
  );
}

/** The likely values as buttons, and a box for any other. @param {Field} spec @param {(value: string) => void} give */
function numbers({ kind, choices: named, label, low = 0, high = 99, or_false }, give) {
  if (kind === "order") {
    let order = named.join();
    const control = field({ name: label, label, kind, value: order, choices: named }, (text) => {
      order = text;
    });
    return h(
      "div",
      { class: "choices" },
      control,
      button("That is my game's order", () => give(order)),
    );
  }
  const likely = Array.from({ length: Math.min(6, high) - low + 1 }, (_, index) => String(low + index));
  const values = kind === "choice" ? named : kind === "switch" ? ["true", "false"] : likely;
  const other = h("input", {
    type: "number",
    min: low,
    max: high,
    placeholder: "Other",
    "aria-label": label,
    change: (event) => give(event.target.value),
  });
  return h(
    "div",
    { class: "row values" },
    ...values.map((value) => button(kind === "switch" ? (value === "true" ? "Yes" : "No") : value, () => give(value))),
    kind === "number" && other,
    or_false && button("Not allowed", () => give("false")),
  );
}

/** @param {string} title @param {Tally} tally @param {(text: string) => void} answer */
function tallySheet(title, { verb, items, budget, unit, start }, answer) {
  const counts = items.map((_, index) => start[index] ?? 0);
  const body = h("div");
  const draw = () => {
    const spent = items.reduce((sum, [, , cost], index) => sum + cost * counts[index], 0);
    const rows = items.map(([, label, cost, step], index) => {
      const change = (/** @type {number} */ count) => {
        counts[index] = count;
        keepingFocus(draw);
      };
      const high = cost ? counts[index] + Math.floor((budget - spent) / cost) : 20;
      return stepper(
        unit ? `${label}, ${cost} ${cost === 1 ? unit.replace(/s$/, "") : unit}` : capital(label),
        counts[index],
        change,
        { high, step },
      );
    });
    const give = () => {
      closeSheet();
      answer([verb, ...items.flatMap(([name], index) => Array(counts[index]).fill(name))].join(" "));
    };
    replace(
      body,
      ...rows,
      start.length
        ? button("That is right", give, { class: "primary wide" })
        : button(`Take ${spent} of ${budget} ${unit}`, give, { class: "primary wide", disabled: !spent }),
    );
  };
  draw();
  sheet(title, body);
}
