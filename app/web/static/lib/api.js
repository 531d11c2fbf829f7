/** Calls to the server. */

import { toast } from "./sheets.js";

const TIMEOUT_MS = 30_000;

/** The server refused a request. `clash` is true if it would go ahead on being told to replace the owner's files. */
export class Refused extends Error {
  /** @param {{ error: string, clash?: boolean, field?: string }} reply A form's `field` may be at fault. */
  constructor(reply) {
    super(reply.error);
    this.clash = reply.clash;
    this.field = reply.field;
  }
}

/** The reply's JSON, or null if it is empty. An upload may take any time. @param {string} path @param {object | Blob} [body] */
export async function call(path, body) {
  const upload = body instanceof Blob;
  const json = body !== undefined && !upload;
  // AbortSignal.timeout would need Safari 16.
  const timeout = new AbortController();
  const timer = upload ? 0 : setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(`/api/${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: json ? { "content-type": "application/json" } : {},
      body: json ? JSON.stringify(body) : /** @type {Blob | undefined} */ (body),
      signal: timeout.signal,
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
  error instanceof Refused ? error.message : "OpFor cannot be reached. Is it still running on your computer?";

export const showError = (/** @type {unknown} */ error) => toast(explain(error));

/** @param {boolean} busy */
export const setBusy = (busy) =>
  busy ? document.body.setAttribute("aria-busy", "true") : document.body.removeAttribute("aria-busy");

/** Do something that calls the server, unless another such thing is under way. @param {() => Promise<void>} act */
export async function once(act) {
  if (document.body.hasAttribute("aria-busy")) return;
  setBusy(true);
  await act().catch(showError);
  setBusy(false);
}
