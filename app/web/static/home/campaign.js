/** A campaign: what has been played and won, and what may come next. */

import { address, pathOf } from "../lib/addresses.js";
import { call, once } from "../lib/api.js";
import { button, homeLink, icon, iconButton } from "../lib/buttons.js";
import { h, replace } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { closeSheet, sheet } from "../lib/sheets.js";
import { capital, counted } from "../lib/text.js";
import {
  callout,
  choiceList,
  continueList,
  folding,
  outcomeRow,
  row,
  section,
  softText,
  tile,
  tileList,
  topBar,
} from "../lib/widgets.js";
import { savedSheet } from "./saved-rows.js";

/** @param {string} name */
export async function campaignScreen(name) {
  const page = h("main", { class: "page campaign" });
  let version = "";
  const post = (/** @type {string} */ path, /** @type {object} */ body) =>
    once(async () => {
      try {
        draw(await call(pathOf("campaigns", name, path), { ...body, version }));
      } catch (error) {
        const now = await call(pathOf("campaigns", name));
        if (now.version !== version) draw(now);
        throw error;
      }
    });

  const changed = async (/** @type {Saved} */ now) =>
    now.deleted ? location.replace(address("deleted")) : draw(await call(pathOf("campaigns", name)));

  /** @param {Campaign} campaign */
  function draw(campaign) {
    const { label, title, played, taken_back, rewards, next, complete } = campaign;
    version = campaign.version;
    closeSheet();
    document.title = `${label} · OpFor`;
    const tiles = (/** @type {boolean} */ aside) =>
      next
        .filter((choice) => choice.side_mission === aside)
        .map(({ id, title, goal }) => tile(address("mission", id, name), title, goal));
    const going = played.find(({ won }) => won === null);
    const putBack = going ? undefined : taken_back[taken_back.length - 1];
    const earned = Object.entries(rewards).map(([reward, count]) => h("li", {}, `${count} × ${reward}`));
    const finished = played.filter(({ won }) => won !== null).map((attempt) => playedTile(campaign, attempt));
    const usual = `${title} campaign`;
    const options = () => savedSheet({ kind: "campaigns", id: name, name: label, title: usual }, changed);
    const record = () =>
      sheet(
        "Which mission?",
        going && callout(`That gives up ${going.title}, which is under way.`),
        choiceList(...next.map((choice) => button(choice.title, () => resultSheet(campaign, choice, post)))),
      );
    replace(
      page,
      topBar(homeLink(), label, !label.startsWith(usual) && usual, iconButton("more", "Name or delete", options)),
      complete && callout("The campaign is complete."),
      going?.note && callout(going.note),
      going?.log &&
        section("Under way", continueList(tile(`#/play/${going.log}`, going.title, `Go on with it · ${going.mode}`))),
      !complete &&
        section(
          going ? "Or give it up for" : tiles(false).length > 1 ? "Next: choose a branch" : "Next",
          tileList(...tiles(false)),
          tiles(true).length > 0 && folding("Or a side mission first", false, tileList(...tiles(true))),
        ),
      earned.length > 0 && section("Rewards so far", h("ul", {}, ...earned)),
      finished.length > 0 && section("Played", h("ol", { class: "tiles" }, ...finished)),
      row(
        !complete && button("Record a mission played without OpFor…", record),
        played.length > 0 && button([icon("undo"), "Take back the last"], () => post("undo", {})),
        putBack && button(`Put back ${putBack.title}`, () => post("redo", {})),
      ),
    );
  }

  draw(await call(pathOf("campaigns", name)));
  return page;
}

/** @param {Campaign} campaign @param {Attempt} attempt */
function playedTile({ name, turn }, { title, won, turns, log, mode, rewards, consequences, note }) {
  const result = `${won ? "Won" : "Lost"}${turns ? ` in ${counted(turns, turn)}` : ""}${mode && ` · ${mode}`}`;
  const more = [
    rewards.length > 0 && h("p", {}, `Rewards: ${rewards.join(", ")}.`),
    ...consequences.map((line) => h("p", {}, line)),
    note && softText(note),
  ];
  return tile(log && address("replay", log, "in", name), title, result, { replay: true, more });
}

/** @param {Campaign} campaign @param {NextMission} mission @param {(path: string, body: object) => void} post */
function resultSheet({ turn }, { id, title, keeps_turns, values }, post) {
  /** @type {Record<string, string>} */ const given = Object.fromEntries(values.map(({ name }) => [name, "0"]));
  /** @type {number | null} */ let turns = null;
  const fields = values.map((value) =>
    field({ ...value, value: value.kind === "switch" ? false : 0 }, (text) =>
      Object.assign(given, { [value.name]: text }),
    ),
  );
  const length = field({ label: `${capital(turn)}s taken`, kind: "number", value: "", low: 1 }, (text) => {
    turns = Number(text) || null;
  });
  const result = (/** @type {boolean} */ won) => () => post("results", { mission: id, won, turns, values: given });
  const outcomes = outcomeRow(button("Won", result(true)), button("Lost", result(false)));
  sheet(title, keeps_turns && length, ...fields, outcomes);
}
