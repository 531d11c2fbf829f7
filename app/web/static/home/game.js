/** One game's screen: its campaigns and its missions. */

import { address } from "../lib/addresses.js";
import { call, Refused } from "../lib/api.js";
import { button, homeLink } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { callout, section, tile, tileList, topBar } from "../lib/widgets.js";
import { savedList } from "./saved-rows.js";
import { createAndOpen } from "./start.js";

const SKIRMISH = "For one that is not listed. Say what the enemy has and what it wants.";

/** @param {string} id */
export async function gameScreen(id) {
  /** @type {HomePage} */ const { games, campaigns, problems } = await call("home");
  const game = games.find((one) => one.id === id);
  if (!game) throw new Refused({ error: "That game is not installed here." });
  document.title = `${game.title} · OpFor`;
  const going = campaigns.filter((one) => one.game === game.title && !one.result);
  const start = () => createAndOpen("campaigns", { game: id }, "campaign");
  const startLabel = `Start ${going.length ? "another" : "the"} ${game.campaign} campaign`;
  return h(
    "main",
    { class: "page missions" },
    topBar(homeLink(), game.title, null),
    game.campaign && section("Campaign", savedList(going), button(startLabel, start, { class: "wide" })),
    section(
      game.campaign ? "Single missions" : "Missions",
      tileList(
        game.skirmish && tile(address("skirmish", id), "Any mission (skirmish)", SKIRMISH),
        ...game.missions.map(({ id, title, note }) => tile(address("mission", id), title, note)),
      ),
    ),
    ...problems.map((problem) => callout(`This mission of yours is left out. ${problem}`)),
  );
}
