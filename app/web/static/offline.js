/** The start of an exported replay, whose game is in the page. */

import { viewer } from "./replay.js";

document.getElementById("app")?.append(viewer(JSON.parse(document.getElementById("game")?.textContent ?? "")));
