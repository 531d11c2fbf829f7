/** The play screen's menu. */

import { createAndOpen } from "../home/start.js";
import { address } from "../lib/addresses.js";
import { call, showError } from "../lib/api.js";
import { button, linkButton } from "../lib/buttons.js";
import { chanceSwitches } from "../lib/chances.js";
import { canSpeak, speak } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { toggle } from "../lib/fields.js";
import { choiceSheet, closeSheet, sheet, sheetButton } from "../lib/sheets.js";
import { recall, remember } from "../lib/storage.js";
import { badge, choicePairs, softText } from "../lib/widgets.js";
import { downloadLinks, printLink } from "./downloads.js";
import { secretsButtons } from "./handover.js";
import { briefingSections } from "./passages.js";

/** @param {import("./connection.js").Connection} connection @param {import("./layout.js").Frame} frame @param {() => void} redraw */
export function openMenu(connection, frame, redraw) {
  const { stage, view } = frame;
  const { id } = connection;
  const { chances, ownBox } = connection.state.fix;
  const setReal = (/** @type {string[]} */ real) =>
    connection.send({ do: "correct", text: `set real ${real.join(" ") || "none"}` });
  const whoRolls = () =>
    sheet("Who rolls and draws", ...chanceSwitches(chances, () => connection.state.fix.real, setReal));
  const real = (/** @type {"dice" | "cards"} */ kind, /** @type {string} */ label) =>
    toggle(label, connection.state.fix.real.includes(kind), (on) =>
      setReal([
        ...connection.state.fix.real.filter((other) => other !== kind && !(other in chances[kind])),
        ...(on ? [kind] : []),
      ]),
    );
  const showBriefing = (/** @type {Briefing} */ briefing) =>
    sheet("Briefing", ...briefingSections(briefing, briefing[1][0].startsWith("Changed") ? 2 : 1));
  const showHint = (/** @type {Passage} */ move) => {
    const { scene } = connection.state;
    const words = h("p", { class: "rule" }, [move.who, move.text].filter(Boolean).join(": "));
    const note = softText(badge("stand-in"), " This is our own player's advice, and it has not been played.");
    frame.spotlight(scene, move, sheet("Hint", words, move.why && h("p", {}, move.why), note), redraw);
  };
  const sending = (/** @type {PlayerInput} */ input) => () => connection.send(input);
  const concede = () =>
    sheet(
      "Concede the game?",
      choicePairs(button("Play on", closeSheet), sheetButton("Concede", sending({ do: "correct", text: "concede" }))),
    );
  sheet(
    "Menu",
    choicePairs(
      stage.campaign ? linkButton(address("campaign", stage.campaign), "The campaign") : linkButton("#/", "Home"),
      linkButton(`#/replay/${id}/end`, "Past instructions"),
      view && connection.state.question && button("Hint", () => call(`games/${id}/hint`).then(showHint, showError)),
      button("Briefing", () => call(`games/${id}/briefing`).then(showBriefing, showError)),
      sheetButton("Redo", sending({ do: "redo" }), { disabled: !connection.state.canRedo }),
      view ? sheetButton("Turn the board", () => view.camera.snapRotation(1)) : printLink(`games/${id}/cards`),
      button("Share or back up…", () => choiceSheet("Share or back up", ...downloadLinks(id))),
      button("Concede…", concede, { disabled: !connection.state.question }),
      button("Who rolls and draws…", whoRolls),
      ownBox && sheetButton("Use OpFor's stand-ins", sending({ do: "correct", text: "all" })),
      sheetButton("Restart the mission", () => createAndOpen(`games/${id}/restart`, {}, "play")),
      ...secretsButtons(id, connection.state.keepers),
    ),
    real("dice", "I roll real dice"),
    real("cards", "I draw real cards and markers"),
    stage.boards.some((board) => board.photo) &&
      toggle("Show my photo under the board", recall("backdrop", true), (on) => {
        remember("backdrop", on);
        location.reload();
      }),
    canSpeak &&
      toggle("Speak the orders", recall("speak", false), (on) => {
        remember("speak", on);
        speak("Orders will be spoken.");
      }),
  );
}
