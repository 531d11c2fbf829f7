/** An unsaved board and its steps to undo, kept in this browser so that a reload loses nothing. */

import { recall, remember } from "../lib/storage.js";

const MOST_UNDONE = 60;

const same = (/** @type {unknown} */ one, /** @type {unknown} */ other) =>
  JSON.stringify(one) === JSON.stringify(other);

export class Drafts {
  /** @type {Draft[]} The latest is last. */ #steps;
  /** @type {Record<string, string>} The data URLs of photos, which the steps name by key. */ #photos;

  /** @param {string} key @param {Draft} saved What the editor opens with if there is no draft. */
  constructor(key, saved) {
    this.key = key;
    this.saved = saved;
    /** @type {Partial<Draft>[]} */ const stored = recall(`draft:${key}`, []);
    const unknown = { origin: { board: "", version: "", layout: "" }, taken: "taken", flat: "flat" };
    const whole = Array.isArray(stored) && stored.length > 1 && stored.every((step) => step?.board?.places);
    this.#steps = whole ? stored.map((step) => ({ ...saved, ...unknown, ...step })) : [saved];
    this.#photos = recall(`photos:${key}`, {});
  }

  get now() {
    return this.#steps[this.#steps.length - 1];
  }

  get canUndo() {
    return this.#steps.length > 1;
  }

  /** @param {Draft} draft */
  add(draft) {
    if (!same(draft, this.now)) this.#steps = [...this.#steps, draft].slice(-MOST_UNDONE);
    this.#store();
  }

  undo() {
    if (this.canUndo) this.#steps.pop();
    this.#store();
  }

  /** The address of a step's photo, or "" if it has none. @param {string} key */
  photo(key) {
    return key.startsWith("/") ? key : (this.#photos[key] ?? "");
  }

  /** Keep a photo, and give its key. Those that no step names are let go. @param {string} url */
  addPhoto(url) {
    const key = `photo-${Date.now()}`;
    const named = this.#steps.flatMap(({ taken, flat }) => [taken, flat]);
    const kept = Object.entries(this.#photos).filter(([name]) => named.includes(name));
    this.#photos = Object.fromEntries([...kept, [key, url]]);
    remember(`photos:${this.key}`, this.#photos);
    return key;
  }

  forget() {
    for (const kind of ["draft", "photos"]) remember(`${kind}:${this.key}`, null);
  }

  /** A board that was only looked at leaves no draft, which would hide later edits from another device. */
  #store() {
    const edited = this.#steps.some(({ board, taken }) => this.photo(taken) || !same(board, this.saved.board));
    if (!edited) return this.forget();
    // Where storage is full, fewer steps to undo are better than an old draft.
    const steps = this.canUndo ? this.#steps : [this.saved, this.now];
    [MOST_UNDONE, 10, 2].some((count) => remember(`draft:${this.key}`, steps.slice(-count)));
  }
}
