/** The play screen: one instruction at a time, with Next and Undo under the thumb. */

import { call, explain, recall, remember } from "./api.js";
import { asking } from "./asking.js";
import { commanding } from "./commanding.js";
import { canSpeak, speak, stayAwake } from "./device.js";
import { backLink, button, closing, h, icon, iconButton, keepingFocus, replace, sheet, toast } from "./dom.js";
import { downloads } from "./downloads.js";
import { field } from "./fields.js";
import { fixing } from "./fixing.js";
import { handingOver, reminders } from "./handover.js";
import { Layout, shortcuts } from "./layout.js";
import { Link } from "./link.js";
import { briefed, spoken, told, whySheet } from "./story.js";

/** In pixels: how much of a last line may be cut off, and how much stays in view when the panel is paged. */
const UNSEEN = 6;
const OVERLAP = 40;

/** @param {string} wanted @param {AbortSignal} left */
export async function playScreen(wanted, left) {
  const { id, stage, state } = await call(`games/${wanted}`);
  history.replaceState(null, "", `#/play/${id}`);
  const screen = new PlayScreen(id, stage, state, left);
  stayAwake(left);
  shortcuts({ n: "next", u: "undo", b: "back" }, left);
  return screen.layout.element;
}

class PlayScreen {
  /** @type {Table["scratch"]} */ #scratch = {};
  #fixing = false;
  #turn = 0;
  /** @type {Scheme["next"]} */ #next;
  #readingOn = false;

  /** @param {string} id @param {Stage} stage @param {GameState} state @param {AbortSignal} left */
  constructor(id, stage, state, left) {
    this.id = id;
    this.stage = stage;
    const tools = [
      iconButton("fix", "Fix the board", () => this.#fix(!this.#fixing)),
      iconButton("menu", "Menu", () => this.#menu()),
    ];
    const back = stage.campaign
      ? backLink(`#/campaign/${encodeURIComponent(stage.campaign)}`, "Back to the campaign")
      : backLink("#/", "Home");
    this.layout = new Layout(stage, back, tools);
    this.link = new Link(id, state, (changed) => this.#draw(changed), left);
    this.layout.panel.addEventListener("scroll", () => this.#offerWhatIsNext());
    new ResizeObserver(() => this.#offerWhatIsNext()).observe(this.layout.panel);
    // A phone that is locked or put away must not wake with a secret showing.
    document.addEventListener("visibilitychange", () => this.#scratch.uncovered && this.#draw(true), { signal: left });
    this.#draw(true);
  }

  /** @param {boolean} on */
  #fix(on) {
    if (on && !this.link.state.question) return toast("The game is over. Undo to go back into it.");
    this.#fixing = on;
    this.#draw(true);
  }

  /** @param {boolean} changed Whether there is something new to look at, and not only a new selection. */
  #draw(changed) {
    const { layout, link } = this;
    const { state } = link;
    // Within a turn, the figure that last acted stays picked.
    if (changed) this.#scratch = state.scene.turn === this.#turn ? { last: this.#scratch.last } : {};
    this.#turn = state.scene.turn;
    const scheme = this.#scheme();
    this.#next = scheme.next;
    layout.view.hands = scheme;
    layout.show(scheme.scene ?? state.scene, scheme.overlay, link.online ? "" : "Reconnecting…");
    const scrolled = layout.panel.querySelector(".strip")?.scrollLeft ?? 0;
    keepingFocus(() => {
      replace(layout.panel, ...state.notices.map((notice) => h("p", { class: "callout" }, notice)), ...scheme.panel);
      replace(layout.thumbs, ...this.#thumbs());
    });
    layout.panel.querySelector(".strip")?.scrollTo(scrolled, 0);
    layout.panel.querySelector('.strip [aria-pressed="true"]')?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (changed && !this.#fixing) this.#present(scheme);
    this.#offerWhatIsNext();
  }

  /** @param {Scheme} scheme */
  #present(scheme) {
    const { layout } = this;
    const about = layout.view.pointsOf(scheme.overlay?.passages ?? []);
    layout.view.camera.show([...(scheme.focus ?? []), ...about]);
    layout.panel.scrollTop = 0;
    // An instruction must be read first, but old news need not push the question out of sight.
    if (!layout.panel.querySelector(".large, .callout")) layout.panel.querySelector(".prompt")?.scrollIntoView();
    speak(scheme.speech ?? "");
  }

  /** The big button never passes over an order, or answers a question, that is still below the panel's edge. */
  #offerWhatIsNext() {
    const { panel, thumbs } = this.layout;
    const last = panel.querySelector(".prompt") ?? panel.lastElementChild;
    const hidden = last ? last.getBoundingClientRect().bottom - panel.getBoundingClientRect().bottom : 0;
    this.#readingOn = hidden > UNSEEN && !this.#fixing;
    const big = /** @type {HTMLButtonElement} */ (thumbs.querySelector("[data-key=next]"));
    big.textContent = this.#readingOn ? "Read on ↓" : (this.#next?.label ?? "Choose above");
    big.disabled = !this.#readingOn && !this.#next;
  }

  #pressNext() {
    if (!this.#readingOn) return this.#next?.press();
    const { panel } = this.layout;
    panel.scrollBy(0, panel.clientHeight - OVERLAP);
    this.#offerWhatIsNext();
  }

  /** @returns {Scheme} */
  #scheme() {
    const { link, stage } = this;
    const { state } = link;
    /** @type {Table} */
    const table = {
      stage,
      state,
      board: stage.boards[state.scene.map],
      scratch: this.#scratch,
      send: (input) => link.send(input),
      redraw: () => this.#draw(false),
    };
    const { question, recap } = state;
    if (this.#fixing && question) return fixing(table, () => this.#fix(false));
    this.#fixing = false;
    const beat = state.beats[state.seen];
    if (beat) {
      return {
        panel: [told(beat.passages, (order) => this.#why(beat.scene, order))],
        next: {
          label: state.beats.length > 1 ? `Next (${state.seen + 1} of ${state.beats.length})` : "Next",
          press: () => link.see(state.seen + 1),
        },
        scene: beat.scene,
        overlay: { passages: beat.passages },
        speech: spoken(beat.passages),
        tap: () => toast("Carry out this order, then tap Next."),
      };
    }
    const scheme = question ? this.#asking(table, question) : this.#ending();
    const putBack =
      state.putBack.length > 0 &&
      h(
        "div",
        { class: "callout" },
        h("b", {}, "On your board"),
        h("ul", {}, ...state.putBack.map((line) => h("li", {}, line))),
      );
    const lately = recap.filter((passage) => passage.kind !== "end" && !(passage.kind === "phase" && question?.actors));
    const interrupted = lately.some((passage) => passage.kind === "order" && (!passage.mine || passage.notable));
    const shown =
      putBack || (lately.length > 0 && told(lately, (order) => this.#why(state.scene, order), { large: interrupted }));
    return {
      ...scheme,
      panel: [shown || null, ...scheme.panel],
      overlay: { passages: putBack ? [] : lately, ...scheme.overlay },
      speech: `${spoken(lately.filter((passage) => !passage.mine))}. ${scheme.speech}`,
    };
  }

  /** @param {Table} table @param {Question} question */
  #asking(table, question) {
    if (question.handOver) return handingOver(this.id, table, question);
    return question.actors ? commanding(table, question) : asking(table, question);
  }

  /** @returns {Scheme} */
  #ending() {
    const { scene, keepers } = this.link.state;
    const { won = false, text = "", why = "" } = scene.result ?? {};
    const verdict = h(
      "div",
      { class: "verdict" },
      h("h2", {}, won && Object.keys(keepers).length < 2 ? "Victory" : "Game over"),
      h("p", {}, h("b", {}, text), ` ${why}`),
    );
    const { campaign } = this.stage;
    const [label, address] = campaign
      ? ["On with the campaign", `campaign/${encodeURIComponent(campaign)}`]
      : ["Watch the replay", `replay/${this.id}`];
    return {
      panel: [verdict],
      next: { label, press: () => location.assign(`#/${address}`) },
      speech: `${text} ${why}`,
    };
  }

  #thumbs() {
    const { link } = this;
    const { seen, canUndo } = link.state;
    // The second half of a double tap would answer a prompt that the player has not read.
    const single = (/** @type {() => void} */ press) => (/** @type {MouseEvent} */ event) =>
      event.detail < 2 && press();
    return [
      button([icon("undo"), "Undo"], () => link.send({ do: "undo" }), { disabled: !canUndo, "data-key": "undo" }),
      seen > 0 &&
        !this.#fixing &&
        iconButton("back", "Show the last instruction again", () => link.see(seen - 1), { "data-key": "back" }),
      h("button", { type: "button", class: "primary", click: single(() => this.#pressNext()), "data-key": "next" }),
    ];
  }

  /** @param {Scene} scene @param {Passage} order */
  #why(scene, order) {
    const dialog = whySheet(order, (number, text) => this.link.send({ do: "take", number, text }));
    this.layout.spotlight(scene, order, dialog, () => this.#draw(true));
  }

  #menu() {
    const { id, link } = this;
    const toggle = (
      /** @type {string} */ label,
      /** @type {boolean} */ value,
      /** @type {(on: boolean) => void} */ change,
    ) => field({ name: label, label, kind: "switch", value, choices: [] }, (text) => change(text === "true"));
    const real = (/** @type {string} */ kind, /** @type {string} */ label) =>
      toggle(label, link.state.fix.real.includes(kind), (on) => {
        const kinds = [...link.state.fix.real.filter((other) => other !== kind), ...(on ? [kind] : [])];
        return link.send({ do: "correct", text: `set real ${kinds.join(" ") || "none"}` });
      });
    const briefing = () =>
      call(`games/${id}/briefing`).then(
        (page) => sheet("Briefing", ...briefed(page.briefing, page.briefing[1][0].startsWith("Changed") ? 2 : 1)),
        (error) => toast(explain(error)),
      );
    sheet(
      "Menu",
      h(
        "div",
        { class: "choices pairs" },
        h("a", { class: "button", href: `#/replay/${id}/end` }, "Past instructions"),
        button("Briefing", briefing),
        button(
          "Redo",
          closing(() => link.send({ do: "redo" })),
          { disabled: !link.state.canRedo },
        ),
        button(
          "Fix the board",
          closing(() => this.#fix(true)),
        ),
        button("Share or back up…", () => sheet("Share or back up", h("div", { class: "choices" }, ...downloads(id)))),
        button(
          "Concede",
          closing(() => link.send({ do: "correct", text: "concede" })),
          { disabled: !link.state.question },
        ),
        ...reminders(id, link.state.keepers),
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
