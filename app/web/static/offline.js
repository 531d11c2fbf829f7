/** The start of an exported replay, whose game is in the page. */

import { replayViewer } from "./play/replay.js";

/** @type {Replay & { review: Review | null }} */
const { review, ...replay } = JSON.parse(document.getElementById("game")?.textContent ?? "");
document.getElementById("app")?.append(replayViewer(replay, review ? { review: async () => review } : {}));
window.addEventListener("hashchange", () => location.reload());
