/** The screens around a game: home, a mission's page, and the replay of a save. */

import { call, once, recall, remember } from "./api.js";
import { BoardView } from "./board.js";
import { backLink, badge, button, h, icon, iconButton, replace, sheet, tile, toast } from "./dom.js";
import { field, segments } from "./fields.js";
import { viewer } from "./replay.js";
import { briefed } from "./story.js";

const MOST_SHOWN = 3;

/** Post something that makes a game, and go to it. @param {string} path @param {object} body @param {string} screen */
const begin = (path, body, screen) =>
  once(async () => {
    const { id, warning } = await call(path, body);
    location.assign(`#/${screen}/${id}`);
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
  /** @type {Home} */ const { missions, saves, campaigns, stories } = await call("home");
  document.title = "OpFor";
  const going = saves.filter((save) => !save.result && !save.problem);
  const games = [...new Set(missions.map((mission) => mission.game))].map((game, index) => {
    const tiles = missions
      .filter((mission) => mission.game === game)
      .map(({ id, title, label, goal, as }) =>
        tile(`#/mission/${id}`, label ? `${label}: ${title}` : title, `As ${as}. ${goal}`),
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
  const told = campaigns.map(({ id, title, note }) => tile(`#/campaign/${id}`, title, note));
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

/** @param {string[]} policies @param {(policy: string) => void} change */
const opponentField = (policies, change) =>
  field({ name: "policy", label: "Opponent", kind: "choice", value: "standard", choices: policies }, change);

/** @param {string} mission @param {string} campaign The one that it is played in, if any. */
export async function missionScreen(mission, campaign = "") {
  /** @type {MissionPage} */ const { stage, scene, maps, briefing, settings, policies, sides } = await call(
    `missions/${mission}`,
  );
  document.title = `${stage.title} · OpFor`;
  const habits = recall("habits", { mode: "table", dice: "app", cards: "app" });
  const chosen = {
    policy: "standard",
    side: Object.keys(sides)[0],
    settings: /** @type {Record<string, string>} */ ({}),
  };
  const habit = (
    /** @type {keyof typeof habits} */ key,
    /** @type {string} */ label,
    /** @type {Record<string, string>} */ choices,
  ) => segments(label, choices, habits[key], (value) => remember("habits", Object.assign(habits, { [key]: value })));
  const start = () => {
    const real = /** @type {const} */ (["dice", "cards"]).filter((kind) => habits[kind] === "real");
    begin("games", { mission, mode: habits.mode, real, campaign, ...chosen }, "play");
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
  const takeSide = async (/** @type {string} */ side) => {
    chosen.side = side;
    tell((await call(`missions/${mission}?side=${side}`)).briefing);
  };
  tell(briefing);
  const rulings = settings.map((setting) =>
    field(setting, (value) => Object.assign(chosen.settings, { [setting.name]: value })),
  );
  return h(
    "main",
    { class: "page mission" },
    h(
      "header",
      { class: "bar" },
      campaign ? backLink(`#/campaign/${campaign}`, "Back to the campaign") : backLink("#/", "Home"),
      h("h1", {}, stage.title),
    ),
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
            { class: "button", href: `#/editor/${mission}/${index + 1}` },
            maps.length > 1 ? `Your map ${index + 1}` : "Your board",
          ),
        ),
        h("a", { class: "button", href: `#/numbers/${mission}` }, "Your cards and numbers"),
      ),
    ),
    h(
      "section",
      { class: "options" },
      Object.keys(sides).length > 1 && segments("Your side", sides, chosen.side, takeSide),
      habit("mode", "Play", { table: "At my table", screen: "On screen" }),
      habit("dice", "Dice", { app: "OpFor rolls", real: "I roll" }),
      habit("cards", "Cards", { app: "OpFor draws", real: "I draw" }),
      opponentField(policies, (policy) => Object.assign(chosen, { policy })),
      h("details", {}, h("summary", {}, "Rulings that you can change"), ...rulings),
    ),
    rules,
    h("div", { class: "thumbs" }, button("Start", start, { class: "primary" })),
  );
}

/** @param {string} id @param {boolean} fromGame @param {AbortSignal} left */
export async function replayScreen(id, fromGame, left) {
  /** @type {Replay} */ const replay = await call(`games/${id}/replay`);
  const { policies = [] } = replay;
  const playOn = (/** @type {Beat} */ { entry, scene }) => {
    const body = { entry, policy: "standard" };
    sheet(
      `Play on from ${replay.stage.turn.toLowerCase()} ${scene.turn}`,
      h("p", { class: "soft" }, "A new game starts from this moment, with fresh dice. This one stays as it is."),
      opponentField(policies, (policy) => Object.assign(body, { policy })),
      button("Start", () => begin(`games/${id}/branches`, body, "play"), { class: "primary wide" }),
    );
  };
  const link = (/** @type {string} */ href, /** @type {string} */ text) =>
    h("a", { class: "button", href, download: href.startsWith("/") }, text);
  const menu = () =>
    sheet(
      "This game",
      h(
        "div",
        { class: "choices" },
        link(`/api/games/${id}/page`, "Download as a page to share"),
        link(`/api/games/${id}/log`, "Download the log"),
        link(`#/play/${id}`, "Go to the game"),
      ),
    );
  return viewer(replay, {
    back: fromGame ? backLink(`#/play/${id}`, "Back to the game") : backLink("#/", "Home"),
    tools: [iconButton("menu", "Menu", menu)],
    extra: (beat) =>
      policies.length && !beat.scene.result
        ? button("Play on from here…", () => playOn(beat), { class: "quiet" })
        : null,
    atEnd: fromGame,
    left,
  });
}
