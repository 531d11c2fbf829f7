/** What shows over a screen: sheets and toasts. */

import { button, iconButton } from "./buttons.js";
import { h } from "./dom.js";
import { capital } from "./text.js";
import { choiceList } from "./widgets.js";

/** A dialog that rises from the bottom. @param {string} title @param {Child[]} children */
export function sheet(title, ...children) {
  closeSheet();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, close: () => dialog.remove(), click: (event) => event.target === dialog && closeSheet() },
    h("header", {}, h("h2", {}, title), iconButton("close", "Close", closeSheet)),
    h("div", { class: "sheet", tabindex: 0 }, ...children),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} title @param {Child[]} buttons */
export const choiceSheet = (title, ...buttons) => sheet(title, choiceList(...buttons));

export function closeSheet() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** A button that closes any sheet before it acts. @param {Child | Child[]} text @param {() => void} press @param {Attributes} attributes */
export function sheetButton(text, press, attributes = {}) {
  const act = () => {
    closeSheet();
    press();
  };
  return button(text, act, attributes);
}

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const note = h("p", { class: "toast", role: "alert" }, capital(text));
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), 2500 + 50 * text.length);
}
