/** Declaring an attack on a free table: each weapon with its odds, and a Burst that is split among targets. */

import { explain } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { h, keepingFocus, replace } from "../lib/dom.js";
import { stepper } from "../lib/fields.js";
import { choiceSheet, sheet } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { callout, choiceList, softText } from "../lib/widgets.js";
import { chancesInWords, oddsInWords } from "./odds.js";
import { profileOf } from "./profiles.js";

/**
 * What one figure can do to an enemy, over that enemy's profile.
 * @param {OpenGame} game @param {Figure} actor @param {Figure} enemy @param {Offer[]} found
 * @param {(text: string) => void} answer @param {Child} other A button for something that is no attack.
 */
export function attackSheet(game, actor, enemy, found, answer, other) {
  const offers = game.state.question?.actors?.[actor.id].offers ?? [];
  const byId = Object.fromEntries(game.state.scene.figures.map((figure) => [figure.id, figure]));
  /** The other enemies that the same weapon may fire at. @param {Offer} offer */
  const othersFor = ({ verb, weapon, target, burst = 1 }) =>
    offers
      .filter((one) => burst > 1 && one.verb === verb && one.weapon === weapon && one.target !== target)
      .sort((a, b) => Number(Boolean(a.doubt)) - Number(Boolean(b.doubt)));
  const attack = (/** @type {Offer} */ { name, label, weapon, roll, odds }) => {
    const title = h("b", {}, capital(weapon ?? label));
    const parts = [title, odds && h("span", {}, oddsInWords(odds, "take out")), roll && h("small", {}, capital(roll))];
    return button(parts, () => answer(name), { class: "attack" });
  };
  const splittable = found.filter((offer) => othersFor(offer).length);
  const split = (/** @type {Offer} */ offer) => splitSheet(game, offer, othersFor(offer), byId, answer);
  const pickAWeapon = () =>
    splittable.length === 1
      ? split(splittable[0])
      : choiceSheet("Split which weapon's Burst?", ...splittable.map((one) => button(one.weapon, () => split(one))));
  const doubt = found[0]?.doubt;
  sheet(
    `${actor.who} against ${enemy.who}`,
    doubt && callout(`By our board, ${doubt}. If you declare it, your table stands.`),
    choiceList(...found.map(attack), splittable.length > 0 && button("Split the Burst…", pickAWeapon), other),
    h("h3", {}, enemy.who),
    ...profileOf(game, enemy),
  );
}

/**
 * @param {OpenGame} game @param {Offer} main The attack on the main target, which keeps the dice that no other gets.
 * @param {Offer[]} alternatives @param {Record<string, Figure>} byId @param {(text: string) => void} answer
 */
function splitSheet(game, { name, weapon, target, burst = 1 }, alternatives, byId, answer) {
  /** @type {Record<string, number>} */ const dice = {};
  const body = h("div", { class: "tally" });
  const odds = h("div", { class: "forecasts", "aria-live": "polite" });
  let latest = "";
  /** @param {string} text The answer as it now stands. */
  async function showOdds(text) {
    latest = text;
    const line = (/** @type {Forecast} */ one) =>
      h(
        "p",
        {},
        h("b", {}, byId[one.target].who),
        " ",
        h("span", {}, chancesInWords(one)),
        " ",
        h("small", {}, one.roll),
      );
    const lines = await game.preview({ do: "answer", text }).then(
      ({ forecasts = [] }) => forecasts.map(line),
      (error) => [callout(capital(explain(error)))],
    );
    if (text === latest) replace(odds, ...lines);
  }
  const draw = () => {
    const shares = Object.entries(dice).filter(([, count]) => count);
    const left = shares.reduce((sum, [, count]) => sum - count, burst);
    const rows = alternatives.map(({ target: id, doubt }) => {
      const change = (/** @type {number} */ count) => {
        dice[id] = count;
        keepingFocus(draw);
      };
      const label = byId[id].who + (doubt ? " (not by our board)" : "");
      return stepper(label, dice[id] ?? 0, change, { high: (dice[id] ?? 0) + left - 1 });
    });
    const text = [name, ...shares.map((share) => share.join(":"))].join(" ");
    const kept = softText(`${byId[target].who} gets ${left} of the ${burst} dice.`);
    replace(
      body,
      kept,
      ...rows,
      odds,
      button("Declare it", () => answer(text), { class: "primary wide" }),
    );
    // The sheet rises from the bottom, so its buttons would shift under the thumb if the odds changed its height.
    odds.style.setProperty("--lines", String(Math.min(burst, alternatives.length + 1)));
    showOdds(text);
  };
  draw();
  sheet(`Split the Burst of ${weapon}`, body);
}
