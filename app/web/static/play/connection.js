/** One game's state, kept in step with the server and so with every other device. */

import { call, Refused, setBusy, showError } from "../lib/api.js";
import { toast } from "../lib/sheets.js";

const POLL_MS = 1000;

export class Connection {
  online = true;
  #busy = false;
  /** Rises with each input, so that an answer to an older poll is dropped. */
  #inputCount = 0;
  /** @param {string} id @param {GameState} state @param {(changed: boolean) => void} redraw @param {AbortSignal} left */
  constructor(id, state, redraw, left) {
    this.id = id;
    this.state = state;
    this.redraw = redraw;
    const timer = setInterval(() => this.#poll(), POLL_MS);
    left.addEventListener("abort", () => {
      clearInterval(timer);
      this.redraw = () => {};
    });
    document.addEventListener("visibilitychange", () => this.#poll(), { signal: left });
  }

  /**
   * True if the input was taken. A tap made while another is under way, or on a prompt that has passed, does nothing.
   * @param {PlayerInput} input
   */
  async send(input) {
    if (this.#busy) return false;
    this.#busy = true;
    this.#inputCount += 1;
    setBusy(true);
    try {
      const { version } = this.state;
      /** @type {GameState} */ const reply = await call(`games/${this.id}/inputs`, { ...input, version });
      if (reply.stale) toast("The game had already moved on, so that tap did nothing.");
      this.#adopt(reply);
      return !reply.stale;
    } catch (error) {
      showError(error);
      this.redraw(false);
      return false;
    } finally {
      this.#busy = false;
      setBusy(false);
    }
  }

  /** @param {GameState} state */
  #adopt(state) {
    this.state = state;
    this.online = true;
    this.redraw(true);
  }

  async #poll() {
    if (this.#busy || document.hidden) return;
    const inputCount = this.#inputCount;
    const wasOnline = this.online;
    try {
      const state = await call(`games/${this.id}/since?version=${this.state.version}`);
      if (state && inputCount === this.#inputCount) this.#adopt(state);
      this.online = true;
    } catch (error) {
      if (wasOnline && error instanceof Refused) toast(error.message);
      this.online = false;
    }
    if (this.online !== wasOnline) this.redraw(false);
  }
}
