/** Icons, buttons, and links that look like buttons. */

import { address } from "./addresses.js";
import { finishTyping, h, svg } from "./dom.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-3",
  rotate: "M19 4v5h-5M19 9a7.5 7.5 0 1 0 .4 5",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  fix: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  more: "M12 5.5a.5.5 0 100 1 .5.5 0 000-1M12 11.5a.5.5 0 100 1 .5.5 0 000-1M12 17.5a.5.5 0 100 1 .5.5 0 000-1",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  down: "M6 9l6 6 6-6",
  up: "M12 19V5M6 11l6-6 6 6",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** @param {Child | Child[]} content @param {() => void} press @param {Attributes} attributes */
export function button(content, press, attributes = {}) {
  const click = () => {
    finishTyping();
    press();
  };
  return h("button", { type: "button", click, ...attributes }, ...[content].flat());
}

/** @param {keyof typeof ICONS} name @param {string} label @param {() => void} press @param {Attributes} attributes */
export const iconButton = (name, label, press, attributes = {}) =>
  button(icon(name), press, { class: "round", "aria-label": label, title: label, ...attributes });

/** @param {string} href @param {string} label */
export const backLink = (href, label) => h("a", { class: "button round", href, "aria-label": label }, icon("back"));

/** The link back to a campaign if there is one, and otherwise to the home screen. */
export const homeLink = (campaign = "") =>
  campaign ? backLink(address("campaign", campaign), "Back to the campaign") : backLink("#/", "Home");

/** @param {string} href @param {string} text */
export const linkButton = (href, text) => h("a", { class: "button", href }, text);

/** A hidden input that asks for a file when it is clicked. @param {(file: File) => void} use */
export function filePicker(use, accept = "") {
  const change = () => {
    if (input.files?.[0]) use(input.files[0]);
    input.value = "";
  };
  const input = h("input", { type: "file", accept, hidden: true, change });
  return input;
}
