/** Questions that are answered with buttons: dice, cards, choices and numbers. */

import { locationOf, whereIs } from "../board/locations.js";
import { button, icon } from "../lib/buttons.js";
import { h, keepingFocus, replace, svg } from "../lib/dom.js";
import { stepper } from "../lib/fields.js";
import { choiceSheet, closeSheet, sheet, sheetButton, toast } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { softText } from "../lib/widgets.js";

/** More places than this are picked on the board alone. */
const MOST_LISTED = 8;
/** From this many answers on, the button for one's own comes first. */
const MANY = 5;
/** The most letters that fit on the big button. */
const ROOMY = 40;
/** Which of a three-by-three grid of pips each face shows. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {OpenGame} game @param {Question} question @returns {Interaction} */
export function askQuestion(game, question) {
  const answer = (/** @type {string} */ text) => game.send({ do: "answer", text });
  if (question.kind === "naming") return askForAName(game, question, answer);
  if (!game.stage.boards.length) return askWithButtons(game, question);
  const spots = question.options.filter((option) => option.route.length === 1);
  const onBoardOnly = !question.chance && spots.length > (game.board.free ? 1 : MOST_LISTED);
  const listed = onBoardOnly ? question.options.filter((option) => !spots.includes(option)) : question.options;
  const figure = game.state.scene.figures.find(({ id }) => id === question.figure);
  const spotted = question.options.flatMap((option) =>
    [...option.route, ...option.near].map((name) => whereIs(game.board, name)),
  );
  // A question about nothing on the board leaves the player's own figures in view.
  const { figures, turn } = game.state.scene;
  const targets = question.options.map(({ target }) => target);
  const named = figures.filter(
    (one) => one === figure || question.prompt.includes(one.who) || targets.includes(one.id),
  );
  const about = named.length ? named : spotted.length || !turn ? [] : figures.filter(({ mine }) => mine);
  /** @param {string | null} at */
  function pick(at) {
    const [option, ...more] = spots.filter(({ route }) => route[0] === at);
    if (!option && at && spots.length && game.board.free) answer(`${spots[0].do} ${at}`);
    else if (more.length) choiceSheet(`At ${at}`, ...choiceButtons([option, ...more], answer));
    else if (option) answer(option.name);
    else toast(spots.length ? `Pick a lit ${game.board.noun}.` : "Answer the question first, or use Fix the board.");
    game.redraw();
  }
  const hint = game.board.free ? "Drag it there, or tap the spot." : `Tap a lit ${game.board.noun}.`;
  return {
    ...askWithButtons(game, { ...question, options: listed }, onBoardOnly ? hint : ""),
    overlay: { lit: Object.fromEntries(spots.map((option) => [option.route[0], ""])), selected: figure?.id },
    focus: [...spotted, ...about.map(({ xy }) => xy)],
    tap: (hit) => {
      const aimed = "figure" in hit && question.options.find(({ target }) => target === hit.figure.id);
      if (aimed) return answer(aimed.name);
      pick(locationOf(hit));
    },
    canDrag: spots.length ? (dragged) => dragged === figure : undefined,
    drop: (_, location) => pick(location),
  };
}

/** The panel's part of a question. @param {OpenGame} game @param {Question} question @returns {Interaction} */
function askWithButtons(game, question, hint = "") {
  const answer = (/** @type {string} */ text) => game.send({ do: "answer", text });
  const { tally, prompt, options: listed, default: fallback } = question;
  const isProposed = fallback && fallback.do !== "roll";
  const ownLabel = tally?.start.length ? (isProposed ? "Change it…" : "Something else…") : "Make my own choice…";
  const own = tally && button(ownLabel, () => tallySheet(prompt, tally, answer));
  const buttons =
    listed.length >= MANY ? [own, ...choiceButtons(listed, answer)] : [...choiceButtons(listed, answer), own];
  const faces = game.scratch.faces ?? [];
  const clear = () => {
    game.scratch.faces = [];
    game.redraw();
  };
  const isWordy = fallback && !question.chance && fallback.label.length > ROOMY;
  return {
    prompt: [
      heading(prompt),
      hint && softText(hint),
      isWordy && h("p", { class: "proposed" }, capital(fallback.label)),
    ],
    answers: [
      answerList(question.byHand && game.fix && button([icon("fix"), "Report a change"], game.fix), ...buttons),
      question.dice && diceButtons(game, question.dice),
    ],
    next: faces.length
      ? { label: `${faces.join(", ")} and ${(question.dice?.count ?? 0) - faces.length} more. Clear`, press: clear }
      : question.chance
        ? { label: question.kind === "dice" ? "Roll for me" : "Draw for me", press: () => game.send({ do: "chance" }) }
        : fallback
          ? { label: isWordy ? "Go with that" : capital(fallback.label), press: () => answer(fallback.name) }
          : undefined,
    speech: prompt,
  };
}

/** A prompt. Of a long one, only the first sentence is large. @param {string} prompt */
export function heading(prompt) {
  const [, first = prompt, rest = ""] =
    (prompt.length > 60 && prompt.match(/^((?:[^(]|\([^)]*\)){12,}?[.:?]) (.*)$/s)) || [];
  return h("h2", { class: first.length > 28 ? "prompt long" : "prompt" }, first, " ", rest && h("small", {}, rest));
}

/** Buttons in rows, of which the panel may fold the last ones away. @param {Child[]} buttons */
export const answerList = (...buttons) => h("div", { class: "row folds" }, ...buttons);

/** One button for each option, or for each card that has several targets. @param {Choice[]} options @param {(name: string) => void} answer */
export function choiceButtons(options, answer, { compact = false } = {}) {
  const plain = (/** @type {Choice} */ option, /** @type {string} */ label) =>
    sheetButton(capital(label), () => answer(option.name));
  const groups = [...new Set(options.map((option) => option.group || option.name))];
  return groups.map((key) => {
    const [first, ...more] = options.filter((option) => (option.group || option.name) === key);
    if (!more.length && !(compact && first.group))
      return plain(first, first.group && first.do !== "drew" ? `${first.do} ${first.label}` : first.label);
    const targets = () => [first, ...more].map((option) => plain(option, option.label));
    return button(`${capital(key)}…`, () => choiceSheet(capital(key), ...targets()));
  });
}

/** A button for each face. The roll is sent once its last die is given. @param {OpenGame} game @param {Dice} roll */
function diceButtons(game, { sides, count }) {
  const faces = game.scratch.faces ?? [];
  const keep = (/** @type {number[]} */ given) => {
    game.scratch.faces = given.length < count ? given : [];
    if (given.length < count) game.redraw();
    else game.send({ do: "answer", text: `rolled ${given.join(" ")}` });
  };
  const buttons = Array.from({ length: sides }, (_, index) => {
    const pips = (PIPS[index] ?? []).map((pip) =>
      svg("circle", { cx: 6 + 6 * (pip % 3), cy: 6 + 6 * Math.floor(pip / 3), r: 2.3 }),
    );
    const face =
      sides <= PIPS.length ? svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, ...pips) : String(index + 1);
    const names = {
      "aria-label": `Face ${index + 1}`,
      "data-key": `face${index}`,
      "aria-pressed": String(faces.includes(index + 1)),
    };
    return button(face, () => keep([...faces, index + 1]), names);
  });
  return h("div", { class: sides > PIPS.length ? "dice many" : "dice" }, ...buttons);
}

/**
 * The names that OpFor has met, and a box for a new one. The big button gives that, so that no typed name is dropped.
 * @param {OpenGame} game @param {Question} question @param {(name: string) => void} answer @returns {Interaction}
 */
function askForAName(game, { prompt, options, default: fallback }, answer) {
  const { scratch } = game;
  const label = "A new one's name";
  const input = () => Object.assign(scratch, { name: box.value });
  const box = h("input", {
    class: "wide",
    value: scratch.name,
    maxlength: 40,
    placeholder: label,
    "aria-label": label,
    input,
  });
  const give = () => (box.value.trim() ? game.send({ do: "say", text: box.value }) : box.focus());
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    give();
  };
  return {
    prompt: [heading(prompt)],
    answers: [
      h("form", { submit }, box),
      answerList(...choiceButtons([...(fallback ? [fallback] : []), ...options], answer)),
    ],
    next: { label: "Add the new name", press: give },
    speech: prompt,
  };
}

/**
 * A count of each item. Items with the same label, such as two of one monster, share a count. The sheet stays open
 * until its answer is taken.
 * @param {string} title @param {Tally} tally @param {(text: string) => Promise<boolean>} answer
 */
function tallySheet(title, { verb, items, budget, unit, start }, answer) {
  const groups = [...new Set(items.map(([, label]) => label))].map((label) => {
    const alike = items.filter((item) => item[1] === label);
    const [[, , cost, step]] = alike;
    const count = alike.reduce((sum, item) => sum + (start[items.indexOf(item)] ?? 0), 0);
    return { label, cost, step, count, names: alike.map(([name]) => name) };
  });
  const body = h("div", { class: "tally" });
  const give = async () => {
    const named = groups.flatMap(({ names, count }) =>
      names.length > 1 ? names.slice(0, count) : Array(count).fill(names[0]),
    );
    if (await answer([verb, ...named].join(" "))) closeSheet();
  };
  const draw = () => {
    const spent = groups.reduce((sum, { cost, count }) => sum + cost * count, 0);
    const rows = groups.map((group) => {
      const { label, cost, step, count, names } = group;
      const change = (/** @type {number} */ to) => {
        group.count = to;
        keepingFocus(draw);
      };
      const high = names.length > 1 ? names.length : cost ? count + Math.floor((budget - spent) / cost) : 20;
      const priced = `${label}, ${cost} ${cost === 1 ? unit.replace(/s$/, "") : unit}`;
      return stepper(unit ? priced : capital(label), count, change, { high, step });
    });
    const text = start.length ? "That is right" : `Take ${spent} of ${budget} ${unit}`;
    replace(body, ...rows, button(text, give, { class: "primary wide", disabled: !start.length && !spent }));
  };
  draw();
  sheet(title, body);
}
