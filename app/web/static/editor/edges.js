/** The walls, doors and fences of a board that is being edited, each under its pair of locations. */

import { counted } from "../lib/text.js";

/** @type {Record<string, string>} */
const NOUNS = { ajar: "door", "security-door": "security door" };

/** The entries of a record that pass a test. @template T @param {Record<string, T>} record @param {(key: string, value: T) => unknown} keep */
export const filterEntries = (record, keep) =>
  Object.fromEntries(Object.entries(record).filter(([key, value]) => keep(key, value)));

/** The two locations of a pair, whose names are joined by a hyphen. @param {string} pair */
export const ends = (pair) => /** @type {[string, string]} */ (pair.split("-"));

/** The name of a pair of zones. @param {string[]} names */
export const pairOf = (names) => [...names].sort().join("-");

/** Set some edges to a kind, or clear them if all have it already. @param {Record<string, string>} edges @param {string[]} pairs @param {string} kind */
export function toggleEdges(edges, pairs, kind) {
  const clearing = pairs.every((pair) => edges[pair] === kind);
  const rest = filterEntries(edges, (pair) => !pairs.includes(pair));
  return clearing ? rest : { ...rest, ...Object.fromEntries(pairs.map((pair) => [pair, kind])) };
}

/** How many fewer there are of each kind, as in "2 doors". @param {string[]} before @param {string[]} after */
export function lostKinds(before, after) {
  const [had, has] = [before, after].map((kinds) => kinds.map((kind) => NOUNS[kind] ?? kind));
  return [...new Set(had)].flatMap((noun) => {
    const lost = had.filter((other) => other === noun).length - has.filter((other) => other === noun).length;
    return lost > 0 ? [counted(lost, noun)] : [];
  });
}
