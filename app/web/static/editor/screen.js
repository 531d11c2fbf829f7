/** The board editor: straighten a photo, trace it, fill the mission's checklist, and save. */

import { Camera } from "../board/camera.js";
import { handles, patterns } from "../board/drawing.js";
import { listenForGestures } from "../board/gestures.js";
import { boardFrame } from "../board/view.js";
import { address, pathOf } from "../lib/addresses.js";
import { call, once, Refused, setBusy, showError } from "../lib/api.js";
import { backLink, button, filePicker, icon, iconButton } from "../lib/buttons.js";
import { h, keepingFocus, replace, svg } from "../lib/dom.js";
import { segments } from "../lib/fields.js";
import { clamp, distance } from "../lib/geometry.js";
import { choiceSheet, sheetButton, toast } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { callout, choiceList, choicePairs, promptLine, row, topBar } from "../lib/widgets.js";
import { Drafts } from "./drafts.js";
import { gridEditor } from "./grid-editor.js";
import { clockwise, shrinkPhoto, straightenPhoto } from "./photo.js";
import { checklist, markPlace } from "./places.js";
import { checkAndSave, freeName } from "./save.js";
import { terrainEditor } from "./terrain-editor.js";
import { zoneEditor } from "./zone-editor.js";

const MOST_SQUARES = 100;
/** @type {Record<string, (page: EditorPage) => BoardEditor>} */
const EDITORS = { grid: gridEditor, zones: zoneEditor, table: terrainEditor };
/** How far from its aim a finger may land, in pixels. */
const FINGER = 9;
/** More tools than this do not fit in one row of a phone. */
const MOST_SEGMENTS = 4;

/** @param {string} mission @param {string} number @param {string} campaign The one that it is played in, if any. */
export async function editorScreen(mission, number, campaign = "") {
  const path = pathOf("missions", mission, "maps", number);
  /** @type {EditorPage} */ const page = await call(path);
  const editor = EDITORS[page.kind](page);
  const saved = page.current
    ? await savedDraft(editor, page.current)
    : newDraft(page, editor.blank(freeName(page, `My ${page.title} ${number}`), ...editor.usualSize));
  return new EditorScreen(path, address("mission", mission, campaign), page, editor, new Drafts(path, saved)).element;
}

/** A draft that begins from nothing. @param {EditorPage} page @param {DraftBoard} board @returns {Draft} */
function newDraft({ layout }, board) {
  const origin = { board: "", version: "", layout };
  return { step: "start", board, corners: [], size: [0, 0], taken: "", flat: "", origin };
}

/** A draft that begins from a saved board. @param {BoardEditor} editor @param {SavedBoard} saved @returns {Promise<Draft>} */
async function savedDraft(editor, { file, photo, origin }) {
  const board = await editor.fromFile(/** @type {BoardFile} */ (file));
  return { step: "trace", board, corners: [], size: [0, 0], taken: "", flat: photo ?? "", origin };
}

/** True if what a draft began from has been changed since. @param {EditorPage} page @param {Draft} draft */
const isStale = ({ layout, saved }, { origin }) =>
  origin.layout !== layout ||
  saved.some((other) => other.origin.board === origin.board && other.origin.version !== origin.version);

/** The draft with no unfinished outline, whose corners would tangle with the next. @param {Draft} draft */
const withoutOutline = (draft) =>
  draft.board.corners?.length ? { ...draft, board: { ...draft.board, corners: [] } } : draft;

/** The photo, under the grid's lines. @param {DraftBoard} board @param {string} photo */
function backdrop({ columns, rows }, photo) {
  const [width, height] = [columns * 100, rows * 100];
  const lines = [
    ...Array.from({ length: columns + 1 }, (_, x) => `M${x * 100} 0v${height}`),
    ...Array.from({ length: rows + 1 }, (_, y) => `M0 ${y * 100}h${width}`),
  ];
  return [
    photo && svg("image", { class: "photo", href: photo, width, height, preserveAspectRatio: "none" }),
    svg("path", { class: "cells", d: lines.join("") }),
  ];
}

class EditorScreen {
  #tool;
  /** @type {Record<string, string>} */ #choices = {};
  #queue = Promise.resolve();
  #waiting = 0;
  /** A message that shows until the next change. */
  #notice = "";
  /** The place being marked; empty for the first that is missing. */
  #marking = "";
  /** @type {Record<string, number>} How many more of a numbered place the player has asked for. */ #more = {};
  #world = svg("g", { class: "world" });
  #frame = svg(
    "svg",
    { class: "board", role: "img", "aria-label": "The board being traced" },
    ...patterns(),
    this.#world,
  );
  #panel = h("section", { class: "panel", tabindex: 0, "aria-label": "Tools" });
  #thumbs = h("div", { class: "thumbs" });
  #camera = new Camera(this.#frame, this.#world);

  /** @param {string} path @param {string} back @param {EditorPage} page @param {BoardEditor} editor @param {Drafts} drafts */
  constructor(path, back, page, editor, drafts) {
    this.path = path;
    this.back = back;
    this.page = page;
    this.editor = editor;
    this.#tool = Object.keys(editor.tools)[0];
    this.#world.classList.add(`${page.kind}-board`);
    this.drafts = drafts;
    // The saved board comes first, and the draft stays one Undo behind it. A draft with none saved can only go on.
    if (page.current && isStale(page, drafts.now)) {
      drafts.add(drafts.saved);
      this.#notice =
        "This board was changed elsewhere, and you see it as it is now. Undo goes back to your unsaved draft.";
    }

    const menu = iconButton("menu", "Menu", () => this.#menu());
    const header = topBar(backLink(back, "Back"), "Your board", page.title, menu);
    const board = boardFrame(this.#camera);
    this.element = h("main", { class: "board-screen editor" }, header, h("div"), board, this.#panel, this.#thumbs);
    listenForGestures(this.#frame, this.#camera, {
      tap: (at) => this.#finish(at, at),
      grab: (from) => ({
        move: (to) => {
          const preview = this.#afterStroke(from, to);
          this.#drawBoard(preview ?? this.#draft);
          if (!preview) this.#world.append(svg("polyline", { class: "handle", points: [from, to].join(" ") }));
        },
        end: (to) => (to ? this.#finish(from, to) : this.#draw()),
      }),
    });
    this.#draw();
  }

  get #draft() {
    return this.drafts.now;
  }

  get #checklist() {
    return checklist(this.page, this.#draft.board, this.#more);
  }

  /** @param {Draft} draft */
  #commit(draft, notice = "") {
    this.drafts.add(draft);
    this.#notice = notice;
    const marked = this.#checklist.find(({ name }) => name === this.#marking);
    if (marked?.shape === "spot") this.#marking = "";
    this.#draw();
  }

  /** @param {Point} from @param {Point} to @returns {Stroke} */
  #stroke(from, to) {
    return { tool: this.#tool, choice: this.#choice(), from, to, reach: FINGER / this.#camera.scale };
  }

  /** The draft after a stroke, or null if the editor must finish it. @param {Point} from @param {Point} to @returns {Draft | null} */
  #afterStroke(from, to) {
    const draft = this.#draft;
    const { step, board, corners } = draft;
    if (step === "corners") {
      const gaps = corners.map((corner) => distance(corner, from));
      const nearest = Math.min(...gaps);
      const moving = corners.length === 4 || nearest * this.#camera.scale < 30;
      const held = gaps.indexOf(nearest);
      const after = moving ? corners.map((corner, index) => (index === held ? to : corner)) : [...corners, to];
      return { ...draft, corners: after };
    }
    const place = this.#currentPlace();
    if (step === "places" && place) {
      const locations = this.editor.locationsIn(board, place.shape === "spot" ? to : from, to);
      return { ...draft, board: markPlace(board, place, locations) };
    }
    if (step !== "trace") return draft;
    const changed = this.editor.apply(board, this.#stroke(from, to));
    return changed && { ...draft, board: changed };
  }

  /** Strokes and taps act in the order they were made, though some wait for the server. @param {() => unknown} act */
  #inTurn(act) {
    const acting = this.#waiting ? this.#queue.then(act) : act();
    if (!(acting instanceof Promise)) return;
    this.#waiting++;
    setBusy(true);
    this.#queue = acting.catch(showError).then(() => {
      if (!--this.#waiting) setBusy(false);
    });
  }

  /** @param {Point} from @param {Point} to */
  #finish(from, to) {
    this.#inTurn(() => {
      const [draft, now] = [this.#draft, this.#afterStroke(from, to)];
      const commit = (/** @type {Draft} */ after) => this.#commit(after, this.#lossNotice(draft, after));
      if (now) return commit(now);
      return this.editor.finish?.(draft.board, this.#stroke(from, to)).then(
        (board) => commit({ ...draft, board }),
        (error) => {
          this.#commit(error instanceof Refused ? withoutOutline(draft) : draft);
          throw error;
        },
      );
    });
  }

  /** A sentence on what else a stroke has removed, or "". @param {Draft} before @param {Draft} after */
  #lossNotice(before, after) {
    const lost = this.editor.tools[this.#tool].losses?.(before.board, after.board);
    return before.step === "trace" && lost?.length
      ? `That also removed: ${lost.join("; ")}. Undo puts it all back.`
      : "";
  }

  /** The kind or the text that goes with the tool in hand. */
  #choice() {
    return this.#choices[this.#tool] ?? Object.keys(this.editor.tools[this.#tool].kinds ?? { "": "" })[0];
  }

  /** The first place that the mission needs and that is not marked. */
  #missingPlace() {
    return this.#checklist.find(({ name, optional }) => !optional && !this.#draft.board.places[name]?.length);
  }

  #currentPlace() {
    const [list, missing] = [this.#checklist, this.#missingPlace()];
    // Several spots take several taps, so that item stays until the player picks another.
    if (!this.#marking && missing?.shape === "spots" && this.#draft.step === "places") this.#marking = missing.name;
    return list.find(({ name }) => name === this.#marking) ?? missing;
  }

  /** @param {Draft} draft */
  #drawBoard({ step, board, corners, size, taken, flat }) {
    const onPhoto = step === "corners";
    /** @type {Point} */ const far = onPhoto ? size : [board.columns * 100, board.rows * 100];
    const margin = far[0] / 25;
    const points = clockwise(corners.length ? corners : [[0, 0]]).join(" ");
    const picture = [
      svg("image", { href: this.drafts.photo(taken), width: size[0], height: size[1] }),
      svg("polygon", { class: "handle", points }),
      ...handles(corners, margin / 2),
    ];
    replace(
      this.#world,
      ...(onPhoto ? picture : [...backdrop(board, this.drafts.photo(flat)), ...this.editor.draw(board)]),
    );
    if (this.#camera.corners[1]?.join() === [far[0] + margin, far[1] + margin].join()) return;
    this.#camera.corners = [
      [-margin, -margin],
      [far[0] + margin, far[1] + margin],
    ];
    this.#camera.show([]);
  }

  #draw() {
    this.#drawBoard(this.#draft);
    const steps = {
      start: this.#startStep,
      corners: this.#cornersStep,
      trace: this.#traceStep,
      places: this.#placesStep,
    };
    const { panel, next } = steps[this.#draft.step].call(this);
    const undo = () =>
      this.#inTurn(() => {
        this.drafts.undo();
        this.#notice = "";
        this.#draw();
      });
    keepingFocus(() => {
      replace(this.#panel, this.#notice && callout(this.#notice), ...panel);
      replace(
        this.#thumbs,
        button([icon("undo"), "Undo"], undo, { disabled: !this.drafts.canUndo, "data-key": "undo" }),
        next && button(next.label, next.press, { class: "primary", "data-key": "next" }),
      );
    });
    if (this.#notice) this.#panel.scrollTop = 0;
  }

  /** @param {Draft["step"]} step @param {Partial<Draft>} changes */
  #go(step, changes = {}) {
    this.#inTurn(() => this.#commit({ ...withoutOutline(this.#draft), step, ...changes }));
  }

  #sizeFields() {
    if (!this.editor.noun) return null;
    const fields = /** @type {const} */ (["columns", "rows"]).map((side) => {
      const change = (/** @type {InputChange} */ { target }) => {
        const value = clamp(Math.round(target.valueAsNumber) || 1, 1, MOST_SQUARES);
        const sized = { ...this.#draft.board, [side]: value };
        const board = this.editor.blank(sized.name, sized.columns, sized.rows);
        target.valueAsNumber = value;
        this.drafts.add({ ...this.#draft, board });
        this.#drawBoard(this.#draft);
      };
      const value = this.#draft.board[side];
      const input = h("input", { type: "number", class: "short", min: 1, max: MOST_SQUARES, value, change });
      return h("label", { class: "field" }, capital(side), input);
    });
    return choicePairs(...fields);
  }

  /** @returns {Interaction} */
  #startStep() {
    const picker = filePicker(async (file) => {
      const photo = await shrinkPhoto(file).catch(() =>
        toast("That file is not a picture that this browser can read."),
      );
      if (!photo) return;
      this.#go("corners", { taken: this.drafts.addPhoto(photo.url), corners: [], size: [photo.width, photo.height] });
    }, "image/*");
    const saved = this.page.saved.map((board) =>
      button(`Use ${board.file.name}`, () =>
        this.#inTurn(async () => this.#commit(await savedDraft(this.editor, board))),
      ),
    );
    const noPhoto = button("Draw it with no photo", () => this.#go("trace"));
    return {
      panel: [
        promptLine("Start from a photo", "Get all four corners of the board in it. A slant does not matter."),
        choiceList(...saved, noPhoto),
        this.#sizeFields(),
        ...this.page.problems.map((problem) => callout(`This file of yours is left out. ${problem}`)),
        picker,
      ],
      next: { label: "Choose a photo", press: () => picker.click() },
    };
  }

  /** @returns {Interaction} */
  #cornersStep() {
    const { corners } = this.#draft;
    const straighten = async () => {
      const { columns, rows } = this.#draft.board;
      const taken = this.drafts.photo(this.#draft.taken);
      if (!taken) return toast("This browser had no room to keep the photo. Undo, and choose it again.");
      if (corners.length < 4) return toast("Tap all four corners first.");
      this.#go("trace", { flat: this.drafts.addPhoto(await straightenPhoto(taken, corners, columns, rows)) });
    };
    const hint =
      corners.length < 4
        ? `${4 - corners.length} to go.`
        : `Drag one to adjust it.${this.editor.noun && ` Then count the ${this.editor.noun}.`}`;
    return {
      panel: [promptLine("Tap the board's four corners", hint), this.#sizeFields()],
      next: { label: "Straighten", press: straighten },
    };
  }

  /** @returns {Interaction} */
  #traceStep() {
    const tools = Object.fromEntries(Object.entries(this.editor.tools).map(([name, { label }]) => [name, label]));
    const { hint, kinds, text } = this.editor.tools[this.#tool];
    const pick = (/** @type {string} */ tool) =>
      this.#inTurn(() => {
        const draft = tool === this.#tool ? this.#draft : withoutOutline(this.#draft);
        this.#tool = tool;
        this.#commit(draft);
      });
    const choose = (/** @type {string} */ choice) =>
      this.#inTurn(() => {
        this.#choices[this.#tool] = choice;
        if (kinds) this.#draw();
      });
    /** @param {Record<string, string>} labels @param {string} picked @param {(name: string) => void} press */
    const toggles = (labels, picked, press) =>
      row(
        ...Object.entries(labels).map(([name, label]) =>
          button(label, () => press(name), { "aria-pressed": String(name === picked) }),
        ),
      );
    const typed = (/** @type {InputChange} */ event) => choose(event.target.value.trim());
    return {
      panel: [
        promptLine("Trace the board", hint),
        Object.keys(tools).length > MOST_SEGMENTS
          ? toggles(tools, this.#tool, pick)
          : segments("Tool", tools, this.#tool, pick),
        kinds && toggles(kinds, this.#choice(), choose),
        text &&
          h("label", { class: "field" }, text, h("input", { value: this.#choice(), maxlength: 20, input: typed })),
      ],
      next: this.page.places.length
        ? { label: "Mark the places", press: () => this.#go("places") }
        : { label: "Check and save", press: () => this.#check() },
    };
  }

  /** @returns {Interaction} */
  #placesStep() {
    const current = this.#currentPlace();
    const { board } = this.#draft;
    const mark = (/** @type {string} */ name) => () => {
      this.#marking = name;
      this.#draw();
    };
    const addOne = (/** @type {string} */ name) => () => {
      this.#more[name] = (this.#more[name] ?? 0) + 1;
      this.#draw();
    };
    const items = this.#checklist.map(({ name, label, optional }) => {
      const text = `${board.places[name]?.length ? "✓" : "○"} ${capital(label)}${optional ? ", if any" : ""}`;
      return button(text, mark(name), { "aria-pressed": String(name === current?.name), "data-key": name });
    });
    const more = this.page.places
      .filter(({ name }) => name.endsWith("*"))
      .map(({ name, label }) => button(`Another ${label.replace(" #", "")}`, addOne(name), { class: "quiet" }));
    const back = button("Back to tracing", () => this.#go("trace"), { class: "quiet" });
    const verbs = /** @type {Record<string, string>} */ ({ spot: "Tap", area: "Drag over", spots: "Tap each of" });
    const prompt = current
      ? `${verbs[current.shape]} ${current.label}`
      : `Everything ${this.page.places.some(({ optional }) => optional) ? "that it needs " : ""}is marked`;
    const following = this.#missingPlace();
    const moveOn = current && board.places[current.name]?.length && following;
    return {
      panel: [h("h2", { class: "prompt" }, prompt), row(...items, ...more, back)],
      next: moveOn
        ? { label: "Next place", press: mark(following.name) }
        : { label: "Check and save", press: () => this.#check() },
    };
  }

  #check() {
    const done = () => {
      this.drafts.forget();
      location.assign(this.back);
    };
    this.#inTurn(() => checkAndSave(this.path, this.page, this.editor.toFile(this.#draft.board), this.drafts, done));
  }

  #menu() {
    const ours = () =>
      once(async () => {
        await call(`${this.path}/ours`, {});
        location.assign(this.back);
      });
    const { name, columns, rows } = this.#draft.board;
    const again = () => this.#go("start", newDraft(this.page, this.editor.blank(name, columns, rows)));
    choiceSheet(
      "Your board",
      sheetButton("Start again", again),
      this.page.inUse && button("Go back to the stand-in board", ours),
    );
  }
}
