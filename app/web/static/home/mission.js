/** A mission's screen: its board, its briefing, and the options that it starts with. */

import { BoardView } from "../board/view.js";
import { address, pathOf } from "../lib/addresses.js";
import { call, once, showError } from "../lib/api.js";
import { backLink, button, homeLink, icon, linkButton } from "../lib/buttons.js";
import { chanceSwitches } from "../lib/chances.js";
import { h, replace } from "../lib/dom.js";
import { field, segments } from "../lib/fields.js";
import { recall, remember } from "../lib/storage.js";
import { capital } from "../lib/text.js";
import { badge, callout, continueList, folding, row, tile, topBar } from "../lib/widgets.js";
import { briefingSections } from "../play/passages.js";
import { chosenOptions, createAndOpen, habits, opponentField, realByKind, realIn } from "./start.js";

/** Where a mission stands in the campaigns, so that it is not started in or out of one by mistake. @param {MissionPage} page @param {string} mission */
function campaignNotes({ campaign, nextIn }, mission) {
  const going = campaign?.going;
  const tiles = [
    going?.log && tile(address("play", going.log), `${going.title} is under way`, "Go on with it"),
    ...nextIn.map(([name, label]) => tile(address("mission", mission, name), "Play it in your campaign", label)),
  ];
  return continueList(...tiles);
}

/** @param {string} mission @param {string} campaign The one that it is played in, if any. @returns {Promise<HTMLElement>} */
export async function missionScreen(mission, campaign = "") {
  const here = address("mission", mission, campaign);
  const chosen = chosenOptions.get(here) ?? { policy: "standard", settings: {} };
  chosenOptions.set(here, chosen);
  /** @returns {Promise<MissionPage>} */
  const load = () => {
    const rulings = Object.entries(chosen.settings).map(([name, value]) => ["ruling", `${name}=${value}`]);
    const query = [["campaign", campaign], ...(chosen.side ? [["side", chosen.side]] : []), ...rulings];
    return call(`${pathOf("missions", mission)}?${new URLSearchParams(query)}`);
  };
  const page = await load();
  const { stage, scene, maps, briefing, settings, policies, sides, previous, problems } = page;
  document.title = `${stage.title} · OpFor`;
  const [byKind, real] = [realByKind(mission), () => realIn(mission)];
  const switches = h("div");
  const showSwitches = () =>
    replace(switches, ...chanceSwitches(page.chances, real, (topics) => remember(byKind, topics)));
  showSwitches();
  /** @param {"mode" | "dice" | "cards"} key @param {string} label @param {Record<string, string>} choices */
  const habit = (key, label, choices) =>
    segments(label, choices, habits[key], (value) => {
      remember("habits", Object.assign(habits, { [key]: value }));
      if (key !== "mode") remember(byKind, null);
      showSwitches();
      if (boxes) boxes.hidden = habits.mode !== "table";
    });
  let { box } = page;
  const boxes =
    box &&
    segments("Cards and numbers", { mine: "My box", "stand-ins": "OpFor's stand-ins" }, box, (chosen) => {
      box = chosen;
    });
  if (boxes) boxes.hidden = habits.mode !== "table";
  const start = async () => {
    const campaign_version = page.campaign?.version;
    await createAndOpen(
      "games",
      { mission, mode: habits.mode, box, real: real(), campaign, campaign_version, ...chosen },
      "play",
    );
    // If it was refused, the campaign may have moved on.
    if (campaign && location.hash === here)
      once(async () => element.replaceWith(await missionScreen(mission, campaign)));
  };
  const view = new BoardView(stage);
  view.show(scene);
  view.element.inert = true;
  const goal = h("p", { class: "goal" });
  const rules = h("section", { class: "briefing" });
  const showBriefing = (/** @type {Briefing} */ [[, [[text]]], ...rest]) => {
    goal.textContent = text;
    replace(rules, h("h2", {}, "Briefing"), ...briefingSections(rest));
  };
  /** Bring the briefing up to date with the options. Return true if the server took them. */
  async function refresh() {
    const changed = await load().catch(showError);
    if (changed) showBriefing(changed.briefing);
    return Boolean(changed);
  }
  const takeSide = (/** @type {string} */ side) => {
    chosen.side = side;
    refresh();
  };
  showBriefing(briefing);
  const rulings = settings.map((setting) =>
    field(setting, async (value) => {
      const before = chosen.settings;
      chosen.settings = { ...before, [setting.name]: value };
      const taken = await refresh();
      if (!taken) chosen.settings = before;
      return taken;
    }),
  );
  const bringBack = (/** @type {number} */ number) =>
    once(async () => {
      await call(pathOf("missions", mission, "maps", String(number), "previous"), {});
      element.replaceWith(await missionScreen(mission, campaign));
    });
  const editorLinks = maps.map((_, index) =>
    linkButton(
      address("editor", mission, String(index + 1), campaign),
      maps.length > 1 ? `Your map ${index + 1}` : "Your board",
    ),
  );
  const undoButtons = previous.map(
    (name, index) => name && button([icon("undo"), `Use ${name} again`], () => bringBack(index + 1)),
  );
  const standIn = maps[0] === "stand-in" && " Our own layout, not the book's.";
  const startLabel = page.campaign?.going ? "Give that up and start" : "Start";
  const back = campaign ? homeLink(campaign) : backLink(address("game", mission.split("/")[0]), "Back to the missions");
  const element = h(
    "main",
    { class: "page mission" },
    topBar(back, stage.title, page.campaign?.label),
    ...problems.map((problem) => callout(`This cannot start yet. ${capital(problem)}`)),
    campaignNotes(page, mission),
    goal,
    h("figure", {}, view.element, h("figcaption", {}, `${stage.boards[0].name} `, badge(maps[0]), standIn)),
    h(
      "section",
      { class: "options" },
      Object.keys(sides).length > 1 && segments("Your side", sides, chosen.side ?? Object.keys(sides)[0], takeSide),
      habit("mode", "Play", { table: "At my table", screen: "On screen" }),
      boxes,
      habit("dice", "Dice", { app: "OpFor rolls", real: "I roll" }),
      habit("cards", "Cards", { app: "OpFor draws", real: "I draw" }),
      folding("Choose for each roll and deck", Boolean(recall(byKind, null)), switches),
      opponentField(policies, chosen),
      folding("Rulings that you can change for this game", Object.keys(chosen.settings).length > 0, ...rulings),
    ),
    row(
      ...editorLinks,
      linkButton(address("numbers", mission, campaign), "Your cards and numbers"),
      !campaign && linkButton(address("position", mission), "Set up a position"),
      ...undoButtons,
    ),
    rules,
    h("div", { class: "thumbs" }, button(startLabel, start, { class: "primary" })),
  );
  return element;
}
