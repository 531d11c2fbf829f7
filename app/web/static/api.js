/** Talking to the server, and remembering things in this browser. */

import { toast } from "./dom.js";

const TIMEOUT_MS = 30_000;

/** The server said no. */
export class Refused extends Error {
  /** @param {{ error: string } & Record<string, any>} reply */
  constructor(reply) {
    super(reply.error);
    this.reply = reply;
  }
}

/** The reply's JSON, or null if it is empty. An upload may take any time. @param {string} path @param {object | Blob} [body] */
export async function call(path, body) {
  const upload = body instanceof Blob;
  const json = body !== undefined && !upload;
  // AbortSignal.timeout would need Safari 16.
  const patience = new AbortController();
  const timer = upload ? 0 : setTimeout(() => patience.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(`/api/${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: json ? { "content-type": "application/json" } : {},
      body: json ? JSON.stringify(body) : /** @type {Blob | undefined} */ (body),
      signal: patience.signal,
    });
    if (response.status === 204) return null;
    if (response.ok) return await response.json();
    throw new Refused(
      await response.json().catch(() => ({ error: "Something went wrong in the server. Your game is safe." })),
    );
  } finally {
    clearTimeout(timer);
  }
}

/** @param {unknown} error */
export const explain = (error) =>
  error instanceof Refused ? error.message : "The server cannot be reached. Is 'opfor serve' still running?";

/** Do something that calls the server, unless another such thing is under way. @param {() => Promise<void>} act */
export async function once(act) {
  if (document.body.hasAttribute("aria-busy")) return;
  document.body.setAttribute("aria-busy", "true");
  await act().catch((error) => toast(explain(error)));
  document.body.removeAttribute("aria-busy");
}

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage can be full or switched off, and nothing here is needed to play.
  }
}
