/** One game's state, kept in step with the server and so with every other device. */

import { call, explain, Refused, recall, remember } from "./api.js";
import { toast } from "./dom.js";

const POLL_MS = 1000;

export class Link {
  online = true;
  #busy = false;
  /** Rises with each input, so that an answer to an older poll is dropped. */
  #epoch = 0;
  /** @type {Promise<unknown>} */ #telling = Promise.resolve();

  /** @param {string} id @param {GameState} state @param {(changed: boolean) => void} redraw @param {AbortSignal} left */
  constructor(id, state, redraw, left) {
    this.id = id;
    this.state = state;
    this.redraw = redraw;
    this.#catchUp();
    const timer = setInterval(() => this.#poll(), POLL_MS);
    left.addEventListener("abort", () => {
      clearInterval(timer);
      this.redraw = () => {};
    });
    document.addEventListener("visibilitychange", () => this.#poll(), { signal: left });
  }

  /**
   * True if the input was taken. A tap made while another is under way, or on a prompt that has passed, does nothing.
   * @param {Input} input
   */
  async send(input) {
    if (this.#busy) return false;
    this.#busy = true;
    this.#epoch += 1;
    document.body.setAttribute("aria-busy", "true");
    try {
      const { version } = this.state;
      await this.#telling;
      const reply = await call(`games/${this.id}/inputs`, { ...input, version });
      if (reply.stale) toast("The game had already moved on, so that tap did nothing.");
      this.#adopt(reply);
      return !reply.stale;
    } catch (error) {
      toast(explain(error));
      this.redraw(false);
      return false;
    } finally {
      this.#busy = false;
      document.body.removeAttribute("aria-busy");
    }
  }

  /** Step to a beat at once, and tell the server afterwards. @param {number} seen */
  see(seen) {
    this.state.seen = seen;
    this.#tell();
    this.redraw(true);
  }

  #tell() {
    const { version, seen } = this.state;
    this.#epoch += 1;
    remember("place", [this.id, version, seen]);
    const tell = () => call(`games/${this.id}/inputs`, { do: "seen", version, number: seen }).catch(() => {});
    this.#telling = this.#telling.then(tell);
  }

  /** A restarted server has forgotten which beat was showing, but this browser has not. */
  #catchUp() {
    const [id, version, seen] = recall("place", ["", 0, 0]);
    if (id !== this.id || version !== this.state.version || this.state.seen !== 0 || !seen) return;
    this.state.seen = Math.min(Number(seen), this.state.beats.length);
    this.#tell();
  }

  /** @param {GameState} state */
  #adopt(state) {
    this.state = state;
    if (!this.online) this.#catchUp();
    this.online = true;
    remember("place", [this.id, state.version, state.seen]);
    this.redraw(true);
  }

  async #poll() {
    if (this.#busy || document.hidden) return;
    const epoch = this.#epoch;
    const wasOnline = this.online;
    try {
      await this.#telling;
      const state = await call(`games/${this.id}/since?version=${this.state.version}&seen=${this.state.seen}`);
      if (state && epoch === this.#epoch) this.#adopt(state);
      this.online = true;
    } catch (error) {
      if (wasOnline && error instanceof Refused) toast(error.message);
      this.online = false;
    }
    if (this.online !== wasOnline) this.redraw(false);
  }
}
