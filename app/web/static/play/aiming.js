/** An answer that takes a point of a free table: the points on a move's way, and a throw's odds before it is made. */

import { once, showError } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { promptLine, row, softText } from "../lib/widgets.js";
import { chancesInWords } from "./odds.js";

/** Wait for the point of an answer or, with none, stop waiting. @param {OpenGame} game @param {string} aiming */
export function startAiming(game, aiming = "", wantsVia = false) {
  Object.assign(game.scratch, { aiming, aimed: undefined, via: [], wantsVia });
  game.redraw();
}

/**
 * Take a tapped point. An answer that has a roll waits for the player to see its odds, and any other is given at once.
 * @param {OpenGame} game @param {string} at @param {PlayerInput} input The answer, if that point is its target.
 */
export async function aimAt(game, at, input) {
  const { scratch } = game;
  if (scratch.wantsVia) {
    Object.assign(scratch, { via: [...(scratch.via ?? []), at], wantsVia: false });
    return game.redraw();
  }
  await once(async () => {
    const choice = await game.preview(input).catch(showError);
    if (choice && !choice.forecasts?.length) return void (await game.send({ do: "answer", text: choice.name }));
    scratch.aimed = choice || undefined;
    game.redraw();
  });
}

/** The panel while a point is awaited. @param {OpenGame} game @param {string} figure @param {string} title @returns {Interaction} */
export function askForAPoint(game, figure, title, mayGoVia = false) {
  const from = game.state.scene.figures.flatMap(({ id, at }) => (id === figure && at ? [at] : []));
  const { scratch } = game;
  const { aimed, via = [], wantsVia } = scratch;
  const cancel = () => startAiming(game);
  if (aimed?.forecasts) {
    const [forecast] = aimed.forecasts;
    const odds = h(
      "p",
      { class: "proposed" },
      forecast.roll,
      " ",
      h("small", { class: "odds" }, chancesInWords(forecast)),
    );
    return {
      prompt: [
        promptLine(title, "Or tap another point."),
        forecast.supposing && softText(`Odds ${forecast.supposing}:`),
        odds,
      ],
      answers: [row(button("Cancel", cancel))],
      next: { label: "Declare it", press: () => game.send({ do: "answer", text: aimed.name }) },
      overlay: { way: [...from, ...aimed.route] },
    };
  }
  const addAPoint = () => {
    scratch.wantsVia = true;
    game.redraw();
  };
  const hint = wantsVia ? "Tap a point on its way." : mayGoVia ? "Tap where it ends." : "Tap the point on the table.";
  return {
    prompt: [promptLine(title, hint)],
    answers: [mayGoVia && !wantsVia && row(button(`By way of ${via.length ? "another" : "a"} point…`, addAPoint))],
    next: { label: "Cancel", press: cancel },
    overlay: { way: [...from, ...via] },
  };
}
