/** The screens around a game: home, a mission's page, and the replay of a save. */

import { call, explain, once, recall, remember } from "./api.js";
import { BoardView } from "./board.js";
import {
  address,
  backLink,
  badge,
  button,
  callout,
  capital,
  h,
  icon,
  iconButton,
  pathOf,
  replace,
  sheet,
  tile,
  toast,
} from "./dom.js";
import { downloads } from "./downloads.js";
import { field, segments } from "./fields.js";
import { viewer } from "./replay.js";
import { briefed } from "./story.js";

const MOST_SHOWN = 3;

/**
 * What the player has chosen on each mission's page, so that it is still chosen after a visit to the editor or forms.
 * @type {Map<string, { policy: string, side?: string, settings: Record<string, string> }>}
 */
const choices = new Map();

/** Post something that makes a game, and go to it. @param {string} path @param {object} body @param {string} screen */
const begin = (path, body, screen) =>
  once(async () => {
    const { id, warning } = await call(path, body);
    location.assign(address(screen, id));
    choices.clear();
    if (warning) toast(warning);
  });

/** @param {Home["saves"][number]} save */
function saveCard({ id, title, played, problem, progress, result }) {
  const when = new Date(played * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const text = h(
    "div",
    {},
    h("b", {}, title),
    h("small", {}, problem ?? `${result ? `${result.text} ` : ""}${progress} · ${when}`),
  );
  const href = `#/${result ? "replay" : "play"}/${id}`;
  return h(
    "li",
    {},
    problem
      ? h("div", { class: "tile" }, text)
      : h("a", { class: "tile", href }, text, icon(result ? "play" : "forward")),
  );
}

/** @param {Home["saves"]} saves */
function saveList(saves) {
  const list = (/** @type {Home["saves"]} */ some) => h("ul", { class: "tiles" }, ...some.map(saveCard));
  const older = saves.slice(MOST_SHOWN);
  return [
    list(saves.slice(0, MOST_SHOWN)),
    older.length > 0 && h("details", {}, h("summary", {}, `${older.length} older`), list(older)),
  ];
}

export async function homeScreen() {
  /** @type {Home} */ const { missions, saves, campaigns, stories, problems } = await call("home");
  document.title = "OpFor";
  const going = saves.filter((save) => !save.result && !save.problem);
  const games = [...new Set(missions.map((mission) => mission.game))].map((game, index) => {
    const tiles = missions
      .filter((mission) => mission.game === game)
      .map(({ id, title, label, goal, as }) =>
        tile(address("mission", id), label ? `${label}: ${title}` : title, `As ${as}. ${goal}`),
      );
    const [id, story] = stories[game] ?? [];
    const toggle = (/** @type {Event & { target: HTMLDetailsElement }} */ event) =>
      remember(`open:${game}`, event.target.open);
    return h(
      "details",
      { class: "game", open: recall(`open:${game}`, index === 0), toggle },
      h("summary", {}, `New game: ${game}`),
      h(
        "ul",
        { class: "tiles" },
        story &&
          h(
            "li",
            {},
            button(`Start the ${story} campaign`, () => begin("campaigns", { game: id }, "campaign"), {
              class: "wide",
            }),
          ),
        ...tiles,
      ),
    );
  });
  const told = campaigns.map(({ id, title, note }) => tile(address("campaign", id), title, note));
  const file = h("input", {
    type: "file",
    hidden: true,
    change: () => file.files?.[0] && begin("uploads/log", file.files[0], "replay"),
  });
  return h(
    "main",
    { class: "page" },
    h(
      "header",
      { class: "brand" },
      h("img", { src: "/static/icon.svg", alt: "" }),
      h("h1", {}, "OpFor", h("small", {}, "It plays the enemy, and tells you why.")),
    ),
    going.length > 0 && h("section", { class: "continue" }, h("h2", {}, "Continue"), ...saveList(going)),
    told.length > 0 && h("section", {}, h("h2", {}, "Campaigns"), h("ul", { class: "tiles" }, ...told)),
    ...games,
    ...problems.map((problem) => callout(`This mission of yours is left out. ${problem}`)),
    h(
      "section",
      {},
      h("h2", {}, "Replays"),
      ...saveList(saves.filter((save) => !going.includes(save))),
      button("Open a log file…", () => file.click(), { class: "wide" }),
      file,
    ),
  );
}

/** @param {string[]} policies @param {{ policy: string }} chosen */
const opponentField = (policies, chosen) =>
  field({ name: "policy", label: "Opponent", kind: "choice", value: chosen.policy, choices: policies }, (policy) =>
    Object.assign(chosen, { policy }),
  );

/** @param {string} campaign */
const wayOut = (campaign) =>
  campaign ? backLink(address("campaign", campaign), "Back to the campaign") : backLink("#/", "Home");

/** Where a mission stands in the campaigns, so that it is not started in or out of one by mistake. @param {MissionPage} page @param {string} mission */
function campaignNotes({ campaign, nextIn }, mission) {
  const going = campaign?.going;
  const tiles = [
    going?.log && tile(address("play", going.log), `${going.title} is under way`, "Go on with it"),
    ...nextIn.map((name) => tile(address("mission", mission, name), "Play it in your campaign", name)),
  ];
  return h("ul", { class: "tiles continue" }, ...tiles);
}

/** @param {string} mission @param {string} campaign The one that it is played in, if any. @returns {Promise<HTMLElement>} */
export async function missionScreen(mission, campaign = "") {
  const here = address("mission", mission, campaign);
  const chosen = choices.get(here) ?? { policy: "standard", settings: {} };
  choices.set(here, chosen);
  /** @returns {Promise<MissionPage>} */
  const load = () => {
    const rulings = Object.entries(chosen.settings).map(([name, value]) => ["ruling", `${name}=${value}`]);
    const query = [["campaign", campaign], ...(chosen.side ? [["side", chosen.side]] : []), ...rulings];
    return call(`${pathOf("missions", mission)}?${new URLSearchParams(query)}`);
  };
  const page = await load();
  const { stage, scene, maps, briefing, settings, policies, sides, previous, problems } = page;
  document.title = `${stage.title} · OpFor`;
  const habits = recall("habits", { mode: "table", dice: "app", cards: "app" });
  const habit = (
    /** @type {keyof typeof habits} */ key,
    /** @type {string} */ label,
    /** @type {Record<string, string>} */ choices,
  ) => segments(label, choices, habits[key], (value) => remember("habits", Object.assign(habits, { [key]: value })));
  const start = async () => {
    const real = /** @type {const} */ (["dice", "cards"]).filter((kind) => habits[kind] === "real");
    const campaign_version = page.campaign?.version;
    await begin("games", { mission, mode: habits.mode, real, campaign, campaign_version, ...chosen }, "play");
    // If it was refused, the campaign may have moved on.
    if (campaign && location.hash === here)
      once(async () => element.replaceWith(await missionScreen(mission, campaign)));
  };
  const view = new BoardView(stage);
  view.show(scene);
  view.element.inert = true;
  const goal = h("p", { class: "goal" });
  const rules = h("section", { class: "briefing" });
  const tell = (/** @type {Briefing} */ [[, [[text]]], ...rest]) => {
    goal.textContent = text;
    replace(rules, h("h2", {}, "Briefing"), ...briefed(rest));
  };
  /** The briefing follows each choice. True if the server took it. */
  const retell = () =>
    load().then(
      (changed) => {
        tell(changed.briefing);
        return true;
      },
      (error) => {
        toast(explain(error));
        return false;
      },
    );
  const takeSide = (/** @type {string} */ side) => {
    chosen.side = side;
    retell();
  };
  tell(briefing);
  const rulings = settings.map((setting) =>
    field(setting, async (value) => {
      const before = chosen.settings;
      chosen.settings = { ...before, [setting.name]: value };
      const taken = await retell();
      if (!taken) chosen.settings = before;
      return taken;
    }),
  );
  const bringBack = (/** @type {number} */ number) =>
    once(async () => {
      await call(pathOf("missions", mission, "maps", String(number), "previous"), {});
      element.replaceWith(await missionScreen(mission, campaign));
    });
  const element = h(
    "main",
    { class: "page mission" },
    h(
      "header",
      { class: "bar" },
      wayOut(campaign),
      h("h1", {}, stage.title, page.campaign && h("small", {}, `${page.campaign.title} campaign: ${campaign}`)),
    ),
    ...problems.map((problem) => callout(`This cannot start yet. ${capital(problem)}`)),
    campaignNotes(page, mission),
    goal,
    h(
      "figure",
      {},
      view.element,
      h(
        "figcaption",
        {},
        `${stage.boards[0].name} `,
        badge(maps[0]),
        maps[0] === "stand-in" && " Our own layout, not the book's.",
      ),
      h(
        "div",
        { class: "row" },
        ...maps.map((_, index) =>
          h(
            "a",
            { class: "button", href: address("editor", mission, String(index + 1), campaign) },
            maps.length > 1 ? `Your map ${index + 1}` : "Your board",
          ),
        ),
        h("a", { class: "button", href: address("numbers", mission, campaign) }, "Your cards and numbers"),
        ...previous.map(
          (name, index) => name && button([icon("undo"), `Use ${name} again`], () => bringBack(index + 1)),
        ),
      ),
    ),
    h(
      "section",
      { class: "options" },
      Object.keys(sides).length > 1 && segments("Your side", sides, chosen.side ?? Object.keys(sides)[0], takeSide),
      habit("mode", "Play", { table: "At my table", screen: "On screen" }),
      habit("dice", "Dice", { app: "OpFor rolls", real: "I roll" }),
      habit("cards", "Cards", { app: "OpFor draws", real: "I draw" }),
      opponentField(policies, chosen),
      h(
        "details",
        { open: Object.keys(chosen.settings).length > 0 },
        h("summary", {}, "Rulings that you can change for this game"),
        ...rulings,
      ),
    ),
    rules,
    h(
      "div",
      { class: "thumbs" },
      button(page.campaign?.going ? "Give that up and start" : "Start", start, { class: "primary" }),
    ),
  );
  return element;
}

/** @param {string} id @param {boolean} fromGame @param {AbortSignal} left @param {string} campaign The one that it was opened from, if any. */
export async function replayScreen(id, fromGame, left, campaign = "") {
  /** @type {Replay} */ const replay = await call(`games/${id}/replay`);
  const { policies = [] } = replay;
  const playOn = (/** @type {Beat} */ { entry, scene }) => {
    const body = { entry, policy: "standard" };
    sheet(
      `Play on from ${replay.stage.turn.toLowerCase()} ${scene.turn}`,
      h(
        "p",
        { class: "soft" },
        "A new game starts from this moment, with fresh dice, outside any campaign. This one stays as it is.",
      ),
      opponentField(policies, body),
      button("Start", () => begin(`games/${id}/branches`, body, "play"), { class: "primary wide" }),
    );
  };
  const menu = () =>
    sheet(
      "This game",
      h(
        "div",
        { class: "choices" },
        h("a", { class: "button", href: `#/play/${id}` }, "Go to the game"),
        ...downloads(id),
      ),
    );
  return viewer(replay, {
    back: fromGame ? backLink(`#/play/${id}`, "Back to the game") : wayOut(campaign),
    tools: [iconButton("menu", "Menu", menu)],
    extra: (beat) =>
      policies.length && !beat.scene.result
        ? button("Play on from here…", () => playOn(beat), { class: "quiet" })
        : null,
    atEnd: fromGame,
    left,
  });
}
