/** The board editor: straighten a photo, trace it, fill the mission's checklist, and save. */

import { Camera } from "../board/camera.js";
import { patterns } from "../board/drawing.js";
import { listenForGestures } from "../board/gestures.js";
import { address, pathOf } from "../lib/addresses.js";
import { call, once, Refused, setBusy, showError } from "../lib/api.js";
import { button, filePicker } from "../lib/buttons.js";
import { h, replace, svg } from "../lib/dom.js";
import { clamp, distance } from "../lib/geometry.js";
import { choiceSheet, sheetButton, toast } from "../lib/sheets.js";
import { capital } from "../lib/text.js";
import { callout, choiceList, promptLine, softText } from "../lib/widgets.js";
import { Captions } from "./captions.js";
import { Drafts } from "./drafts.js";
import { Frame } from "./frame.js";
import { gridEditor } from "./grid-editor.js";
import { Marking } from "./marking.js";
import { shrinkPhoto, straightenPhoto, turnPhoto } from "./photo.js";
import { asTaken, backdrop } from "./pictures.js";
import { markPlace } from "./places.js";
import { quarterTurn, splice, turnedPhotos } from "./refits.js";
import { checkAndSave, freeName } from "./save.js";
import { columnName } from "./squares.js";
import { terrainEditor } from "./terrain-editor.js";
import { zoneEditor } from "./zone-editor.js";

const MOST_SQUARES = 100;
/** @type {Record<string, (page: EditorPage) => BoardEditor>} */
const EDITORS = { grid: gridEditor, zones: zoneEditor, table: terrainEditor };
/** How far from its aim a finger may land, in pixels. */
const FINGER = 9;
/** @type {Omit<Draft, "step" | "board" | "origin">} */
const NO_PHOTO = { corners: [], size: [0, 0], taken: "", flat: "", takenTurns: 0, flatTurns: 0 };

/** @param {string} mission @param {string} number @param {string} campaign The one that it is played in, if any. */
export async function editorScreen(mission, number, campaign = "") {
  const path = pathOf("missions", mission, "maps", number);
  /** @type {EditorPage} */ const page = await call(path);
  const editor = EDITORS[page.kind](page);
  const saved = page.current
    ? await savedDraft(editor, page.current)
    : newDraft(
        page,
        editor.blank(
          freeName(page, `My ${page.title} ${page.kind === "table" ? page.inches.join(" by ") : number}`),
          ...editor.usualSize,
        ),
      );
  const [game, name] = mission.split("/");
  const back = name === "skirmish" ? address("skirmish", game) : address("mission", mission, campaign);
  return new EditorScreen(path, back, page, editor, new Drafts(path, saved)).element;
}

/** A draft that begins from nothing. @param {EditorPage} page @param {DraftBoard} board @returns {Draft} */
function newDraft({ layout }, board) {
  const origin = { board: "", version: "", layout };
  return { step: "start", board, ...NO_PHOTO, origin };
}

/** A draft that begins from a saved board. @param {BoardEditor} editor @param {SavedBoard} saved @returns {Promise<Draft>} */
async function savedDraft(editor, { file, photo, origin }) {
  const board = await editor.fromFile(/** @type {BoardFile} */ (file));
  return { step: "trace", board, ...NO_PHOTO, flat: photo ?? "", origin };
}

/** True if what a draft began from has been changed since. @param {EditorPage} page @param {Draft} draft */
const isStale = ({ layout, saved }, { origin }) =>
  origin.layout !== layout ||
  saved.some((other) => other.origin.board === origin.board && other.origin.version !== origin.version);

/** The draft with no unfinished outline, whose corners would tangle with the next. @param {Draft} draft */
const withoutOutline = (draft) =>
  draft.board.corners?.length ? { ...draft, board: { ...draft.board, corners: [] } } : draft;

/** A sentence on what else a change has removed, or "". @param {string[]} lost */
const lossNotice = (lost = []) => (lost.length ? `That also removed: ${lost.join("; ")}. Undo puts it all back.` : "");

/** Buttons of which one is picked. @param {string} style @param {Record<string, string>} labels @param {string} picked @param {(name: string) => void} press */
const toggles = (style, labels, picked, press) =>
  h(
    "div",
    { class: `toggles ${style}`, role: "group", "aria-label": capital(style) },
    ...Object.entries(labels).map(([name, label]) =>
      button(label, () => press(name), { "aria-pressed": String(name === picked) }),
    ),
  );

class EditorScreen {
  #tool;
  /** @type {Record<string, string>} */ #choices = {};
  #queue = Promise.resolve();
  #waiting = 0;
  /** A message that shows until the next change. */
  #notice = "";
  #marking;
  #shapes = svg("g");
  #world = svg("g", { class: "world" }, this.#shapes);
  #picture = svg(
    "svg",
    { class: "board", role: "img", "aria-label": "The board being traced" },
    ...patterns(),
    this.#world,
  );
  #camera = new Camera(this.#picture, this.#world);
  #captions = new Captions(this.#camera);
  #frame;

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

    this.#marking = new Marking(page, editor, () => this.#commit(this.#draft));
    this.#world.append(this.#captions.element);
    const undo = () =>
      this.#inTurn(() => {
        this.drafts.undo();
        this.#notice = "";
        this.#draw();
      });
    this.#frame = new Frame(this.#camera, back, page.title, { undo, menu: () => this.#menu() });
    this.element = this.#frame.element;
    listenForGestures(this.#picture, this.#camera, {
      tap: (at) => this.#finish(at, at),
      grab: (from) =>
        ["start", "size"].includes(this.#draft.step)
          ? null
          : {
              move: (to) => {
                const preview = this.#afterStroke(from, to);
                this.#drawBoard(preview ?? this.#draft);
                if (!preview) this.#shapes.append(svg("polyline", { class: "handle", points: [from, to].join(" ") }));
              },
              end: (to) => (to ? this.#finish(from, to) : this.#draw()),
            },
    });
    this.#draw();
  }

  get #draft() {
    return this.drafts.now;
  }

  /** @param {Draft} draft */
  #commit(draft, notice = "") {
    this.drafts.add(draft);
    this.#notice = notice;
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
    const place = this.#marking.inHand(board);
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
      if (draft.step === "size") return this.#offerLines(to);
      if (draft.step === "places" && now) return this.#markPlace(now);
      const { losses } = this.editor.tools[this.#tool];
      const commit = (/** @type {Draft} */ after) => {
        this.#commit(after, lossNotice(losses?.(draft.board, after.board)));
        if (draft.step !== "trace") return;
        this.editor.ask?.(draft.board, after.board, this.#stroke(from, to), (board) =>
          this.#commit({ ...after, board }),
        );
      };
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

  /** @param {Draft} after */
  #markPlace(after) {
    const { board } = this.#draft;
    const place = this.#marking.inHand(board);
    if (!place) return toast("Pick a place from the list first.");
    if (after.board === board) return toast("Nothing is traced there.");
    this.#marking.stroked(place);
    this.#commit(after);
  }

  /** The kind or the text that goes with the tool in hand. */
  #choice() {
    return this.#choices[this.#tool] ?? Object.keys(this.editor.tools[this.#tool].kinds ?? { "": "" })[0];
  }

  /** @param {Draft} draft */
  #drawBoard(draft) {
    const { step, board } = draft;
    /** @type {Point} */ const far = step === "corners" ? draft.size : [board.columns * 100, board.rows * 100];
    const margin = far[0] / 25;
    if (this.#camera.corners[1]?.join() !== [far[0] + margin, far[1] + margin].join()) {
      this.#camera.corners = [
        [-margin, -margin],
        [far[0] + margin, far[1] + margin],
      ];
      this.#camera.show([]);
    }
    if (step === "corners") {
      replace(this.#shapes, ...asTaken(draft, this.drafts.photo(draft.taken)));
      return this.#captions.show([]);
    }
    const held = step === "places" ? this.#marking.inHand(this.#draft.board) : undefined;
    const under = backdrop(draft, this.drafts.photo(draft.flat));
    const [floor, ...over] = this.editor.draw(board);
    replace(this.#shapes, ...under, floor, ...this.#marking.shapes(board, held), ...over);
    const { numbers, names } = this.#marking.captions(board, held);
    const own = this.editor.captions(board, step !== "places" && this.#tool === "tile");
    this.#captions.show([...numbers, ...(step === "places" || !own.length ? names : []), ...own]);
  }

  #draw() {
    this.#drawBoard(this.#draft);
    const steps = {
      start: this.#startStep,
      corners: this.#cornersStep,
      size: this.#sizeStep,
      trace: this.#traceStep,
      places: this.#placesStep,
    };
    this.#frame.canUndo = this.drafts.canUndo;
    this.#frame.show(steps[this.#draft.step].call(this, this.#notice && callout(this.#notice)));
  }

  /** @param {Draft["step"]} step @param {Partial<Draft>} changes */
  #go(step, changes = {}) {
    this.#inTurn(() => this.#commit({ ...withoutOutline(this.#draft), step, ...changes }));
  }

  /** The draft with its tracing fitted to a new frame, and a notice of what did not fit. @param {Refit} change @returns {Promise<[Draft, string]>} */
  async #refitted(change) {
    const draft = withoutOutline(this.#draft);
    const board = await this.editor.refit(draft.board, change);
    return [{ ...draft, board }, lossNotice(this.editor.losses(draft.board, board))];
  }

  #turn() {
    this.#inTurn(async () => {
      let draft = withoutOutline(this.#draft);
      // An oblong board of a set size keeps it: its photo turns alone, or else it turns right round.
      const keepsItsSize = !this.editor.noun && draft.board.columns !== draft.board.rows;
      const isOnlyThePhoto = keepsItsSize && draft.step === "corners";
      for (let left = keepsItsSize && !isOnlyThePhoto ? 2 : 1; left > 0; left--) {
        const board = isOnlyThePhoto ? draft.board : await this.editor.refit(draft.board, quarterTurn(draft.board));
        draft = { ...draft, board, ...turnedPhotos(draft) };
      }
      this.#commit(draft);
    });
  }

  #sizeFields() {
    if (!this.editor.noun) return null;
    const fields = /** @type {const} */ (["columns", "rows"]).map((side, axis) => {
      const change = (/** @type {InputChange} */ { target }) =>
        this.#inTurn(async () => {
          const { board } = this.#draft;
          const count = clamp(Math.round(target.valueAsNumber) || board[side], 1, MOST_SQUARES);
          target.valueAsNumber = board[side];
          const [draft, notice] = await this.#refitted(
            splice(board, axis, Math.min(count, board[side]), count - board[side]),
          );
          target.valueAsNumber = count;
          if (notice) return this.#commit(draft, notice);
          // The panel stays, since a finger may be on its way to one of its buttons.
          this.drafts.add(draft);
          this.#frame.canUndo = this.drafts.canUndo;
          this.#drawBoard(draft);
        });
      const value = this.#draft.board[side];
      const input = h("input", { type: "number", inputmode: "numeric", min: 1, max: MOST_SQUARES, value, change });
      return h("label", {}, capital(side), input);
    });
    return h("div", { class: "counts" }, ...fields);
  }

  /** Offer to put in or take out a row or a column where the board was tapped. @param {Point} at */
  #offerLines(at) {
    const { board } = this.#draft;
    const size = [board.columns, board.rows];
    const [x, y] = size.map((count, axis) => clamp(Math.floor(at[axis] / 100), 0, count - 1));
    const offer = (/** @type {string} */ text, /** @type {number} */ axis, /** @type {number} */ count) => {
      const change = splice(board, axis, [x, y][axis], count);
      const press = () => this.#inTurn(async () => this.#commit(...(await this.#refitted(change))));
      return sheetButton(text, press, { disabled: change.size[axis] < 1 || change.size[axis] > MOST_SQUARES });
    };
    choiceSheet(
      `Column ${columnName(x)}, row ${y + 1}`,
      offer("Add a row above it", 1, 1),
      offer("Take out this row", 1, -1),
      offer("Add a column to its left", 0, 1),
      offer("Take out this column", 0, -1),
    );
  }

  /** @param {Child} notice @returns {EditorStep} */
  #startStep(notice) {
    const picker = filePicker(async (file) => {
      const photo = await shrinkPhoto(file).catch(() =>
        toast("That file is not a picture that this browser can read."),
      );
      if (!photo) return;
      this.#go("corners", { ...NO_PHOTO, taken: this.drafts.addPhoto(photo.url), size: [photo.width, photo.height] });
    }, "image/*");
    const saved = this.page.saved.map((board) =>
      button(`Use ${board.file.name}`, () =>
        this.#inTurn(async () => this.#commit(await savedDraft(this.editor, board))),
      ),
    );
    const size = this.page.kind === "table" ? `The table is ${this.page.inches.join(" by ")} inches. ` : "";
    const noPhoto = button("Draw it with no photo", () => this.#go("trace"));
    return {
      title: "Your board",
      panel: [
        notice,
        promptLine("Start from a photo", `${size}Get all four corners in it. A slant does not matter.`),
        this.#sizeFields(),
        choiceList(noPhoto, ...saved),
        ...this.page.problems.map((problem) => callout(`This file of yours is left out. ${problem}`)),
        picker,
      ],
      next: { label: "Choose a photo", press: () => picker.click() },
    };
  }

  /** @param {Child} notice @returns {EditorStep} */
  #cornersStep(notice) {
    const left = 4 - this.#draft.corners.length;
    const straighten = async () => {
      const { board, corners, taken, takenTurns } = this.#draft;
      const photo = await turnPhoto(this.drafts.photo(taken), takenTurns);
      if (!photo) return toast("This browser had no room to keep the photo. Undo, and choose it again.");
      if (left) return toast("Tap all four corners first.");
      const flat = this.drafts.addPhoto(await straightenPhoto(photo, corners, board.columns, board.rows));
      this.#commit({ ...this.#draft, step: "trace", flat, flatTurns: 0 });
    };
    const counting = this.editor.noun && `Count the ${this.editor.noun}, until the lines fit. `;
    const upright =
      this.page.kind === "table"
        ? "Turn it until Side A's edge is at the bottom."
        : "Turn the photo if it is sideways.";
    const prompt = left
      ? promptLine("Tap the board's four corners", `${left} to go. ${upright}`)
      : promptLine("Check the grid, then straighten", `${counting}Drag a corner to adjust it.`);
    return {
      title: "Your photo",
      panel: [this.#sizeFields(), prompt, notice],
      aside: { label: "Turn", press: () => this.#turn() },
      next: { label: "Straighten", press: () => this.#inTurn(straighten) },
    };
  }

  /** @param {Child} notice @returns {EditorStep} */
  #sizeStep(notice) {
    const hint =
      "Counts change at the right and the bottom. Or tap where a row or a column is missing, or one too many.";
    return {
      title: "Mend the size",
      panel: [
        this.#sizeFields(),
        notice || softText(`Your tracing is kept. ${hint}`),
        this.drafts.photo(this.#draft.taken) && button("Move the photo's corners", () => this.#go("corners")),
      ],
      aside: { label: "Turn", press: () => this.#turn() },
      next: { label: "Back to tracing", press: () => this.#go("trace") },
    };
  }

  /** @param {Child} notice @returns {EditorStep} */
  #traceStep(notice) {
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
    const typed = (/** @type {InputChange} */ event) => choose(event.target.value.trim());
    return {
      title: "Trace the board",
      panel: [
        toggles("tools", tools, this.#tool, pick),
        kinds && toggles("kinds", kinds, this.#choice(), choose),
        text &&
          h("label", { class: "field" }, text, h("input", { value: this.#choice(), maxlength: 20, input: typed })),
        notice || softText(hint),
      ],
      aside: this.editor.noun
        ? { label: "Size", press: () => this.#go("size") }
        : { label: "Turn", press: () => this.#turn() },
      next: this.page.places.length
        ? { label: "Mark the places", press: () => this.#go("places") }
        : { label: "Check and save", press: () => this.#check() },
    };
  }

  /** @param {Child} notice @returns {EditorStep} */
  #placesStep(notice) {
    const finish = { label: "Check and save", press: () => this.#check() };
    const aside = { label: "Trace", press: () => this.#go("trace") };
    return { title: "Mark the places", aside, ...this.#marking.step(this.#draft.board, notice, finish) };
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
      sheetButton("Check and save", () => this.#check()),
      sheetButton("Start again", again),
      this.page.inUse && button("Go back to the stand-in board", ours),
    );
  }
}
