/** Fix the board: the table is always right. */

import { button, capital, closeSheet, h, sheet } from "./dom.js";
import { field, segments, stepper } from "./fields.js";

/** @param {Table} table @param {() => void} done @returns {Scheme} */
export function fixing(table, done) {
  const { state, board, scratch } = table;
  const correct = (/** @type {string} */ text) => table.send({ do: "correct", text });
  const once = (/** @type {string} */ text) => {
    closeSheet();
    correct(text);
  };
  const setting = (/** @type {Setting} */ item) => field(item, (value) => correct(`set ${item.name} ${value}`));

  /** @param {Figure} figure */
  function figureSheet(figure) {
    const { id, at } = figure;
    const facings = Object.fromEntries(Object.keys(board.facings).map((facing) => [facing, facing]));
    const tokens = Object.entries(state.fix.tokens).map(([name, label]) =>
      setting({
        name: `${id}.${name}`,
        label: capital(label),
        kind: "switch",
        value: name in figure.tokens,
        choices: [],
      }),
    );
    const move = () => {
      closeSheet();
      scratch.selected = id;
      table.redraw();
    };
    sheet(
      figure.who,
      at && figure.facing && segments("Facing", facings, figure.facing, (facing) => once(`put ${id} ${at} ${facing}`)),
      stepper(capital(table.stage.wound[1]), figure.wounds, (wounds) => once(`set ${id}.wounds ${wounds}`)),
      h(
        "div",
        { class: "outcomes" },
        button("Move", move),
        button("Dead", () => once(`kill ${id}`)),
        button("Never there", () => once(`remove ${id}`)),
      ),
      ...tokens,
    );
  }

  /** @param {string} at */
  function squareSheet(at) {
    const fallen = Object.entries(state.fix.fallen).map(([id, name]) =>
      button(`Bring back ${name}`, () => once(`put ${id} ${at}`)),
    );
    const types = Object.entries(state.fix.types).map(([type, name]) => button(name, () => once(`add ${type} ${at}`)));
    const piles = state.fix.piles.map((pile) => {
      const rest = pile.at.filter((location) => location !== at);
      const set = (/** @type {number} */ count) =>
        once(`set ${pile.name} ${[...rest, ...Array(count).fill(at)].join(" ") || "none"}`);
      return stepper(pile.label, pile.at.length - rest.length, set);
    });
    sheet(
      `Put a figure${piles.length ? " or a token" : ""} on ${at}`,
      ...piles,
      h("div", { class: "choices pairs" }, ...types, ...fallen),
    );
  }

  const lifts = state.fix.lifts.map((lift, index) =>
    button(`Take away: ${state.scene.inPlay[index]}`, () => correct(`lift ${lift}`)),
  );
  const results = [
    ...Object.entries(state.fix.called).map(([side, name]) => [side, `${capital(name)} won`]),
    ["draw", "It was a draw"],
    ["both-lose", "Both sides lost"],
  ];
  const resultSheet = () =>
    sheet(
      "End the game",
      h("div", { class: "choices" }, ...results.map(([side, text]) => button(text, () => once(`result ${side}`)))),
    );
  const factsSheet = () =>
    sheet(
      "Stats and settings",
      h("p", { class: "soft" }, "A change here is kept for later games too."),
      ...state.fix.facts.map(setting),
    );
  const hint = scratch.selected
    ? `Tap the ${board.noun} where it really is.`
    : `Drag any figure. Tap a figure, a door or ${board.shared ? "a" : "an empty"} ${board.noun}.`;
  return {
    panel: [
      h("h2", { class: "prompt" }, "Fix the board ", h("small", {}, hint)),
      ...state.fix.trackers.map((tracker) =>
        typeof tracker.value === "number"
          ? stepper(tracker.label, tracker.value, (value) => correct(`set ${tracker.name} ${value}`))
          : setting(tracker),
      ),
      h(
        "div",
        { class: "choices" },
        ...lifts,
        button("Stats and settings…", factsSheet),
        button("End the game…", resultSheet),
      ),
    ],
    next: { label: "Done", press: done },
    overlay: { selected: scratch.selected },
    tap: (hit) => {
      if ("door" in hit) correct(`door ${board.doors[hit.door].between.join(" ")}`);
      else if ("figure" in hit) figureSheet(hit.figure);
      else if (scratch.selected) correct(`put ${scratch.selected} ${hit.location}`);
      else squareSheet(hit.location);
    },
    canDrag: () => true,
    drop: (figure, location) => correct(`put ${figure.id} ${location}`),
  };
}
