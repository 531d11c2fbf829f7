/** Odds in words. */

export const percent = (/** @type {number} */ chance) => `${Math.round(chance * 100)}%`;

/** @param {Odds} odds @param {string} outcome What the last wound does. */
export function oddsInWords({ wound, kill }, outcome = "kill") {
  const wounding = percent(wound) !== percent(kill) || !kill;
  return [wounding && `${percent(wound)} to wound`, kill && `${percent(kill)} to ${outcome}`]
    .filter(Boolean)
    .join(", ");
}

/** @param {Forecast} forecast */
export const chancesInWords = ({ chances }) =>
  chances.map(([chance, outcome]) => `${percent(chance)} ${outcome}`).join(", ");
