/** Quick play's own question: a card to carry out or a phase to play, with reports until it is finished. */

import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { sheet, sheetButton } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { choiceList, choicePairs, row } from "../lib/widgets.js";
import { cardInWords, cardView } from "./cards.js";
import { cardReasons } from "./passages.js";
import { answerList, choiceButtons, heading } from "./questions.js";
import { SIDES } from "./status.js";

/** @typedef {(name: string) => void} Answer */

/** Up to this many kinds of enemy have a button each for a kill. Under a card there is less room. */
const KILLS = { alone: 6, underACard: 4 };
const REPORTS_UNDER_A_CARD = 3;
/** The most letters of a name that fit on half a sheet's width. */
const HALF = 26;
/** @type {[OfferedReport["side"], string][]} */
const SUBJECTS = [...SIDES, [null, "Other"]];

/** @param {OpenGame} game @param {Question} question @returns {Interaction} */
export function askForReports(game, { prompt, card, reports = [], numbers = {}, options, default: usual }) {
  const answer = (/** @type {string} */ text) => game.send({ do: "answer", text });
  const pad = Object.entries(numbers).map(([number, { name }]) => button(number, () => answer(name)));
  const isANumber = Object.values(numbers).some(({ name }) => name === usual?.name);
  const asked = heading(prompt);
  // Other ways to finish answer the prompt, so it stands with them, below the reports.
  const finishes = [
    pad.length > 0 && h("div", { class: "finishes numbers" }, ...pad),
    options.length > 0 && h("div", { class: "finishes row" }, ...choiceButtons(options, answer)),
  ].filter(Boolean);
  return {
    prompt: [card && cardView(card, () => cardReasons(card)), !(card && finishes.length) && asked],
    answers: [
      ...(card ? underACard : reportControls)(reports, answer),
      card && finishes.length > 0 && asked,
      ...finishes,
    ],
    next: usual
      ? { label: isANumber ? `It is ${usual.label}` : capital(usual.label), press: () => answer(usual.name) }
      : undefined,
    speech: [card && cardInWords(card), prompt].filter(Boolean).join(" "),
  };
}

/** The usual kills, and then a button for each group of the rest. @param {ReportGroup[]} groups @param {Answer} answer */
function reportControls(groups, answer, mostKills = KILLS.alone) {
  const kills = usualKills(groups, mostKills);
  const rest = groups.map((group) => ({ ...group, reports: group.reports.filter((one) => !kills.includes(one)) }));
  const buttons = rest.filter((group) => group.reports.length).map((group) => groupButton(group, answer));
  return /** @type {const} */ ([kills.length > 0 && killRow(kills, answer), answerList(...buttons)]);
}

/**
 * The first few reports, and a button for all of them. If the card needs the room, the panel leaves the rest out.
 * @param {ReportGroup[]} groups @param {Answer} answer
 */
function underACard(groups, answer) {
  if (!groups.length) return [];
  const [kills, { children }] = reportControls(groups, answer, KILLS.underACard);
  const areAll = children.length <= REPORTS_UNDER_A_CARD + 1;
  const open = () => sheet("Report", ...reportControls(groups, answer));
  const all = button("Report something…", open, { class: areAll ? "all spare" : "all" });
  const first = [...children].slice(0, areAll ? undefined : REPORTS_UNDER_A_CARD);
  return [h("div", { class: "under-a-card" }, kills, row(...first, all))];
}

/** The kills that take one tap. If there are too many kinds, they are those with several figures. @param {ReportGroup[]} groups @param {number} most */
function usualKills(groups, most) {
  const all = groups.flatMap(({ isKill, reports }) => (isKill ? reports : [])).filter(({ side }) => side === "enemy");
  return all.length <= most ? all : all.filter(({ count }) => count > 1).slice(0, most - 1);
}

/** A report's button that shows only its figure, and how many like it are left. @param {OfferedReport} report @param {Answer} answer */
function figureButton({ name, label, subject, count }, answer) {
  const left = count > 1 && `${count} left`;
  const spoken = left ? `${subject} ${left}. ${label}` : label;
  return sheetButton([capital(subject), " ", left && h("small", {}, left)], () => answer(name), {
    "aria-label": spoken,
  });
}

/** @param {OfferedReport[]} kills @param {Answer} answer */
const killRow = (kills, answer) =>
  h(
    "div",
    { class: "kills row", role: "group", "aria-label": "Report a kill" },
    h("h3", {}, "Killed"),
    ...kills.map((kill) => figureButton(kill, answer)),
  );

/** A lone report's own button, or one that opens the list of them. @param {ReportGroup} group @param {Answer} answer */
function groupButton({ label, labels, reports }, answer) {
  const [first, ...more] = reports;
  if (!more.length) return sheetButton(first.label, () => answer(first.name));
  const sides = SUBJECTS.filter(([side]) => reports.some((report) => report.side === side));
  const title = capital((sides.length === 1 && labels[first.side ?? ""]) || label);
  const list = (/** @type {OfferedReport[]} */ some) => {
    const isShort = some.every(({ side, subject }) => side && subject.length <= HALF);
    const one = (/** @type {OfferedReport} */ report) =>
      isShort ? figureButton(report, answer) : sheetButton(report.label, () => answer(report.name));
    return (isShort ? choicePairs : choiceList)(...some.map(one));
  };
  const parts = () =>
    sides.flatMap(([side, name]) => [
      sides.length > 1 && h("h3", {}, name),
      list(reports.filter((report) => report.side === side)),
    ]);
  return button(title, () => sheet(title, ...parts()));
}
