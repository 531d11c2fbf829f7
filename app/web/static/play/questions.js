/** Questions that are answered with buttons: dice, cards, choices and numbers. */

import { locationOf, whereIs } from "../board/locations.js";
import { button, icon } from "../lib/buttons.js";
import { h, keepingFocus, replace, svg } from "../lib/dom.js";
import { stepper, toggle } from "../lib/fields.js";
import { distance } from "../lib/geometry.js";
import { choiceSheet, closeSheet, sheet, sheetButton, toast } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { softText } from "../lib/widgets.js";
import { aimAt, askForAPoint, startAiming } from "./aiming.js";
import { chancesInWords } from "./odds.js";
import { showProfile } from "./profiles.js";

/** More places than this are picked on the board alone. */
const MOST_LISTED = 8;
/** In drawing units: a tap this near to a lit point of a free table means that point. */
const LIT = 25;
/** From this many answers on, the button for one's own comes first. */
const MANY = 5;
/** The most letters that fit on the big button, and the most where they are long names in capitals. */
const [ROOMY, ROOMY_FOR_NAMES] = [40, 32];
/** Which of a three-by-three grid of pips each face shows. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {OpenGame} game @param {Question} question @returns {Interaction} */
export function askQuestion(game, question) {
  const answer = (/** @type {string} */ text) => game.send({ do: "answer", text });
  if (question.kind === "naming" || question.freeText) return askForText(game, question, answer);
  if (!game.stage.boards.length) return askWithButtons(game, question);
  if (game.board.free) return askOnATable(game, question);
  const spots = question.options.filter((option) => option.route.length === 1);
  const onBoardOnly = !question.chance && spots.length > MOST_LISTED;
  const listed = onBoardOnly ? question.options.filter((option) => !spots.includes(option)) : question.options;
  const figure = game.state.scene.figures.find(({ id }) => id === question.figure);
  /** @param {string | null} at */
  function pick(at) {
    const [option, ...more] = spots.filter(({ route }) => route[0] === at);
    if (more.length) choiceSheet(`At ${at}`, ...choiceButtons([option, ...more], answer));
    else if (option) answer(option.name);
    else toast(spots.length ? `Pick a lit ${game.board.noun}.` : "Answer the question first, or use Fix the board.");
    game.redraw();
  }
  return {
    ...askWithButtons(game, { ...question, options: listed }, onBoardOnly ? `Tap a lit ${game.board.noun}.` : ""),
    overlay: { lit: Object.fromEntries(spots.map((option) => [option.route[0], ""])), selected: figure?.id },
    focus: focusOf(game, question),
    tap: (hit) => {
      const aimed = "figure" in hit && question.options.find(({ target }) => target === hit.figure.id);
      if (aimed) return answer(aimed.name);
      pick(locationOf(hit));
    },
    canDrag: spots.length ? (dragged) => dragged === figure : undefined,
    drop: (_, location) => pick(location),
  };
}

/** The points that a question is about. One about nothing on the board keeps the player's own figures in view. @param {OpenGame} game @param {Question} question */
function focusOf({ board, state }, { options, prompt, figure }) {
  const { figures, turn } = state.scene;
  const spotted = options.flatMap(({ route, near }) => [...route, ...near].map((name) => whereIs(board, name)));
  const ids = [figure, ...options.map(({ target }) => target)];
  const named = figures.filter(({ id, who }) => ids.includes(id) || prompt.includes(who));
  const about = named.length ? named : spotted.length || !turn ? [] : figures.filter(({ mine }) => mine);
  return [...spotted, ...about.map(({ xy }) => xy)];
}

/**
 * On a free table, an answer that names a point stands for any point. A move takes a tap at once, and anything else
 * takes one after its button.
 * @param {OpenGame} game @param {Question} question @returns {Interaction}
 */
function askOnATable(game, question) {
  const { board, scratch } = game;
  const { options, default: fallback } = question;
  const answer = (/** @type {string} */ text) => game.send({ do: "answer", text });
  const pointed = [...(fallback ? [fallback] : []), ...options].filter(({ route }) => route.length === 1);
  const spots = pointed.filter((option) => option.do === (scratch.aiming || "go"));
  const verbs = [...new Set(pointed.map((option) => option.do))].filter((verb) => verb !== "go");
  /** @param {string} at */
  function pick(at) {
    const lit = spots.find(({ route }) => distance(whereIs(board, route[0]), whereIs(board, at)) < LIT);
    const text = lit ? lit.name : spots[0].name.replace(spots[0].route[0], at);
    if (scratch.aiming) aimAt(game, at, { do: "answer", text });
    else answer(text);
  }
  const unpointed = options.filter((option) => !pointed.includes(option));
  const hint = spots.length ? `Tap any point${question.figure ? ", or drag it there" : " of the table"}.` : "";
  const aimers = verbs.map((verb) => button(`${capital(verb)} at a point…`, () => startAiming(game, verb)));
  const panel = scratch.aiming
    ? askForAPoint(game, question.figure, capital(scratch.aiming))
    : askWithButtons(game, { ...question, options: unpointed }, hint, aimers);
  return {
    ...panel,
    overlay: {
      ...panel.overlay,
      lit: Object.fromEntries(spots.map(({ route }) => [route[0], ""])),
      selected: question.figure,
    },
    focus:
      spots.length && !question.figure
        ? board.corners
        : focusOf(game, { ...question, options: [...unpointed, ...spots] }),
    tap: (hit) => {
      const at = ("figure" in hit && hit.point) || locationOf(hit);
      const aimed = "figure" in hit && options.find(({ target }) => target === hit.figure.id);
      // A token is drawn larger than its base, and so may cover the point that is meant.
      const isNearASpot =
        at && spots.some(({ route }) => distance(whereIs(board, route[0]), whereIs(board, at)) < 2 * LIT);
      if (aimed) answer(aimed.name);
      else if (spots.length && at && (scratch.aiming || isNearASpot || !("figure" in hit))) pick(at);
      else if (!showProfile(game, hit)) toast("Answer the question first, or use Fix the board.");
    },
    canDrag: spots.length && !scratch.aiming ? ({ id }) => id === question.figure : undefined,
    drop: (_, at) => {
      pick(at);
      game.redraw();
    },
  };
}

/** The panel's part of a question. @param {OpenGame} game @param {Question} question @param {Node[]} more @returns {Interaction} */
function askWithButtons(game, question, hint = "", more = []) {
  const answer = (/** @type {string} */ text) => game.send({ do: "answer", text });
  const { tally, prompt, options: listed, default: fallback } = question;
  const isProposed = fallback && fallback.do !== "roll";
  const ownLabel = tally?.start.length ? (isProposed ? "Change it…" : "Something else…") : "Make my own choice…";
  const own = tally?.ticks
    ? button("Tick them off…", () => tickSheet(prompt, tally, answer))
    : tally && button(ownLabel, () => tallySheet(prompt, tally, answer));
  const supposing = (fallback ?? listed[0])?.forecasts?.[0].supposing;
  const choices = choiceButtons(listed, answer, { supposing });
  const buttons = listed.length >= MANY ? [own, ...choices] : [...choices, own];
  const faces = game.scratch.faces ?? [];
  const clear = () => {
    game.scratch.faces = [];
    game.redraw();
  };
  const isWordy =
    fallback &&
    !question.chance &&
    (Boolean(fallback.forecasts) ||
      fallback.label.length > (game.board?.free ? ROOMY_FOR_NAMES : ROOMY) ||
      Boolean(hint && game.board.free && fallback.route.length));
  return {
    prompt: [
      heading(prompt),
      hint && softText(hint),
      supposing && softText(`Odds ${supposing}:`),
      isWordy && h("p", { class: "proposed" }, ...withOdds(fallback, fallback.label, supposing)),
    ],
    answers: [
      answerList(
        question.byHand && game.fix && button([icon("fix"), "Report a change"], game.fix),
        ...buttons,
        ...more,
      ),
      question.dice && diceButtons(game, question.dice),
    ],
    next: faces.length
      ? { label: `${faces.join(", ")} and ${(question.dice?.count ?? 0) - faces.length} more. Clear`, press: clear }
      : question.chance
        ? {
            label: question.kind === "dice" ? "Roll for me" : "Draw for me",
            press: () => game.send({ do: "chance" }),
          }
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

/** An answer's label, over its odds. @param {Choice} option @param {string} label @param {string} said What the odds are already said to suppose. */
function withOdds({ forecasts = [] }, label, said = "") {
  const line = (/** @type {Forecast} */ one) =>
    [chancesInWords(one), one.supposing !== said && one.supposing].filter(Boolean).join(", ");
  return [capital(label), ...forecasts.flatMap((one) => [" ", h("small", { class: "odds" }, line(one))])];
}

/** One button for each option, or for each card that has several targets. @param {Choice[]} options @param {(name: string) => void} answer */
export function choiceButtons(options, answer, { compact = false, supposing = "" } = {}) {
  const plain = (/** @type {Choice} */ option, /** @type {string} */ label) =>
    sheetButton(withOdds(option, label, supposing), () => answer(option.name));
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
 * The answers that OpFor knows, and a box for another. The big button gives that, so that no typed text is dropped.
 * @param {OpenGame} game @param {Question} question @param {(name: string) => void} answer @returns {Interaction}
 */
function askForText(game, { prompt, options, default: fallback, freeText, suggestions = [] }, answer) {
  const { scratch } = game;
  const label = freeText ?? "A new one's name";
  const input = () => {
    scratch.name = box.value;
    game.relabel?.();
  };
  // With nothing typed, the big button may stand for the usual answer.
  const usual = freeText ? fallback : null;
  const box = h("input", {
    class: "wide",
    value: scratch.name,
    maxlength: !freeText && 40,
    autocapitalize: freeText && "off",
    list: "suggestions",
    placeholder: label,
    "aria-label": label,
    input,
  });
  const give = () =>
    box.value.trim() ? game.send({ do: "say", text: box.value }) : usual ? answer(usual.name) : box.focus();
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    give();
  };
  return {
    prompt: [heading(prompt)],
    answers: [
      h(
        "form",
        { submit },
        box,
        h("datalist", { id: "suggestions" }, ...suggestions.map((value) => h("option", { value }))),
      ),
      answerList(...choiceButtons([...(fallback && !usual ? [fallback] : []), ...options], answer)),
    ],
    next: {
      get label() {
        if (usual && !box.value.trim()) return capital(usual.label);
        return freeText ? "Use that" : "Add the new name";
      },
      press: give,
    },
    speech: prompt,
  };
}

/** A switch for each item. @param {string} title @param {Tally} tally @param {(text: string) => Promise<boolean>} answer */
function tickSheet(title, { verb, items }, answer) {
  /** @type {Set<string>} */ const ticked = new Set();
  const rows = items.map(([name, label]) => toggle(label, false, (on) => void ticked[on ? "add" : "delete"](name)));
  const give = async () => (await answer([verb, ...ticked].join(" "))) && closeSheet();
  sheet(title, h("div", { class: "tally" }, ...rows, button("That is right", give, { class: "primary wide" })));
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
