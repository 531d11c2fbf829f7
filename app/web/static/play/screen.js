/** The play screen: one instruction at a time, with Next and Undo under the thumb. */

import { createAndOpen } from "../home/start.js";
import { address } from "../lib/addresses.js";
import { call, showError } from "../lib/api.js";
import { button, homeLink, icon, iconButton, linkButton } from "../lib/buttons.js";
import { chanceSwitches } from "../lib/chances.js";
import { canSpeak, speak, stayAwake } from "../lib/device.js";
import { h, keepingFocus, replace } from "../lib/dom.js";
import { toggle } from "../lib/fields.js";
import { choiceSheet, sheet, sheetButton, toast } from "../lib/sheets.js";
import { recall, remember } from "../lib/storage.js";
import { callout, choicePairs } from "../lib/widgets.js";
import { askForCommands } from "./commands.js";
import { askToConfirm } from "./confirmation.js";
import { Connection } from "./connection.js";
import { fixTheBoard } from "./corrections.js";
import { downloadLinks } from "./downloads.js";
import { askInSecret, secretsButtons } from "./handover.js";
import { Layout, shortcuts } from "./layout.js";
import { newsItems } from "./news.js";
import { briefingSections, passageList, speechOf, whySheet } from "./passages.js";
import { askQuestion } from "./questions.js";

/** In pixels: how much of a last line may be cut off, and how much stays in view when the panel is paged. */
const UNSEEN = 6;
const OVERLAP = 40;

/** @param {string} wanted @param {AbortSignal} left */
export async function playScreen(wanted, left) {
  /** @type {GamePage} */ const { id, stage, state } = await call(`games/${wanted}`);
  history.replaceState(null, "", `#/play/${id}`);
  const screen = new PlayScreen(id, stage, state, left);
  stayAwake(left);
  shortcuts({ n: "next", u: "undo", b: "back" }, left);
  return screen.layout.element;
}

class PlayScreen {
  /** @type {OpenGame["scratch"]} */ #scratch = {};
  #fixing = false;
  #lookingBack = false;
  #fixingFrom = 0;
  #turn = 0;
  /** @type {Interaction["next"]} */ #next;
  #readingOn = false;
  #isForm = false;

  /** @param {string} id @param {Stage} stage @param {GameState} state @param {AbortSignal} left */
  constructor(id, stage, state, left) {
    this.id = id;
    this.stage = stage;
    const tools = [
      iconButton("fix", "Fix the board", () => this.#fix(!this.#fixing)),
      iconButton("menu", "Menu", () => this.#menu()),
    ];
    this.layout = new Layout(stage, homeLink(stage.campaign), tools);
    this.connection = new Connection(
      id,
      state,
      (changed) => {
        this.#lookingBack &&= !changed;
        this.#draw(changed);
      },
      left,
    );
    this.layout.panel.addEventListener("scroll", () => this.#updateNextButton());
    new ResizeObserver(() => this.#updateNextButton()).observe(this.layout.panel);
    // A phone that is locked or put away must not wake with a secret showing.
    document.addEventListener("visibilitychange", () => this.#scratch.uncovered && this.#draw(true), { signal: left });
    this.#draw(true);
  }

  /** @param {boolean} on */
  #fix(on) {
    if (on && !this.connection.state.question) return toast("The game is over. Undo to go back into it.");
    this.#fixing = on;
    this.#fixingFrom = this.connection.state.version;
    this.#draw(true);
  }

  /** @param {boolean} changed True if there is something new to look at, and not only a new selection. */
  #draw(changed) {
    const { layout, connection } = this;
    const { state } = connection;
    // Within a turn, the figure that last acted stays picked.
    if (changed) this.#scratch = state.scene.turn === this.#turn ? { last: this.#scratch.last } : {};
    this.#turn = state.scene.turn;
    const interaction = this.#interaction();
    this.#next = interaction.next;
    layout.view.handlers = interaction;
    this.#isForm = Boolean(interaction.isForm);
    layout.element.classList.toggle("filling-in", this.#isForm);
    layout.show(state.scene, interaction.overlay, connection.online ? "" : "Reconnecting…");
    const scrolled = layout.panel.querySelector(".strip")?.scrollLeft ?? 0;
    keepingFocus(() => {
      replace(layout.panel, ...state.notices.map((notice) => callout(notice)), ...interaction.panel);
      replace(layout.thumbs, ...this.#thumbs());
    });
    layout.panel.querySelector(".strip")?.scrollTo(scrolled, 0);
    layout.panel.querySelector('.strip [aria-pressed="true"]')?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (changed && !this.#fixing) this.#present(interaction);
    this.#updateNextButton();
  }

  /** @param {Interaction} interaction */
  #present(interaction) {
    const { layout } = this;
    const about = layout.view.pointsOf(interaction.overlay?.passages ?? []);
    layout.view.camera.show([...(interaction.focus ?? []), ...about]);
    layout.panel.scrollTop = 0;
    // An instruction must be read first, but old news need not push the question out of sight.
    if (!layout.panel.querySelector(".large, .callout")) layout.panel.querySelector(".prompt")?.scrollIntoView();
    speak(interaction.speech ?? "");
  }

  /** Label the big button. It says "Read on" while an order or a question is still below the panel's edge. */
  #updateNextButton() {
    const { panel, thumbs } = this.layout;
    const last = panel.querySelector(".prompt") ?? panel.lastElementChild;
    const hidden = last ? last.getBoundingClientRect().bottom - panel.getBoundingClientRect().bottom : 0;
    this.#readingOn = hidden > UNSEEN && !this.#fixing;
    const big = /** @type {HTMLButtonElement} */ (thumbs.querySelector("[data-key=next]"));
    big.textContent = this.#readingOn ? "Read on ↓" : (this.#next?.label ?? "Choose above");
    big.disabled = !this.#readingOn && !this.#next;
    thumbs.querySelector("[data-key=confirm]")?.toggleAttribute("hidden", !this.#readingOn);
  }

  #pressNext() {
    if (!this.#readingOn) return this.#next?.press();
    const { panel } = this.layout;
    panel.scrollBy(0, panel.clientHeight - OVERLAP * (this.#isForm ? 2 : 1));
    this.#updateNextButton();
  }

  /** @returns {Interaction} */
  #interaction() {
    const { connection, stage } = this;
    const { state } = connection;
    /** @type {OpenGame} */
    const game = {
      stage,
      state,
      board: stage.boards[state.scene.map],
      scratch: this.#scratch,
      send: (input) => connection.send(input),
      redraw: () => this.#draw(false),
      fix: () => this.#fix(true),
    };
    const { question, news } = state;
    const why = (/** @type {Passage} */ order) => this.#why(state.scene, order);
    const passages = [...news.old, ...news.new];
    if (this.#fixing && question && !(question.sheet && this.#hasFixed())) {
      const fixing = fixTheBoard(game, () => this.#fix(false));
      const [title, ...controls] = fixing.panel;
      const results = newsItems({ ...news, old: [], oldPutBack: [] }, why, () => this.#hasFixed(), false);
      return { ...fixing, panel: [title, ...results, ...controls] };
    }
    this.#fixing = false;
    if (this.#lookingBack) {
      return {
        panel: [h("p", { class: "since" }, "Earlier"), passageList(news.earlier, why)],
        next: { label: "Back to now", press: () => this.#lookBack(false) },
        overlay: { passages: news.earlier },
      };
    }
    if (news.needsNext) {
      return {
        panel: newsItems(news, why),
        next: { label: "Next", press: () => connection.send({ do: "next" }) },
        overlay: { passages },
        speech: [...news.putBack, speechOf(news.new)].join(" "),
        tap: () => toast("Carry this out, then tap Next."),
      };
    }
    const interaction = question ? this.#ask(game, question) : this.#showResult();
    const wanted = (/** @type {Passage} */ { kind }) => kind !== "end" && !(kind === "phase" && question?.actors);
    const interrupted = passages.some((passage) => passage.kind === "order" && (!passage.mine || passage.notable));
    return {
      ...interaction,
      panel: [...newsItems(news, why, wanted, interrupted && !interaction.isForm), ...interaction.panel],
      overlay: { passages: news.putBack.length ? [] : passages, ...interaction.overlay },
      speech: `${speechOf(news.new.filter((passage) => wanted(passage) && !passage.mine))}. ${interaction.speech}`,
    };
  }

  /** True once a fix has been made, so that what came of it is shown. */
  #hasFixed() {
    return this.connection.state.version !== this.#fixingFrom;
  }

  /** @param {boolean} on */
  #lookBack(on) {
    this.#lookingBack = on;
    this.#draw(true);
  }

  /** @param {OpenGame} game @param {Question} question */
  #ask(game, question) {
    if (question.handOver) return askInSecret(this.id, game, question);
    if (question.sheet) return askToConfirm(this.id, game, question, question.sheet);
    return question.actors ? askForCommands(game, question) : askQuestion(game, question);
  }

  /** @returns {Interaction} */
  #showResult() {
    const { scene, keepers } = this.connection.state;
    const { won = false, text = "", why = "" } = scene.result ?? {};
    const heading = h("h2", {}, won && Object.keys(keepers).length < 2 ? "Victory" : "Game over");
    const verdict = h("div", { class: "verdict" }, heading, h("p", {}, h("b", {}, text), ` ${why}`));
    const { campaign } = this.stage;
    const [label, href] = campaign
      ? ["On with the campaign", address("campaign", campaign)]
      : ["Watch the replay", address("replay", this.id)];
    return { panel: [verdict], next: { label, press: () => location.assign(href) }, speech: `${text} ${why}` };
  }

  #thumbs() {
    const { connection } = this;
    const { news, canUndo } = connection.state;
    // The second half of a double tap would answer a prompt that the player has not read.
    const single = (/** @type {() => void} */ press) => (/** @type {MouseEvent} */ event) =>
      event.detail < 2 && press();
    return [
      button([icon("undo"), "Undo"], () => connection.send({ do: "undo" }), { disabled: !canUndo, "data-key": "undo" }),
      news.earlier.some((passage) => passage.kind === "order" && !passage.mine) &&
        !this.#fixing &&
        !this.#lookingBack &&
        !this.#isForm &&
        iconButton("back", "Show the last instruction again", () => this.#lookBack(true), { "data-key": "back" }),
      // A long form can be confirmed from anywhere in it, but not by tapping on where Next was.
      this.#isForm && button(this.#next?.label, () => this.#next?.press(), { "data-key": "confirm" }),
      h("button", { type: "button", class: "primary", click: single(() => this.#pressNext()), "data-key": "next" }),
    ];
  }

  /** @param {Scene} scene @param {Passage} order */
  #why(scene, order) {
    const dialog = whySheet(order, (input) => this.connection.send(input));
    this.layout.spotlight(scene, order, dialog, () => this.#draw(true));
  }

  #menu() {
    const { id, connection } = this;
    const { chances, ownBox } = connection.state.fix;
    const setReal = (/** @type {string[]} */ real) =>
      connection.send({ do: "correct", text: `set real ${real.join(" ") || "none"}` });
    const whoRolls = () =>
      sheet("Who rolls and draws", ...chanceSwitches(chances, () => connection.state.fix.real, setReal));
    const real = (/** @type {"dice" | "cards"} */ kind, /** @type {string} */ label) =>
      toggle(label, connection.state.fix.real.includes(kind), (on) =>
        setReal([
          ...connection.state.fix.real.filter((other) => other !== kind && !(other in chances[kind])),
          ...(on ? [kind] : []),
        ]),
      );
    const showBriefing = (/** @type {Briefing} */ briefing) =>
      sheet("Briefing", ...briefingSections(briefing, briefing[1][0].startsWith("Changed") ? 2 : 1));
    const sending = (/** @type {PlayerInput} */ input) => () => connection.send(input);
    sheet(
      "Menu",
      choicePairs(
        linkButton(`#/replay/${id}/end`, "Past instructions"),
        button("Briefing", () => call(`games/${id}/briefing`).then(showBriefing, showError)),
        sheetButton("Redo", sending({ do: "redo" }), { disabled: !connection.state.canRedo }),
        sheetButton("Fix the board", () => this.#fix(true)),
        button("Share or back up…", () => choiceSheet("Share or back up", ...downloadLinks(id))),
        sheetButton("Concede", sending({ do: "correct", text: "concede" }), { disabled: !connection.state.question }),
        button("Who rolls and draws…", whoRolls),
        ownBox && sheetButton("Use OpFor's stand-ins", sending({ do: "correct", text: "all" })),
        sheetButton("Restart the mission", () => createAndOpen(`games/${id}/restart`, {}, "play")),
        ...secretsButtons(id, connection.state.keepers),
      ),
      real("dice", "I roll real dice"),
      real("cards", "I draw real cards and markers"),
      this.stage.boards.some((board) => board.photo) &&
        toggle("Show my photo under the board", recall("backdrop", true), (on) => {
          remember("backdrop", on);
          location.reload();
        }),
      canSpeak && toggle("Speak the orders", recall("speak", false), (on) => remember("speak", on)),
    );
  }
}
