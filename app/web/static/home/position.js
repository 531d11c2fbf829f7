/** "Set up a position": place the figures and set the counters, then play on or ask what the enemy does. */

import { address } from "../lib/addresses.js";
import { call, once, Refused, showError } from "../lib/api.js";
import { backLink, button, icon, iconButton } from "../lib/buttons.js";
import { h, keepingFocus, replace } from "../lib/dom.js";
import { segments } from "../lib/fields.js";
import { choiceSheet, sheetButton } from "../lib/sheets.js";
import { recall, remember } from "../lib/storage.js";
import { callout, promptLine, row, softText } from "../lib/widgets.js";
import { fixTheBoard } from "../play/corrections.js";
import { Layout, shortcuts } from "../play/layout.js";
import { linesOf, whySheet } from "../play/passages.js";
import { chosenOptions, createAndOpen, habits, realIn } from "./start.js";

/** @param {string} mission @param {AbortSignal} left */
export async function positionScreen(mission, left) {
  const screen = new PositionScreen(mission);
  await screen.open();
  shortcuts({ u: "undo" }, left);
  return screen.layout.element;
}

class PositionScreen {
  /** @type {Arranged[]} */ #earlier = [];
  /** @type {EnemyTurn | undefined} */ #answer;
  /** @type {OpenGame["scratch"]} */ #scratch = {};
  /** @type {Promise<unknown>} */ #sending = Promise.resolve();
  #byOwnBox = false;
  // These three are set once the screen has opened.
  layout = /** @type {Layout} */ ({});
  #stage = /** @type {Stage} */ ({});
  #position = /** @type {Arranged} */ ({});

  /** @param {string} mission */
  constructor(mission) {
    this.mission = mission;
    this.chosen = chosenOptions.get(address("mission", mission)) ?? { policy: "standard", settings: {} };
    this.key = `position:${mission}`;
  }

  /** Show the position that was last set up for this mission, unless it is for another side or no longer fits. */
  async open() {
    const { side = "", text = "" } = recall(this.key, { side: "", text: "" });
    this.chosen.side ??= side || undefined;
    const refused = (/** @type {unknown} */ error) => {
      if (!(error instanceof Refused)) throw error;
    };
    const kept =
      text && side === (this.chosen.side ?? "") && (await call("positions/changes", { text }).catch(refused));
    /** @type {PositionPage} */ const { stage, position, own_box } = kept || (await this.#fresh(false, 1));
    const tools = [iconButton("menu", "Menu", () => this.#menu())];
    this.layout = new Layout(stage, backLink(address("mission", this.mission), "Back to the mission"), tools);
    this.#stage = stage;
    this.#byOwnBox = own_box && habits.mode !== "screen";
    this.#position = position;
    this.#draw();
  }

  /** @param {boolean} empty @param {number} map @returns {Promise<PositionPage>} */
  #fresh(empty, map) {
    const { side, settings } = this.chosen;
    return call("positions", { mission: this.mission, side, settings, empty, map });
  }

  /** @param {Arranged} position */
  #show(position, undoable = true) {
    if (undoable) this.#earlier.push(this.#position);
    this.#position = position;
    this.#answer = undefined;
    this.#scratch = {};
    remember(this.key, { side: this.chosen.side ?? "", text: position.text });
    this.#draw();
  }

  /** Make a change, after any that is on its way. Return true if it was taken. @param {Partial<PositionChange>} change */
  #change(change) {
    const send = async () => {
      const reply = await call("positions/changes", { text: this.#position.text, ...change }).catch(showError);
      if (reply) this.#show(reply.position);
      else this.#draw();
      return Boolean(reply);
    };
    const taken = this.#sending.then(send);
    this.#sending = taken;
    return taken;
  }

  #undo() {
    const last = this.#earlier.pop();
    if (last) this.#show(last, false);
  }

  /** With the player's own box the orders come in a game, which asks before any stand-in acts. */
  async #ask() {
    if (this.#byOwnBox) {
      if (await this.#change({ phase: Object.keys(this.#position.phases).at(-1) })) this.#playOn();
      return;
    }
    once(async () => {
      await this.#sending;
      this.#answer = await call("positions/orders", { text: this.#position.text, policy: this.chosen.policy });
      this.#draw();
      this.layout.view.present();
    });
  }

  /** Play on from the board that is showing, which after an answer is the one that the enemy's orders leave. */
  async #playOn() {
    await this.#sending;
    const { text } = this.#answer?.after ?? this.#position;
    const how = {
      mode: habits.mode === "screen" ? "screen" : "table",
      real: realIn(this.mission),
      policy: this.chosen.policy,
    };
    createAndOpen("positions/games", { text, ...how }, "play");
  }

  #draw() {
    const { layout } = this;
    const interaction = this.#answer ? this.#orders(this.#answer) : this.#arranging();
    const { notices } = this.#answer?.after ?? this.#position;
    layout.view.handlers = interaction;
    layout.show((this.#answer ?? this.#position).scene, interaction.overlay, "Position");
    const playOn = button("Play on", () => this.#playOn(), { class: "primary" });
    const undo = () => (this.#answer ? this.#show(this.#position, false) : this.#undo());
    const disabled = !this.#answer && !this.#earlier.length;
    keepingFocus(() => {
      const prompt = [...(interaction.prompt ?? []), ...notices.map((notice) => callout(notice))];
      layout.panel.show({ ...interaction, prompt }, Boolean(this.#answer));
      replace(
        layout.thumbs,
        iconButton("undo", "Undo", undo, { disabled, "data-key": "undo" }),
        interaction.next && button(interaction.next.label, interaction.next.press, { class: "asking" }),
        playOn,
      );
    });
  }

  /** @returns {Interaction} */
  #arranging() {
    const { scene, fix, phase, phases } = this.#position;
    const stage = this.#stage;
    const send = (/** @type {PlayerInput} */ input) => this.#change({ correction: input.text });
    const game = {
      stage,
      state: { scene, fix },
      board: stage.boards[scene.map],
      scratch: this.#scratch,
      send,
      redraw: () => this.#draw(),
    };
    const fixing = fixTheBoard(game);
    const [prompt, ...controls] = fixing.prompt ?? [];
    const hint = prompt instanceof Element ? (prompt.querySelector("small")?.textContent ?? "") : "";
    const from = segments(`Play the ${stage.turn.toLowerCase()} on from`, phases, phase, (to) =>
      this.#change({ phase: to }),
    );
    return {
      ...fixing,
      prompt: [promptLine("Set up a position", hint), ...controls, from],
      next: { label: "What does the enemy do now?", press: () => this.#ask() },
    };
  }

  /** @param {EnemyTurn} answer @returns {Interaction} */
  #orders({ passages, scene, after }) {
    const why = (/** @type {Passage} */ order) =>
      this.layout.spotlight(scene, order, whySheet(order), () => this.#draw());
    const lines = linesOf(passages, why, { reasons: true });
    const any = passages.some((passage) => passage.kind === "order");
    return {
      lines,
      scrolls: true,
      prompt: [
        !any && softText("The enemy does nothing in this position."),
        row(button([icon("undo"), "Take these orders back"], () => this.#show(this.#position, false))),
      ],
      next: { label: "Keep that, and change more", press: () => this.#show(after) },
      overlay: { passages: [...new Set(lines.flatMap(({ passage }) => passage ?? []))] },
    };
  }

  #menu() {
    const maps = this.#stage.boards.map((_, index) => index + 1);
    const afresh = (/** @type {boolean} */ empty, /** @type {number} */ map) =>
      sheetButton(`${empty ? "An empty board" : "The mission's set-up"}${maps.length > 1 ? `, map ${map}` : ""}`, () =>
        once(async () => this.#show((await this.#fresh(empty, map)).position)),
      );
    const { file } = this.#answer?.after ?? this.#position;
    const href = `data:application/toml;charset=utf-8,${encodeURIComponent(file)}`;
    const download = `${this.mission.split("/")[1]}-position.toml`;
    choiceSheet(
      "Menu",
      h("a", { class: "button", href, download }, "Download the position"),
      h("h3", {}, "Start again from"),
      ...maps.flatMap((map) => [afresh(false, map), afresh(true, map)]),
    );
  }
}
