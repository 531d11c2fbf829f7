/** The player's own phase: drag a figure, tap an enemy, tap a door. */

import { locationOf, whereIs } from "../board/locations.js";
import { tokenIcon } from "../board/tokens.js";
import { button, icon } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { distance } from "../lib/geometry.js";
import { choiceSheet, closeSheet, sheet, sheetButton, toast } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { callout, choiceList, outcomeRow, promptLine, row, softText } from "../lib/widgets.js";
import { aimAt, askForAPoint, startAiming } from "./aiming.js";
import { attackSheet } from "./attacks.js";
import { workDoor } from "./corrections.js";
import { oddsInWords, percent } from "./odds.js";
import { showProfile } from "./profiles.js";
import { answerList, choiceButtons } from "./questions.js";
import { condition, whereabouts } from "./status.js";

/** Enemies and legal moves this near to the player's figures are kept in view. */
const NEARBY = 650;

const MOST_REPORTED = 5;
/** A longer roster than this makes way for the actions of the figure that is picked. */
const MOST_IN_A_ROW = 7;
const SQUARE = 100;
/** In inches: about how far apart the middles of two bases in contact are. */
const CONTACT = 1.5;

const takesAPoint = (/** @type {Offer} */ { aim }) => aim === "point" || aim === "route";
const withOdds = (/** @type {Offer} */ { label, odds }) => (odds ? `${label} (${oddsInWords(odds)})` : label);

/** @param {OpenGame} game @param {Question} question @returns {Interaction} */
export function askForCommands(game, question) {
  const { state, scratch, board } = game;
  const { actors = {}, title = "" } = question;
  const atTable = game.stage.mode === "table";
  const byId = Object.fromEntries(state.scene.figures.map((figure) => [figure.id, figure]));
  const only = Object.keys(actors).length === 1 ? Object.keys(actors)[0] : "";
  const selected = [scratch.selected ?? (question.figure || scratch.last || "")].find((id) => id in actors) ?? only;
  const offers = actors[selected]?.offers ?? [];
  const pointing = offers.find((offer) => takesAPoint(offer) && offer.name === scratch.aiming);

  // Where two people play, the side that is asked need not be the first player's.
  const forFirstPlayer = Object.keys(actors).every((id) => byId[id].mine);
  const isFriend = (/** @type {Figure} */ figure) => !figure.neutral && figure.mine === forFirstPlayer;

  const answer = (/** @type {string} */ text) => {
    closeSheet();
    scratch.last = text.split(" ")[1];
    game.send({ do: "answer", text });
  };
  const select = (/** @type {string} */ id, aiming = "", wantsVia = false) => {
    scratch.selected = id;
    startAiming(game, aiming, wantsVia);
  };
  const go = (/** @type {string} */ figure, /** @type {string} */ text) => {
    closeSheet();
    scratch.last = figure;
    game.send({ do: "go", figure, text });
  };
  /** Everyone's offers on a target. Those that our board denies count only for a figure that has no other. */
  const aimedAt = (/** @type {string} */ target) =>
    Object.keys(actors).flatMap((id) => {
      const found = actors[id].offers.filter((offer) => offer.target === target && offer.aim !== "square");
      const allowed = found.filter(({ doubt }) => !doubt);
      return (allowed.length ? allowed : found).map((offer) => ({ id, offer }));
    });
  const offerButtons = (/** @type {ReturnType<typeof aimedAt>} */ found) =>
    found.map(({ id, offer }) => button(`${byId[id].title} ${withOdds(offer)}`, () => answer(offer.name)));

  /** The selected figure acts if it can. If another might be meant, the player is asked who. @param {Figure} enemy */
  function tapEnemy(enemy) {
    const found = aimedAt(enemy.id);
    const of = (/** @type {string} */ id) => found.filter((one) => one.id === id);
    const [able, all] = [found.filter(({ offer }) => !offer.doubt), found].map((some) => [
      ...new Set(some.map(({ id }) => id)),
    ]);
    if (able.includes(selected) || (!able.length && all.includes(selected))) return attack(enemy, of(selected), true);
    if (!all.length && board.free && !enemy.marker && (question.placing || !selected))
      return showProfile(game, { figure: enemy });
    if (!all.length || (able.length === 1 && !selected)) return attack(enemy, of(able[0]), false);
    const who = (/** @type {string} */ id) =>
      button([tokenIcon(byId[id]), byId[id].title, !able.includes(id) && h("small", {}, "cannot, by our board")], () =>
        attack(enemy, of(id), true),
      );
    choiceSheet(
      `Who ${enemy.marker ? "goes for" : "attacks"} ${enemy.who}?`,
      ...[...new Set([...able, ...all])].map(who),
      atTable &&
        !enemy.marker &&
        sheetButton("Nobody: it is dead", () => game.send({ do: "correct", text: `kill ${enemy.id}` })),
    );
  }

  /** @param {Figure} enemy @param {ReturnType<typeof aimedAt>} found One figure's offers. @param {boolean} isChosen True if the player named that figure. */
  function attack(enemy, found, isChosen) {
    // On a free table every attack is declared, since the enemy may react to it.
    if (board.free && !enemy.marker) {
      const actor = byId[found[0]?.id ?? selected];
      const { at } = enemy;
      const farthest = Math.max(0, ...Object.values(actors[actor.id].reach).map(Number.parseFloat)) + CONTACT;
      const mayReach = at && distance(actor.xy, enemy.xy) < farthest * board.free.inch && !("marker" in enemy.tokens);
      const charge = mayReach && button("Move into contact", () => go(actor.id, at));
      const own = found.map(({ offer }) => offer);
      return attackSheet(game, actor, enemy, own, answer, charge);
    }
    const doubt = found[0]?.offer.doubt;
    if ((!atTable || board.free) && found.length === 1 && !doubt && isChosen) return answer(found[0].offer.name);
    if (enemy.marker && !found.length) return selected && enemy.at ? go(selected, enemy.at) : toast(enemy.who);
    if (enemy.marker) return choiceSheet(enemy.who, ...offerButtons(found));
    if (!atTable && !found.length)
      return toast(`${enemy.who}: ${condition(game.stage, enemy)}. Nobody can attack it just now.`);
    const correct = (/** @type {string} */ text) => () => game.send({ do: "correct", text });
    const amounts = Array.from({ length: Math.min(MOST_REPORTED, enemy.health - enemy.wounds - 1) }, (_, n) => n + 1);
    const wounded =
      amounts.length > 1
        ? amounts.map((n) => sheetButton(`${n} ${game.stage.wound[Number(n > 1)]}`, correct(`wound ${enemy.id} ${n}`)))
        : [sheetButton("Wounded", correct(`wound ${enemy.id}`))];
    const joins = board.shared && selected && enemy.at && enemy.at !== byId[selected].at ? enemy.at : "";
    const [first] = found
      .filter(({ offer }) => Object.keys(offer.reports).length)
      .sort((a, b) => (b.offer.odds?.wound ?? 0) - (a.offer.odds?.wound ?? 0));
    const outcomes = first
      ? Object.entries(first.offer.reports).map(([name, label]) => button(capital(label), () => answer(name)))
      : [sheetButton("Dead", correct(`kill ${enemy.id}`)), ...wounded];
    sheet(
      enemy.who,
      doubt && callout(`By our board, ${doubt}. If you report it, your table stands.`),
      softText(
        capital(condition(game.stage, enemy)),
        atTable && first && `. ${byId[first.id].title} ${first.offer.label}:`,
      ),
      atTable && outcomeRow(...outcomes),
      atTable && found.length > 0 && h("h3", {}, "Or roll it now"),
      choiceList(
        ...offerButtons(found),
        joins && button(`${byId[selected].title} goes to ${joins}`, () => go(selected, joins)),
      ),
    );
  }

  /** Only the selected figure works a door at one tap, since what a door hides cannot be hidden again. @param {string} door */
  function tapDoor(door) {
    // Doors side by side are drawn as one, and a game may offer to work only one of them.
    const beside = Object.keys(board.doors).filter(
      (other) => distance(board.doors[other].xy, board.doors[door].xy) === SQUARE,
    );
    const found = aimedAt(door).length ? aimedAt(door) : beside.flatMap(aimedAt);
    const own = aimedAt(door).filter(({ id, offer }) => id === selected && !offer.doubt);
    if (own.length === 1) answer(own[0].offer.name);
    else if (atTable) workDoor(game, door, offerButtons(found));
    else if (found.length)
      choiceSheet(`The door between ${board.doors[door].between.join(" and ")}`, ...offerButtons(found));
    else toast("Move a figure beside that door first.");
  }

  const throws = offers.filter((offer) => offer.aim === "square" && offer.verb === scratch.aiming);
  /** @param {Hit} hit */
  function tap(hit) {
    const at = locationOf(hit);
    const thrown = throws.find((offer) => offer.target === at);
    if (thrown) answer(thrown.name);
    else if (throws.length) select(selected);
    else if ("door" in hit) tapDoor(hit.door);
    else if ("location" in hit)
      selected ? go(selected, hit.location) : toast("Pick a figure first, or drag one there.");
    else if (hit.figure.id in actors) (hit.figure.id === selected && showProfile(game, hit)) || select(hit.figure.id);
    else if (!isFriend(hit.figure)) tapEnemy(hit.figure);
    else if (aimedAt(hit.figure.id).length && board.free)
      choiceSheet(hit.figure.who, ...offerButtons(aimedAt(hit.figure.id)));
    else if (!showProfile(game, hit)) toast(`${hit.figure.who} cannot act now: ${condition(game.stage, hit.figure)}.`);
  }

  const mine = state.scene.figures.filter((figure) =>
    board.free && question.figure ? figure.id in actors : isFriend(figure),
  );
  const roster = Object.keys(actors).map((id) => {
    const label = [byId[id].who, actors[id].left].filter(Boolean).join(", ");
    const attributes = { "aria-pressed": String(id === selected), title: label, "data-key": id };
    const content = [tokenIcon(byId[id]), h("span", { class: "unseen" }, label)];
    return button(content, () => select(id === selected ? "" : id), attributes);
  });
  // A whole army has no room in the panel. It is listed by name, and its figures can be tapped.
  const isAnArmy = Boolean(board.free) && roster.length > MOST_IN_A_ROW;
  const named = (/** @type {string} */ id) =>
    sheetButton([tokenIcon(byId[id]), byId[id].who, h("small", {}, actors[id].left)], () => select(id), {
      "data-key": id,
    });
  const army = isAnArmy && button("Pick a trooper…", () => choiceSheet(title, ...Object.keys(actors).map(named)));
  const picked = byId[selected];
  // What a figure has left to spend may be one of its tokens, which is not said twice.
  const tokens = Object.entries(picked?.tokens ?? {}).filter(([mark]) => !actors[selected].left.includes(mark));
  const about = picked && [
    (board.free || !picked.at) && whereabouts(board, picked),
    actors[selected].left,
    condition(game.stage, { ...picked, tokens: Object.fromEntries(tokens) }).replace(/^unhurt$/, ""),
  ];
  const turns = offers
    .filter((offer) => offer.aim === "facing")
    .map((offer) => {
      const arrow = icon("up");
      arrow.style.rotate = `calc(${board.facings[offer.target]}deg + var(--turn))`;
      const label = capital(offer.label);
      return button(arrow, () => answer(offer.name), { class: "round", "aria-label": label, title: label });
    });
  const direct = (/** @type {Offer} */ offer) =>
    sheetButton(capital(offer.label), () =>
      takesAPoint(offer) ? select(selected, offer.name, offer.aim === "route") : answer(offer.name),
    );
  /** One button for each verb. Attacks have none, since their targets are tapped. @param {string} aim @param {(alike: Offer[]) => Node} several */
  const byVerb = (aim, several) => {
    const fitting = offers.filter((offer) => (takesAPoint(offer) ? "" : offer.aim) === aim && !offer.attacks);
    const groups = [...new Set(fitting.map(({ verb }) => verb))].map((verb) =>
      fitting.filter((offer) => offer.verb === verb),
    );
    return groups.map((alike) => (alike.length > 1 ? several(alike) : direct(alike[0])));
  };
  const aimed = byVerb("square", ([{ verb }]) =>
    button(`${capital(verb)}…`, () => select(selected, verb === scratch.aiming ? "" : verb), {
      "aria-pressed": String(verb === scratch.aiming),
    }),
  );
  const listed = (/** @type {Offer[]} */ alike) =>
    button(`${capital(alike[0].verb)}…`, () => choiceSheet(byId[selected].who, ...alike.map(direct)));
  const rest = [
    ...byVerb("", listed),
    ...offers.filter((offer) => offer.aim === "door").map(direct),
    ...byVerb("figure", listed),
  ];
  const facings = turns.length > 0 && button("Face…", () => sheet("Which way does it face?", row(...turns)));

  const hint = throws.length
    ? `${capital(scratch.aiming ?? "")}: tap a lit ${board.noun}.`
    : board.free
      ? `Drag a figure to move it.${Object.values(actors).some(({ reach }) => Object.keys(reach).length) ? " Tap an enemy to attack, or a marker to work it." : " Tap it for more."}`
      : question.placing
        ? "Drag a figure to where it starts."
        : atTable
          ? `Drag a figure to where it ended. Tap an enemy${Object.keys(board.doors).length ? " or a door" : ""} to report it.`
          : `Drag a figure, or tap it and a lit ${board.noun}. Tap an enemy to attack.`;
  const reach = actors[selected]?.reach ?? {};
  const rings = board.free ? [...new Set(Object.values(reach).map(Number.parseFloat))] : [];
  const walks = atTable || board.free ? {} : reach;
  const isNear = (/** @type {Point} */ xy) => mine.some((own) => distance(own.xy, xy) < NEARBY);
  const isInTheSights = (/** @type {string} */ id) =>
    board.free && question.figure && offers.some(({ target, odds }) => odds && target === id);
  const near = state.scene.figures.filter(({ id, at, xy }) => at && (isNear(xy) || isInTheSights(id)));
  const walkable = Object.values(actors).flatMap((actor) =>
    Object.keys(actor.reach).map((name) => whereIs(board, name)),
  );
  const finish = question.default;
  if (pointing) {
    /** @param {string | null} at */
    const point = (at) => {
      const offer = [pointing.name, ...(scratch.via ?? [])].join(" ");
      scratch.last = selected;
      if (at) aimAt(game, at, { do: "go", figure: selected, text: at, offer });
    };
    const { overlay, ...panel } = askForAPoint(game, selected, `${picked.who}: ${pointing.label}`, pointing.via);
    return {
      ...panel,
      overlay: { ...overlay, selected, rings },
      tap: (hit) => point(("figure" in hit && hit.point) || locationOf(hit)),
      canDrag: (figure) => figure.id === selected,
      drop: (_, location) => point(location),
    };
  }
  return {
    prompt: [
      picked && !throws.length
        ? promptLine(board.free && question.figure ? title : picked.who, capital(about.filter(Boolean).join(" · ")))
        : promptLine(title, hint),
      picked && board.free && Boolean(question.figure) && softText("Tap an enemy to attack it."),
    ],
    answers: [
      !isAnArmy &&
        !(picked && (roster.length > MOST_IN_A_ROW || roster.length === 1)) &&
        h("div", { class: "row roster" }, ...roster),
      answerList(
        !picked && army,
        picked &&
          roster.length > MOST_IN_A_ROW &&
          button([icon("back"), "All"], () => select(""), { "aria-label": "Pick another figure" }),
        ...(board.free ? [...rest, facings] : [...turns, ...aimed, ...rest]),
        ...choiceButtons(question.options, answer, { compact: true }),
      ),
    ],
    next: finish ? { label: capital(finish.label), press: () => answer(finish.name) } : undefined,
    overlay: {
      selected,
      lit: throws.length ? Object.fromEntries(throws.map((offer) => [offer.target, ""])) : walks,
      rings,
      tags: Object.fromEntries(
        [...offers].reverse().flatMap(({ target, odds }) => (odds ? [[target, percent(odds.wound)]] : [])),
      ),
    },
    focus: [...[...mine, ...near].map((figure) => figure.xy), ...walkable.filter(isNear)],
    speech: `${title}.`,
    tap,
    canDrag: (figure) => figure.id in actors,
    lift: (figure) => select(figure.id),
    drop: (figure, location) => go(figure.id, location),
  };
}
