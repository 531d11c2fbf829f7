/** Declaring an attack on a free table: each weapon with its odds, and a Burst that is split among targets. */

import { button } from "../lib/buttons.js";
import { h, keepingFocus, replace } from "../lib/dom.js";
import { stepper } from "../lib/fields.js";
import { choiceSheet, sheet } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { callout, choiceList, softText } from "../lib/widgets.js";
import { profileOf } from "./profiles.js";

export const percent = (/** @type {number} */ chance) => `${Math.round(chance * 100)}%`;

/** @param {Odds} odds @param {string} outcome What the last wound does. */
export function oddsInWords({ wound, kill }, outcome = "kill") {
  const wounding = percent(wound) !== percent(kill) || !kill;
  return [wounding && `${percent(wound)} to wound`, kill && `${percent(kill)} to ${outcome}`]
    .filter(Boolean)
    .join(", ");
}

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
  const split = (/** @type {Offer} */ offer) => splitSheet(offer, othersFor(offer), byId, answer);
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
 * @param {Offer} main The attack on the main target, which keeps the dice that no other gets.
 * @param {Offer[]} alternatives @param {Record<string, Figure>} byId @param {(text: string) => void} answer
 */
function splitSheet({ name, weapon, target, burst = 1 }, alternatives, byId, answer) {
  /** @type {Record<string, number>} */ const dice = {};
  const body = h("div", { class: "tally" });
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
    const give = () => answer([name, ...shares.map((share) => share.join(":"))].join(" "));
    const kept = softText(`${byId[target].who} gets ${left} of the ${burst} dice.`);
    replace(body, kept, ...rows, button("Declare it", give, { class: "primary wide" }));
  };
  draw();
  sheet(`Split the Burst of ${weapon}`, body);
}
