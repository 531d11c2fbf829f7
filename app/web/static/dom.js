/** Building the page. Every string becomes a text node or an attribute, and never markup. */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} T
 * @param {T} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  return replace(element, ...children);
}

/**
 * @template {Element} T
 * @param {T} element @param {Child[]} children
 */
export function replace(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const ICONS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-3",
  rotate: "M19 4v5h-5M19 9a7.5 7.5 0 1 0 .4 5",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  fix: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  up: "M12 19V5M6 11l6-6 6 6",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** Make a field that is being typed in report its value. On an iPhone, a tap on a button does not do that. */
export function finishTyping() {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
}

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

/** Part of an address, from names in any script. A mission's id is two names, and empty ones are left out. @param {string[]} names */
export const pathOf = (...names) =>
  names
    .flatMap((name) => name.split("/"))
    .filter(Boolean)
    .map(encodeURIComponent)
    .join("/");

/** The address of a screen. @param {string[]} names */
export const address = (...names) => `#/${pathOf(...names)}`;

/** @param {string} href @param {string} label */
export const backLink = (href, label) => h("a", { class: "button round", href, "aria-label": label }, icon("back"));

/** A list's item that leads somewhere. @param {string} href @param {string} title @param {string} note */
export const tile = (href, title, note) =>
  h("li", {}, h("a", { class: "tile", href }, h("div", {}, h("b", {}, title), h("small", {}, note)), icon("forward")));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const callout = (text) => h("p", { class: "callout" }, text);

/** @param {string | null | undefined} source */
export const badge = (source) => (source ? h("span", { class: "badge", "data-source": source }, source) : null);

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

export function closeSheet() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** A listener for a sheet's button, which closes the sheet first. @param {() => void} press */
export const closing = (press) => () => {
  closeSheet();
  press();
};

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const note = h("p", { class: "toast", role: "alert" }, capital(text));
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), 2500 + 50 * text.length);
}

/** Redraw, and give the keyboard's focus back to the control with the same name. @param {() => void} redraw */
export function keepingFocus(redraw) {
  const nameOf = (/** @type {Element | null} */ element) => element?.getAttribute("data-key") ?? element?.textContent;
  const before = document.activeElement;
  redraw();
  if (before instanceof HTMLButtonElement && !before.isConnected) {
    const buttons = [...document.querySelectorAll("button")];
    const same = buttons.find((other) => nameOf(other) === nameOf(before));
    (same ?? buttons.find((other) => other.dataset.key === "next"))?.focus({ preventScroll: true });
  }
}
