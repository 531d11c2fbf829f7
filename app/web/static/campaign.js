/** A campaign: what has been played and won, and what may come next. */

import { call, once } from "./api.js";
import {
  address,
  backLink,
  button,
  callout,
  capital,
  closeSheet,
  h,
  icon,
  pathOf,
  replace,
  sheet,
  tile,
} from "./dom.js";
import { field } from "./fields.js";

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

  /** @param {Campaign} campaign */
  function draw(campaign) {
    const { title, played, taken_back, rewards, next, complete } = campaign;
    version = campaign.version;
    closeSheet();
    document.title = `${title} campaign · OpFor`;
    const tiles = (/** @type {boolean} */ aside) =>
      next
        .filter((choice) => choice.side_mission === aside)
        .map(({ id, title, goal }) => tile(address("mission", id, name), title, goal));
    const going = played.find(({ won }) => won === null);
    const putBack = going ? undefined : taken_back[taken_back.length - 1];
    const earned = Object.entries(rewards).map(([reward, count]) => h("li", {}, `${count} × ${reward}`));
    const record = () =>
      sheet(
        "Which mission?",
        going && callout(`That gives up ${going.title}, which is under way.`),
        h(
          "div",
          { class: "choices" },
          ...next.map((choice) => button(choice.title, () => resultSheet(campaign, choice, post))),
        ),
      );
    replace(
      page,
      h("header", { class: "bar" }, backLink("#/", "Home"), h("h1", {}, `${title} campaign`, h("small", {}, name))),
      complete && callout("The campaign is complete."),
      going?.note && callout(going.note),
      going?.log &&
        section(
          "Under way",
          h("ul", { class: "tiles continue" }, tile(`#/play/${going.log}`, going.title, "Go on with it")),
        ),
      !complete &&
        section(
          going ? "Or give it up for" : tiles(false).length > 1 ? "Next: choose a branch" : "Next",
          h("ul", { class: "tiles" }, ...tiles(false)),
          tiles(true).length > 0 &&
            h("details", {}, h("summary", {}, "Or a side mission first"), h("ul", { class: "tiles" }, ...tiles(true))),
        ),
      earned.length > 0 && section("Rewards so far", h("ul", {}, ...earned)),
      played.some(({ won }) => won !== null) &&
        section(
          "Played",
          h(
            "ol",
            { class: "tiles" },
            ...played.flatMap((entry) => (entry === going ? [] : [playedTile(campaign, entry)])),
          ),
        ),
      h(
        "div",
        { class: "row" },
        !complete && button("Record a mission played without OpFor…", record),
        played.length > 0 && button([icon("undo"), "Take back the last"], () => post("undo", {})),
        putBack && button(`Put back ${putBack.title}`, () => post("redo", {})),
      ),
    );
  }

  draw(await call(pathOf("campaigns", name)));
  return page;
}

/** @param {string} title @param {(Node | false)[]} children */
const section = (title, ...children) => h("section", {}, h("h2", {}, title), ...children);

/** @param {Campaign} campaign @param {Campaign["played"][number]} played */
function playedTile({ name, turn }, { title, won, turns, log, rewards, consequences, note }) {
  const length = turns ? ` in ${turns} ${turn}${turns > 1 ? "s" : ""}` : "";
  const text = h(
    "div",
    {},
    h("b", {}, title),
    h("small", {}, `${won ? "Won" : "Lost"}${length}`),
    rewards.length > 0 && h("p", {}, `Rewards: ${rewards.join(", ")}.`),
    ...consequences.map((line) => h("p", {}, line)),
    note && h("p", { class: "soft" }, note),
  );
  return h(
    "li",
    {},
    log
      ? h("a", { class: "tile", href: address("replay", log, "in", name) }, text, icon("play"))
      : h("div", { class: "tile" }, text),
  );
}

/** @param {Campaign} campaign @param {NextMission} mission @param {(path: string, body: object) => void} post */
function resultSheet({ turn }, { id, title, keeps_turns, values }, post) {
  /** @type {Record<string, string>} */ const given = Object.fromEntries(values.map(({ name }) => [name, "0"]));
  /** @type {number | null} */ let turns = null;
  const fields = values.map((value) =>
    field({ low: 0, ...value, value: value.kind === "switch" ? false : 0, choices: [] }, (text) =>
      Object.assign(given, { [value.name]: text }),
    ),
  );
  const length = field(
    { name: "turns", label: `${capital(turn)}s taken`, kind: "number", value: "", choices: [], low: 1 },
    (text) => {
      turns = Number(text) || null;
    },
  );
  const result = (/** @type {boolean} */ won) => () => post("results", { mission: id, won, turns, values: given });
  sheet(
    title,
    keeps_turns && length,
    ...fields,
    h("div", { class: "outcomes" }, button("Won", result(true)), button("Lost", result(false))),
  );
}
