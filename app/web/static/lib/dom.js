/** Building the page. Every string becomes a text node or an attribute, and never markup. */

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

/** Make a field that is being typed in report its value. On an iPhone, a tap on a button does not do that. */
export function finishTyping() {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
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
