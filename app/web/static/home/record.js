/** The screen with the player's record, by mission and by the opponent's strength. */

import { address } from "../lib/addresses.js";
import { call } from "../lib/api.js";
import { backLink } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { section, softText, table, topBar } from "../lib/widgets.js";

export async function recordScreen() {
  /** @type {PlayersRecord} */ const { missions, totals, left_out: leftOut } = await call("record");
  document.title = "Your record · OpFor";
  const counts = (/** @type {string} */ heading, /** @type {RecordLine[]} */ lines) =>
    table(
      [heading, "Won", "Drawn", "Lost", "Open"],
      lines.map(({ mission, opponent, won, drawn, lost, unfinished }) => {
        return [mission ? `${mission} (${opponent})` : opponent, won, drawn, lost, unfinished];
      }),
    );
  const games = [...new Set(missions.map(({ game }) => game))];
  const kinds = "games of two people or of a program, those begun from a position or a replay, and damaged files";
  return h(
    "main",
    { class: "page" },
    topBar(backLink(address("saved"), "Back to the saved games"), "Your record", null),
    totals.length > 0 ? section("All missions", counts("Opponent", totals)) : softText("You have no record yet."),
    ...games.map((title) =>
      section(
        title || "Other games",
        counts(
          "Mission",
          missions.filter(({ game }) => game === title),
        ),
      ),
    ),
    leftOut > 0 && softText(`Left out: ${counted(leftOut, "save")}. Those are ${kinds}.`),
  );
}
