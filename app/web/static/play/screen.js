/** The play screen: one instruction at a time, with Next and Undo under the thumb. */

import { address } from "../lib/addresses.js";
import { call } from "../lib/api.js";
import { button, icon, iconButton, linkButton } from "../lib/buttons.js";
import { allowSpeech, speak, stayAwake } from "../lib/device.js";
import { h, keepingFocus, replace } from "../lib/dom.js";
import { sheet, toast } from "../lib/sheets.js";
import { callout } from "../lib/widgets.js";
import { askForCommands } from "./commands.js";
import { askToConfirm } from "./confirmation.js";
import { Connection } from "./connection.js";
import { fixTheBoard, fixTheBooks } from "./corrections.js";
import { askInSecret } from "./handover.js";
import { frameFor, shortcuts } from "./layout.js";
import { openMenu } from "./menu.js";
import { newsLines } from "./news.js";
import { linesOf, speechOf, whySheet } from "./passages.js";
import { showProfile } from "./profiles.js";
import { askQuestion } from "./questions.js";
import { askForReports } from "./reports.js";

/** @param {string} wanted @param {AbortSignal} left */
export async function playScreen(wanted, left) {
  const here = location.hash;
  /** @type {GamePage} */ const { id, stage, state } = await call(`games/${wanted}`);
  // The player may have pressed Back while it loaded. The address changes a moment before `left` is told.
  if (left.aborted || location.hash !== here) return h("main");
  history.replaceState(null, "", `#/play/${id}`);
  const screen = new PlayScreen(id, stage, state, left);
  stayAwake(left);
  allowSpeech(left);
  shortcuts({ n: "next", u: "undo", b: "back" }, left);
  return screen.layout.element;
}

class PlayScreen {
  /** @type {OpenGame["scratch"]} */ #scratch = {};
  /** @type {Interaction} */ #shown = {};
  #fixing = false;
  #fixingFrom = 0;
  #turn = 0;
  #next = button("", () => this.#pressNext(), { class: "primary", "data-key": "next" });

  /** @param {string} id @param {Stage} stage @param {GameState} state @param {AbortSignal} left */
  constructor(id, stage, state, left) {
    this.id = id;
    this.stage = stage;
    const fix = () => this.#fix(!this.#fixing);
    const tools = [
      iconButton("fix", stage.boards.length ? "Fix the board" : "Fix the books", fix),
      iconButton("menu", "Menu", () => openMenu(this.connection, this.layout, () => this.#draw(false))),
    ];
    this.layout = frameFor(stage, null, tools);
    this.layout.panel.changed = (turned) => this.#followThePanel(turned);
    this.connection = new Connection(id, state, (changed) => this.#draw(changed, false), left);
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

  /**
   * @param {boolean} changed True if there is something new to look at.
   * @param {boolean} isAnswering True if the player has given a part of an answer, such as a selection.
   */
  #draw(changed, isAnswering = !changed) {
    const { layout } = this;
    const { scene, notices } = this.connection.state;
    // Within a turn, the figure that last acted stays picked.
    if (changed) this.#scratch = scene.turn === this.#turn ? { last: this.#scratch.last } : {};
    this.#turn = scene.turn;
    const shown = this.#interaction();
    const warnings = notices.map((notice) => ({ element: callout(notice), todo: true }));
    this.#shown = shown;
    layout.element.classList.toggle("filling-in", Boolean(shown.isForm));
    keepingFocus(() => {
      replace(layout.thumbs, ...this.#thumbs());
      const keepsItsPlace = this.#fixing && this.#hasFixed() && !shown.lines?.some(({ todo }) => todo);
      const lines = [...warnings, ...(shown.lines ?? [])];
      layout.panel.show({ ...shown, lines }, changed && !keepsItsPlace, isAnswering);
    });
  }

  /** Match the board and the big button to the page that the panel is on. @param {boolean} turned */
  #followThePanel(turned) {
    const [{ layout, connection }, shown] = [this, this.#shown];
    const { passages, isOnLastPage, hasMore } = layout.panel;
    const mustReadOn = hasMore && !this.#fixing;
    this.#next.textContent = mustReadOn ? "Read on ↓" : isOnLastPage ? (shown.next?.label ?? "Choose above") : "Next";
    this.#next.disabled = !mustReadOn && isOnLastPage && !shown.next;
    const tap = (/** @type {Hit} */ hit) => showProfile(this.#game(), hit) || toast("Read this, then tap Next.");
    if (layout.view) layout.view.handlers = isOnLastPage ? shown : { tap };
    const overlay = { passages, ...(isOnLastPage && shown.overlay) };
    layout.show(connection.state.scene, overlay, connection.online ? "" : "Reconnecting…");
    if (!turned || this.#fixing) return;
    const hasOrders = passages.some(({ todo }) => todo) && !shown.canDrag && !layout.view?.board.free;
    layout.view?.present(isOnLastPage && !hasOrders ? shown.focus : []);
    const lines = shown.lines?.filter(({ element, passage }) => !element.hidden && !passage) ?? [];
    const told = [...lines.map(({ element }) => element.textContent), speechOf(passages.filter(({ mine }) => !mine))];
    speak([...told, isOnLastPage && shown.speech].filter(Boolean).join(". "));
  }

  #pressNext() {
    const { panel } = this.layout;
    if ((panel.hasMore && !this.#fixing) || !panel.isOnLastPage) panel.readOn();
    else this.#shown.next?.press();
  }

  /** @returns {OpenGame} */
  #game() {
    const { connection, stage } = this;
    const { state } = connection;
    return {
      stage,
      state,
      board: stage.boards[state.scene.map],
      scratch: this.#scratch,
      send: (input) => connection.send(input),
      preview: (input) => call(`games/${this.id}/previews`, { ...input, version: state.version }),
      redraw: () => this.#draw(false),
      relabel: () => this.#followThePanel(false),
      fix: () => this.#fix(true),
    };
  }

  /** @returns {Interaction} */
  #interaction() {
    const [{ connection, stage }, game] = [this, this.#game()];
    const { question, news } = connection.state;
    const [atTable, hasBoard] = [stage.mode !== "screen", stage.boards.length > 0];
    const why = (/** @type {Passage} */ order) => this.#why(order);
    if (this.#fixing && question && !(question.sheet && this.#hasFixed())) {
      const results = this.#hasFixed() ? newsLines({ ...news, old: [], oldPutBack: [] }, why, atTable) : [];
      return { ...(hasBoard ? fixTheBoard : fixTheBooks)(game, () => this.#fix(false)), lines: results };
    }
    this.#fixing = false;
    // A heading with nothing under it yet is not worth a page.
    const last = news.new.map(({ kind }) => ["turn", "phase"].includes(kind)).lastIndexOf(false);
    if (news.needsNext)
      return {
        lines: newsLines(news, why, atTable, (passage) => last < 0 || news.new.indexOf(passage) <= last),
        next: { label: "Next", press: () => connection.send({ do: "next" }) },
        tap: (hit) =>
          showProfile(game, hit) || toast(atTable ? "Carry this out, then tap Next." : "Tap Next to go on."),
      };
    const isAsked = (/** @type {Card} */ card) => JSON.stringify(card) === JSON.stringify(question?.card);
    const wanted = (/** @type {Passage} */ { kind, card }) =>
      card ? !isAsked(card) : kind !== "end" && !(kind === "phase" && question?.actors);
    const lines = newsLines(news, why, atTable, wanted);
    // A form takes the board's place, so whatever has to be done on the board comes before it.
    if (hasBoard && question?.sheet && lines.some(({ todo }) => todo))
      return { lines, next: { label: "Next", press: () => connection.send({ do: "next" }) } };
    return { ...(question ? this.#ask(game, question) : this.#showResult()), lines };
  }

  /** True once a fix has been made, so that what came of it is shown. */
  #hasFixed() {
    return this.connection.state.version !== this.#fixingFrom;
  }

  /** @param {OpenGame} game @param {Question} question */
  #ask(game, question) {
    if (question.handOver) return askInSecret(this.id, game, question);
    if (question.sheet) return askToConfirm(this.id, game, question, question.sheet);
    if (question.numbers) return askForReports(game, question);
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
    const answers = [linkButton(`#/replay/${this.id}/end/review`, "Review the game")];
    return {
      prompt: [verdict],
      answers,
      next: { label, press: () => location.assign(href) },
      speech: `${text} ${why}`,
    };
  }

  #thumbs() {
    const [{ connection }, { isForm, next }] = [this, this.#shown];
    const undo = { disabled: !connection.state.canUndo, "data-key": "undo" };
    return [
      button([icon("undo"), "Undo"], () => connection.send({ do: "undo" }), undo),
      // A long form can be confirmed from anywhere in it, but not by tapping on where Next was.
      isForm
        ? button(next?.label, () => next?.press(), { "data-key": "confirm" })
        : iconButton("back", "What just happened", () => this.#lookBack(), { "data-key": "back" }),
      this.#next,
    ];
  }

  #lookBack() {
    const { earlier, old, new: latest } = this.connection.state.news;
    const lines = linesOf([...earlier, ...old, ...latest], (order) => this.#why(order));
    const story = h("div", { class: "story" }, ...lines.map(({ element }) => element));
    sheet("What just happened", lines.length ? story : h("p", {}, "Nothing yet."));
    story.lastElementChild?.scrollIntoView();
  }

  /** @param {Passage} order */
  #why(order) {
    const { connection, layout } = this;
    const dialog = whySheet(order, (input) => connection.send(input));
    layout.spotlight(connection.state.scene, order, dialog, () => this.#followThePanel(false));
  }
}
