/** A mission's screen: its board, its briefing, and the options that it starts with. */

import { BoardView } from "../board/view.js";
import { address, pathOf } from "../lib/addresses.js";
import { call, once, showError } from "../lib/api.js";
import { backLink, button, homeLink, icon, linkButton } from "../lib/buttons.js";
import { h, replace } from "../lib/dom.js";
import { field, segments } from "../lib/fields.js";
import { toast } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { badge, callout, continueList, folding, row, softText, tile, topBar } from "../lib/widgets.js";
import { printLink } from "../play/downloads.js";
import { briefingSections } from "../play/passages.js";
import { ARMY_SETTINGS, armyControls } from "./armies.js";
import { chosenOptions, createAndOpen, habits, opponentField } from "./start.js";
import { waysToPlay } from "./ways.js";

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
  /** @param {boolean} quick @returns {Promise<MissionPage>} */
  const load = (quick) => {
    const rulings = Object.entries(chosen.settings).map(([name, value]) => ["ruling", `${name}=${value}`]);
    const query = [
      ["campaign", campaign],
      ["quick", String(quick)],
      ...(chosen.side ? [["side", chosen.side]] : []),
      ...rulings,
    ];
    return call(`${pathOf("missions", mission)}?${new URLSearchParams(query)}`);
  };
  const page = await load(Boolean(habits.quick));
  const { stage, maps, sides, previous } = page;
  const settings = page.settings.filter(
    ({ name }) => !(page.armies && ARMY_SETTINGS.includes(name.replace("rules.", ""))),
  );
  document.title = `${stage.title} · OpFor`;
  const ways = waysToPlay(mission, { ...page, mode: page.campaign?.mode }, () => {
    showMode();
    refresh();
  });
  const isQuick = () => ways.chosen().mode === "quick";
  const armies = page.armies && armyControls(mission, page.armies, chosen, refresh);
  const start = async () => {
    if (armies && !(await armies.isReady())) return toast("An army cannot be read. Mend it, or clear it.");
    const campaign_version = page.campaign?.version;
    await createAndOpen("games", { mission, ...ways.chosen(), campaign, campaign_version, ...chosen }, "play");
    // If it was refused, the campaign may have moved on.
    if (campaign && location.hash === here)
      once(async () => element.replaceWith(await missionScreen(mission, campaign)));
  };
  const view = new BoardView(stage);
  view.element.inert = true;
  const goal = h("p", { class: "goal" });
  const rules = h("section", { class: "briefing" });
  const [warnings, opponent, printing] = [h("div", { class: "problems" }), h("div"), h("div", { class: "printing" })];
  /** Show what depends on the options. @param {MissionPage} page */
  function show({ briefing: [[, [[text]]], ...rest], problems, policies, scene, onlyMap }) {
    view.show(scene);
    const standIn = maps[scene.map] === "stand-in" && " Our own layout, not the book's.";
    replace(caption, `${stage.boards[scene.map].name} `, badge(maps[scene.map]), standIn);
    // Of maps that are alternatives, one real table is enough.
    const spare = editorLinks.filter((_, index) => onlyMap !== null && index !== onlyMap);
    const why = softText("One table is enough: yours is used at any points. With several, the points choose.");
    replace(tools, ...editorLinks.filter((link) => !spare.includes(link)), ...otherTools);
    replace(otherSizes, spare.length > 0 && folding("A table of another size", false, why, row(...spare)));
    goal.textContent = text;
    replace(rules, h("h2", {}, "Briefing"), ...briefingSections(rest));
    replace(warnings, ...problems.map((problem) => callout(`This cannot start yet. ${capital(problem)}`)));
    if (!policies.includes(chosen.policy)) chosen.policy = "standard";
    replace(opponent, policies.length > 1 && opponentField(policies, chosen, linkTheCards));
    linkTheCards();
  }
  function linkTheCards() {
    const query = new URLSearchParams({ policy: chosen.policy, ...(chosen.side && { side: chosen.side }) });
    replace(printing, printLink(`${pathOf("missions", mission, "cards")}?${query}`));
  }
  function showMode() {
    for (const part of boardOnly) part.hidden = isQuick();
    printing.hidden = !isQuick();
  }
  let asked = 0;
  /** Bring the page up to date with the options. Return true if the server took them. */
  async function refresh() {
    const number = ++asked;
    const changed = await load(isQuick()).catch(showError);
    if (changed && number === asked) show(changed);
    return Boolean(changed);
  }
  const takeSide = (/** @type {string} */ side) => {
    chosen.side = side;
    refresh();
  };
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
  const sizeOf = (/** @type {number} */ index) => {
    const { size = [], inch = 1 } = stage.boards[index].free ?? {};
    return size.map((side) => side / inch).join(" by ");
  };
  const editorLinks = maps.map((_, index) =>
    linkButton(
      address("editor", mission, String(index + 1), campaign),
      maps.length === 1
        ? "Your board"
        : page.onlyMap === null
          ? `Your map ${index + 1}`
          : `Your ${sizeOf(index)} table`,
    ),
  );
  const undoButtons = previous.map(
    (name, index) => name && button([icon("undo"), `Use ${name} again`], () => bringBack(index + 1)),
  );
  const caption = h("figcaption");
  const figure = h("figure", {}, view.element, caption);
  const positionLink = !campaign && linkButton(address("position", mission), "Set up a position");
  const numbersLink = linkButton(address("numbers", mission, campaign), "Your cards and numbers");
  const [tools, otherTools, otherSizes] = [row(), [numbersLink, positionLink, printing, ...undoButtons], h("div")];
  const boardOnly = [figure, otherSizes, ...editorLinks, positionLink, ...undoButtons].flatMap((part) => part || []);
  const startLabel = page.campaign?.going ? "Give that up and start" : "Start";
  const back = campaign ? homeLink(campaign) : backLink(address("game", mission.split("/")[0]), "Back to the missions");
  const element = h(
    "main",
    { class: "page mission" },
    topBar(back, stage.title, page.campaign?.label),
    warnings,
    campaignNotes(page, mission),
    goal,
    ways.modes,
    figure,
    h(
      "section",
      { class: "options" },
      Object.keys(sides).length > 1 && segments("Your side", sides, chosen.side ?? Object.keys(sides)[0], takeSide),
      armies?.element,
      ...ways.controls,
      opponent,
      folding(
        "Rulings that you can change for this game",
        settings.some(({ name }) => name in chosen.settings),
        ...rulings,
      ),
    ),
    tools,
    otherSizes,
    rules,
    h("div", { class: "thumbs" }, button(startLabel, start, { class: "primary" })),
  );
  show(page);
  showMode();
  if (page.hasCards && isQuick() !== Boolean(habits.quick)) await refresh(); // a campaign keeps its own mode
  return element;
}
