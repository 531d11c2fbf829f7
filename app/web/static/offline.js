/** The start of an exported replay, whose game is in the page. */

import { replayViewer } from "./play/replay.js";

document.getElementById("app")?.append(replayViewer(JSON.parse(document.getElementById("game")?.textContent ?? "")));
