/** A figure's token, in pixels. The player's are round, neutrals are square, and each type of enemy has its own outline. */

import { svg } from "../lib/dom.js";

/** An outline through some corners, which are each `radii` out in turn. @param {number} corners @param {number[]} radii */
function polygon(corners, radii, start = 0) {
  const points = Array.from({ length: corners }, (_, index) => {
    const [angle, r] = [(2 * Math.PI * (index + start)) / corners, radii[index % radii.length]];
    return `${(r * Math.sin(angle)).toFixed(2)} ${(-r * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${points.join("L")}Z`;
}

const ROUND = "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0";
const SQUARE = "M-.85-.85H.85V.85H-.85Z";
const ENEMIES = [
  polygon(8, [1.05], 0.5),
  polygon(4, [1.2]),
  "M-.95-.85H.95V.15L0 1.1L-.95.15Z",
  polygon(16, [1.15, 0.78]),
  "M-.55-.9H.55L1.1.9H-1.1Z",
  "M-.55-1.05H.55V-.55H1.05V.55H.55V1.05H-.55V.55H-1.05V-.55H-.55Z",
  "M0-1.15L1-.2V.9H-1V-.2Z",
  "M-1.05-.95L0-.6L1.05-.95L.75 0L1.05.95L0 .6L-1.05.95L-.75 0Z",
  polygon(10, [1.2, 0.72]),
];
/** There is one colour fewer than outlines, so that the pairs do not repeat together. */
const COLOURS = ["#c22f25", "#7b2fb5", "#a34700", "#b0186b", "#5d4037", "#00695c", "#636300", "#30343b"];

/** The least radius of a token that has room for two letters, and for a badge. */
const [LETTERED, BADGED] = [7.5, 10];

/** @param {Figure} figure @param {number} r Its radius. @param {number} [angle] Its facing. */
export function token(figure, r, angle = undefined, waiting = 1) {
  const { mine, neutral, template, shape, glyph, wounds, pip } = figure;
  const isEnemy = !(mine || neutral || template);
  const outline = isEnemy ? ENEMIES[shape % ENEMIES.length] : neutral && !template ? SQUARE : ROUND;
  const letters = r < LETTERED ? (glyph.match(/\d$/)?.[0] ?? glyph[0]) : glyph;
  const name = svg("text", { class: "glyph" }, letters.length > 1 ? letters : letters.toUpperCase());
  name.style.fontSize = `${Math.max(11, Math.min(template ? 12 : 26, r * [1.25, 0.95, 0.75][Math.min(3, letters.length) - 1]))}px`;
  // Its letters may reach past a narrow outline.
  if (!template)
    Object.assign(name.style, {
      stroke: isEnemy ? COLOURS[shape % COLOURS.length] : "none",
      strokeWidth: 3,
      strokeLinejoin: "round",
    });
  const badge = (/** @type {string} */ style, /** @type {number} */ side, /** @type {string | number} */ text) =>
    r >= BADGED &&
    svg(
      "g",
      { class: style, transform: `translate(${side * 0.85 * r} ${0.85 * r})` },
      svg("circle", { r: 7 }),
      svg("text", {}, String(text)),
    );
  const nose = `rotate(${angle}) scale(${r})`;
  return [
    svg("title", {}, [figure.who, ...Object.values(figure.tokens)].join(", ")),
    svg("circle", { class: "halo", r: r + 5 }),
    angle !== undefined && svg("path", { class: "nose", d: "M-.55-.75L0-1.5L.55-.75Z", transform: nose }),
    svg(
      "g",
      { class: "upright" },
      svg("path", {
        class: "body",
        d: outline,
        transform: "prone" in figure.tokens ? `scale(${1.15 * r} ${0.65 * r})` : `scale(${r})`,
        fill: isEnemy && COLOURS[shape % COLOURS.length],
      }),
      name,
      wounds > 0 && badge("wounds", 1, wounds),
      waiting > 1 ? badge("pip", -1, waiting) : pip && badge("pip", -1, pip),
    ),
  ];
}

/** The classes of the group that holds a token. @param {Figure} figure */
export function tokenStyle({ mine, neutral, template, at, tokens }) {
  const styles = { mine, neutral, template, waiting: !at, masked: tokens.marker, down: tokens.unconscious };
  return ["token", ...Object.entries(styles).flatMap(([style, applies]) => (applies ? [style] : []))].join(" ");
}

/** A token by itself, for a button or the legend. @param {Figure} figure */
export const tokenIcon = (figure) =>
  svg(
    "svg",
    { class: "token-icon", viewBox: "-19 -19 38 38", "aria-hidden": "true" },
    svg("g", { class: tokenStyle(figure) }, ...token(figure, 14).slice(1)),
  );
