/** The places that a mission needs, on a board that is being edited. */

/** The mission's places, with each numbered kind spelt out. @param {EditorPage} page @param {DraftBoard} board @param {Record<string, number>} more */
export const checklist = (page, board, more = {}) =>
  page.places.flatMap((place) => {
    if (!place.name.endsWith("*")) return [place];
    const stem = place.name.slice(0, -1);
    const marked = Object.keys(board.places).map(
      (name) => (name.startsWith(stem) && Number(name.slice(stem.length))) || 0,
    );
    const length = Math.max(...marked, place.usual + (more[place.name] ?? 0));
    const numbers = Array.from({ length }, (_, index) => String(index + 1));
    return numbers
      .map((number) => ({
        ...place,
        name: stem + number,
        label: place.label.replace("#", number),
        caption: place.caption.replace("#", number),
      }))
      .filter(({ name }) => !page.places.some((other) => other.name === name));
  });

/** Mark locations as part of a place, or rub them out if all are already. @param {DraftBoard} board @param {NeededPlace} place @param {string[]} locations */
export function markPlace(board, { name, shape }, locations) {
  const old = shape === "spot" ? [] : (board.places[name] ?? []);
  const added = locations.filter((location) => !old.includes(location));
  const inside = added.length ? [...old, ...added] : old.filter((location) => !locations.includes(location));
  return locations.length ? { ...board, places: { ...board.places, [name]: inside } } : board;
}

/**
 * The board's places, once each location has become its `successors`. An area takes them all in. A spot moves to the
 * first, and keeps its turn among its place's other spots.
 * @param {EditorPage} page @param {DraftBoard} board @param {(location: string) => string[]} successors
 */
export function movePlaces(page, board, successors) {
  const spots = checklist(page, board).flatMap(({ name, shape }) => (shape === "area" ? [] : [name]));
  const moved = Object.entries(board.places).map(([name, inside]) => [
    name,
    spots.includes(name)
      ? inside.flatMap((spot) => successors(spot).slice(0, 1))
      : [...new Set(inside.flatMap(successors))],
  ]);
  return Object.fromEntries(moved);
}

/** The places that have fewer locations than before, in words. @param {EditorPage} page @param {DraftBoard} before @param {DraftBoard} after */
export const lostPlaces = (page, before, after) =>
  Object.entries(before.places).flatMap(([name, { length }]) => {
    const { label = name, shape } = checklist(page, before).find((place) => place.name === name) ?? {};
    const left = after.places[name]?.length ?? 0;
    if (left >= length) return [];
    return [left ? `${shape === "spots" ? length - left : "part"} of ${label}` : label];
  });
