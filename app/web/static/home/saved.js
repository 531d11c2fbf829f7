/** The screens that list the saves and campaigns, and those that have been deleted. */

import { address } from "../lib/addresses.js";
import { call, once } from "../lib/api.js";
import { backLink, button, filePicker, homeLink } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { closeSheet, sheet, sheetButton } from "../lib/sheets.js";
import { counted } from "../lib/text.js";
import { section, softText, topBar } from "../lib/widgets.js";
import { savedList } from "./saved-rows.js";
import { createAndOpen } from "./start.js";

export async function savedScreen() {
  /** @type {SavedPage} */ const { saves, campaigns } = await call("saved");
  document.title = "Saved games · OpFor";
  const groups = Object.entries({
    Campaigns: campaigns,
    Unfinished: saves.filter(({ result, problem }) => !result && !problem),
    Finished: saves.filter(({ result }) => result),
    Damaged: saves.filter(({ problem }) => problem),
  }).filter(([, list]) => list.length > 0);
  const picker = filePicker((file) => createAndOpen("uploads/log", file, "replay"));
  return h(
    "main",
    { class: "page saves" },
    topBar(homeLink(), "Saved games", null, h("a", { class: "button quiet", href: address("deleted") }, "Deleted")),
    groups.length === 0 && softText("Nothing yet. Every game that you start is saved here as you play."),
    ...groups.map(([title, list]) => section(title, savedList(list))),
    saves.length > 0 && h("a", { class: "button wide", href: address("record") }, "Your record"),
    button("Open a log file…", () => picker.click(), { class: "wide" }),
    picker,
  );
}

/** @returns {Promise<HTMLElement>} */
export async function deletedScreen() {
  /** @type {Saved[]} */ const deleted = await call("deleted");
  document.title = "Deleted · OpFor";
  const redraw = async () => element.replaceWith(await deletedScreen());
  const askToErase = () =>
    once(async () => {
      const ids = /** @type {Saved[]} */ (await call("deleted")).map(({ id }) => id);
      if (ids.length === 0) return redraw();
      const erase = () =>
        once(async () => {
          await call("deleted/erase", { ids });
          closeSheet();
          await redraw();
        });
      // A double tap on the button that asked must not land on the one that erases.
      const confirm = button(`Erase ${counted(ids.length, "item")} for good`, erase, {
        class: "danger",
        disabled: true,
      });
      setTimeout(() => confirm.removeAttribute("disabled"), 600);
      sheet(
        "Erase all that is deleted?",
        softText("This cannot be undone."),
        confirm,
        sheetButton("Keep them", () => {}),
      );
    });
  const element = h(
    "main",
    { class: "page saves" },
    topBar(backLink(address("saved"), "Back to the saved games"), "Deleted", null),
    softText(deleted.length ? "These are kept until you erase them." : "Nothing is deleted."),
    savedList(deleted),
    deleted.length > 0 && button("Erase them for good…", askToErase, { class: "wide" }),
  );
  return element;
}
