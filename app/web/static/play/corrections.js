/** Corrections that make the game match the real table: to the board or, in quick play, to the books alone. */

import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { field, segments, stepper, toggle } from "../lib/fields.js";
import { distance } from "../lib/geometry.js";
import { choiceSheet, closeSheet, sheet, sheetButton } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { choiceList, choicePairs, outcomeRow, promptLine, softText } from "../lib/widgets.js";
import { SIDES } from "./status.js";

/**
 * Correct a door, after some other `ways` to work it. Opening one may show a secret, which undo cannot hide again.
 * @param {Pick<OpenGame, "send" | "board"> & { state: Pick<GameState, "scene"> }} game @param {string} door @param {Node[]} ways
 */
export function workDoor({ send, board, state }, door, ways = []) {
  const { between } = board.doors[door];
  const correct = () => send({ do: "correct", text: `door ${between.join(" ")}` });
  const isClosed = state.scene.closed.includes(door);
  if (!isClosed && !ways.length) return correct();
  const label = isClosed ? "Open it, and show what is behind" : "Close it";
  choiceSheet(`The door between ${between.join(" and ")}`, ...ways, sheetButton(label, correct));
}

/**
 * A form that adds a trooper to a side by its profile. Its sheet stays open until the profile is found.
 * @param {Pick<OpenGame, "send"> & { state: Pick<GameState, "fix"> }} game @param {string} at
 */
function byProfile({ send, state: { fix } }, at) {
  if (!fix.byProfile) return [];
  const box = h("input", { placeholder: "fusilier hmg", maxlength: 80, autocapitalize: "off", spellcheck: "false" });
  const add = async (/** @type {string} */ side) => {
    if (!box.value.trim()) box.focus();
    else if (await send({ do: "correct", text: `add ${side} ${box.value} ${at}` })) closeSheet();
  };
  return [
    h("label", { class: "field" }, h("span", {}, "By its profile"), box),
    choicePairs(...Object.entries(fix.called).map(([side, name]) => button(`Add it to ${name}`, () => add(side)))),
    h("h3", {}, "Or by its type"),
  ];
}

/**
 * With no `done` it arranges a position, which has no settings to change and no result.
 * @param {Omit<OpenGame, "state" | "preview"> & { state: Pick<GameState, "scene" | "fix"> }} game @param {() => void} [done]
 * @returns {Interaction}
 */
export function fixTheBoard(game, done) {
  const { state, board, scratch } = game;
  const correct = (/** @type {string} */ text) => game.send({ do: "correct", text });
  const submit = (/** @type {string} */ text) => {
    closeSheet();
    correct(text);
  };
  const setting = (/** @type {Setting} */ item) => field(item, (value) => correct(`set ${item.name} ${value}`));

  /** @param {Figure} figure */
  function figureSheet(figure) {
    const { id, at } = figure;
    const facings = Object.fromEntries(Object.keys(board.facings).map((facing) => [facing, facing]));
    const count = (/** @type {string} */ label, /** @type {number} */ value, /** @type {string} */ name) =>
      field({ label: capital(label), kind: "number", value, low: 0, high: 999 }, (text) =>
        correct(`set ${id}.${name} ${text}`),
      );
    const sight = (/** @type {Figure} */ other) =>
      h(
        "div",
        { class: "field", role: "group", "aria-label": other.who },
        h("span", {}, other.who),
        button("In sight", () => submit(`sight ${id} ${other.id} yes`)),
        button("Hidden", () => submit(`sight ${id} ${other.id} no`)),
      );
    const foes = state.scene.figures
      .filter((other) => at && other.at && other.mine !== figure.mine && !other.neutral)
      .sort((one, other) => distance(one.xy, figure.xy) - distance(other.xy, figure.xy));
    const tokens = Object.entries(state.fix.tokens).map(([name, label]) =>
      state.fix.counted.includes(name)
        ? count(label, figure.counts[name] ?? 0, name)
        : toggle(capital(label), name in figure.tokens, (on) => correct(`set ${id}.${name} ${on}`)),
    );
    const move = () => {
      scratch.selected = id;
      game.redraw();
    };
    sheet(
      figure.who,
      at &&
        figure.facing &&
        segments("Facing", facings, figure.facing, (facing) => submit(`put ${id} ${at} ${facing}`)),
      stepper(capital(game.stage.wound[1]), figure.wounds, (wounds) => submit(`set ${id}.wounds ${wounds}`)),
      outcomeRow(
        sheetButton("Move", move),
        button("Dead", () => submit(`kill ${id}`)),
        button("Never there", () => submit(`remove ${id}`)),
      ),
      ...tokens,
      choicePairs(
        foes.length > 0 && button("Line of sight…", () => sheet(`From ${figure.who}`, ...foes.map(sight))),
        button("Its stats…", () => statsSheet(figure)),
      ),
    );
  }

  /** @param {Figure} figure */
  function statsSheet({ id, who, at }) {
    const [card, own] = state.fix.cards[id];
    const statOf = (/** @type {Setting} */ { name }) => name.slice(name.lastIndexOf(".") + 1);
    const listed = state.fix.facts.filter(({ name }) => name.startsWith(`${card}.`));
    // A figure may have stats that its card does not list. Any card's control for such a stat will do.
    const unlisted = Object.keys(own)
      .filter((stat) => !listed.map(statOf).includes(stat))
      .flatMap((stat) => state.fix.facts.find((fact) => statOf(fact) === stat) ?? []);
    const stats = [...listed, ...unlisted].map((fact) => {
      const stat = statOf(fact);
      const label = capital(fact.label.slice(fact.label.indexOf(": ") + 2));
      return setting({
        ...fact,
        name: `${at ? `${id}@${at}` : id}.${stat}`, // an id alone may be a type's too
        label,
        ...(stat in own && { value: own[stat], source: null }),
      });
    });
    const scope = id === card && !at ? "A change here is kept for later games too." : "For this figure, in this game.";
    sheet(who, softText(scope), ...stats);
  }

  /** @param {string} at */
  function squareSheet(at) {
    const fallen = Object.entries(state.fix.fallen).map(([id, name]) =>
      button(`Bring back ${name}`, () => submit(`put ${id} ${at}`)),
    );
    const types = Object.entries(state.fix.types).map(([type, name]) =>
      button(name, () => submit(`add ${type} ${at}`)),
    );
    const piles = state.fix.piles.map((pile) => {
      const rest = pile.at.filter((location) => location !== at);
      const set = (/** @type {number} */ count) =>
        submit(`set ${pile.name} ${[...rest, ...Array(count).fill(at)].join(" ") || "none"}`);
      return stepper(pile.label, pile.at.length - rest.length, set);
    });
    sheet(
      `Put a figure${piles.length ? " or a token" : ""} on ${at}`,
      ...piles,
      ...byProfile(game, at),
      choicePairs(...types, ...fallen),
    );
  }

  const hint = scratch.selected
    ? `Tap the ${board.noun} where it really is.`
    : `Drag any figure. Tap a figure, a door or ${board.shared ? "a" : "an empty"} ${board.noun}.`;
  return {
    scrolls: true,
    prompt: [promptLine("Fix the board", hint), ...bookControls(game, Boolean(done))],
    next: done && { label: "Done", press: done },
    overlay: { selected: scratch.selected },
    tap: (hit) => {
      if ("door" in hit) workDoor(game, hit.door);
      else if ("figure" in hit) figureSheet(hit.figure);
      else if (scratch.selected) correct(`put ${scratch.selected} ${hit.location}`);
      else squareSheet(hit.location);
    },
    canDrag: () => true,
    drop: (figure, location) => correct(`put ${figure.id} ${location}`),
  };
}

/** Quick play's corrections: how many there are of each figure, and the rest of the books. @param {OpenGame} game @param {() => void} done @returns {Interaction} */
export function fixTheBooks(game, done) {
  const { scene, fix } = game.state;
  const correct = (/** @type {string} */ text) => game.send({ do: "correct", text });
  const row = (/** @type {Squad} */ { title, condition, type, ids }) => {
    const change = (/** @type {number} */ count) =>
      correct(count > ids.length ? `add ${type} anywhere` : `remove ${ids[ids.length - 1]}`);
    const high = type in fix.types && !condition ? 999 : ids.length;
    return stepper(condition ? `${title} (${condition})` : title, ids.length, change, { high });
  };
  const figures = SIDES.flatMap(([side, title]) => {
    const rows = (scene.roster ?? []).filter((one) => one.side === side).map(row);
    return rows.length ? [h("h3", {}, title), ...rows] : [];
  });
  const additions = () => [
    ...Object.entries(fix.types).map(([type, name]) => sheetButton(name, () => correct(`add ${type} anywhere`))),
    ...Object.entries(fix.fallen).map(([id, name]) =>
      sheetButton(`Bring back ${name}`, () => correct(`put ${id} anywhere`)),
    ),
  ];
  const add = button("Add a figure…", () =>
    sheet("Add a figure", ...byProfile(game, "anywhere"), choicePairs(...additions())),
  );
  return {
    scrolls: true,
    prompt: [
      promptLine(
        "Fix the books",
        "Make them match your table. A figure that you take off here does not count as a kill.",
      ),
      ...figures,
      add,
      h("h3", {}, "Counters"),
      ...bookControls(game, true),
    ],
    next: { label: "Done", press: done },
  };
}

/**
 * The controls that need no board: counters, cards in play and, for a game in progress, its numbers and its result.
 * @param {Pick<OpenGame, "send"> & { state: Pick<GameState, "scene" | "fix"> }} game @param {boolean} inProgress
 */
function bookControls({ state, send }, inProgress) {
  const correct = (/** @type {string} */ text) => send({ do: "correct", text });
  const setting = (/** @type {Setting} */ item) => field(item, (value) => correct(`set ${item.name} ${value}`));
  const lifts = state.fix.lifts.map((lift, index) =>
    button(`Take away: ${state.scene.inPlay[index]}`, () => correct(`lift ${lift}`)),
  );
  const results = [
    ...Object.entries(state.fix.called).map(([side, name]) => [side, `${capital(name)} won`]),
    ["draw", "It was a draw"],
    ["both-lose", "Both sides lost"],
  ];
  const resultSheet = () =>
    choiceSheet("End the game", ...results.map(([side, text]) => sheetButton(text, () => correct(`result ${side}`))));
  const factsSheet = () =>
    sheet(
      "Stats and settings",
      softText("A change here is kept for later games too."),
      ...state.fix.facts.map(setting),
    );
  return [
    ...state.fix.trackers.map((tracker) =>
      typeof tracker.value === "number"
        ? stepper(tracker.label, tracker.value, (value) => correct(`set ${tracker.name} ${value}`))
        : setting(tracker),
    ),
    choiceList(
      ...lifts,
      inProgress && button("Stats and settings…", factsSheet),
      inProgress && button("End the game…", resultSheet),
    ),
  ];
}
