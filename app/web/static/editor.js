/** The board editor: straighten a photo, trace it, fill the mission's checklist, and save. */

import { call, explain, once, Refused } from "./api.js";
import { Camera } from "./camera.js";
import {
  address,
  backLink,
  button,
  callout,
  capital,
  closing,
  h,
  icon,
  iconButton,
  keepingFocus,
  pathOf,
  replace,
  sheet,
  svg,
  toast,
} from "./dom.js";
import { Drafts } from "./drafts.js";
import { patterns } from "./drawing.js";
import { segments } from "./fields.js";
import { listen } from "./gestures.js";
import { landscape } from "./landscaping.js";
import { clockwise, shrunk, straightened } from "./photo.js";
import { checkAndSave, freeName } from "./saving.js";
import { squares } from "./tracing.js";
import { zones } from "./zoning.js";

const MOST_SQUARES = 100;
/** How far from its aim a finger may land, in pixels. */
const FINGER = 9;
/** More tools than this do not fit in one row of a phone. */
const MOST_SEGMENTS = 4;

/** @param {string} mission @param {string} number @param {string} campaign The one that it is played in, if any. */
export async function editorScreen(mission, number, campaign = "") {
  const path = pathOf("missions", mission, "maps", number);
  /** @type {EditorPage} */ const page = await call(path);
  /** @type {Tracer} */ const tracer = { grid: squares, zones, table: landscape(page) }[page.kind];
  const saved = page.current
    ? await opened(tracer, page.current)
    : afresh(page, tracer.blank(freeName(page.saved, `My ${page.title} ${number}`), ...tracer.usual));
  return new Editor(path, address("mission", mission, campaign), page, tracer, new Drafts(path, saved)).element;
}

/** A draft that begins from nothing. @param {EditorPage} page @param {Traced} board @returns {Draft} */
function afresh({ layout }, board) {
  const origin = { board: "", version: "", layout };
  return { step: "start", board, corners: [], size: [0, 0], taken: "", flat: "", origin };
}

/** A draft that begins from a saved board. @param {Tracer} tracer @param {SavedTable} table @returns {Promise<Draft>} */
async function opened(tracer, table) {
  const [board, flat] = [await tracer.fromTable(table), table.photo ?? ""];
  return { step: "trace", board, corners: [], size: [0, 0], taken: "", flat, origin: table.origin };
}

/** True if what a draft began from has been changed since. @param {EditorPage} page @param {Draft} draft */
const isStale = ({ layout, saved }, { origin }) =>
  origin.layout !== layout ||
  saved.some((table) => table.origin.board === origin.board && table.origin.version !== origin.version);

/** The draft with no unfinished outline, whose corners would tangle with the next. @param {Draft} draft */
const withoutOutline = (draft) =>
  draft.board.corners?.length ? { ...draft, board: { ...draft.board, corners: [] } } : draft;

/** Marking the same locations again rubs them out. @param {Traced} board @param {Wanted} place @param {string[]} locations */
function placed(board, { name, shape }, locations) {
  const old = shape === "spot" ? [] : (board.places[name] ?? []);
  const rubbing = locations.every((location) => old.includes(location));
  const inside = rubbing
    ? old.filter((location) => !locations.includes(location))
    : [...old, ...locations.filter((location) => !old.includes(location))];
  return locations.length ? { ...board, places: { ...board.places, [name]: inside } } : board;
}

/** The photo, under the grid's lines. @param {Traced} board @param {string} photo */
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

class Editor {
  #tool;
  /** @type {Record<string, string>} */ #choices = {};
  #queue = Promise.resolve();
  #waiting = 0;
  /** It shows until the next change. */
  #notice = "";
  /** The place being marked; empty for the first that is missing. */
  #marking = "";
  /** @type {Record<string, number>} How many more of a numbered place the player has asked for. */ #more = {};
  #world = svg("g", { class: "world tracing" });
  #frame = svg(
    "svg",
    { class: "board", role: "img", "aria-label": "The board being traced", click: () => {} },
    ...patterns(),
    this.#world,
  );
  #panel = h("section", { class: "panel", tabindex: 0, "aria-label": "Tools" });
  #thumbs = h("div", { class: "thumbs" });
  #camera = new Camera(this.#frame, this.#world);

  /** @param {string} path @param {string} back @param {EditorPage} page @param {Tracer} tracer @param {Drafts} drafts */
  constructor(path, back, page, tracer, drafts) {
    this.path = path;
    this.back = back;
    this.page = page;
    this.tracer = tracer;
    this.#tool = Object.keys(tracer.tools)[0];
    this.#world.classList.toggle("zoning", tracer === zones);
    this.#world.classList.toggle("landscaping", page.kind === "table");
    this.drafts = drafts;
    // The saved board comes first, and the draft stays one Undo behind it. A draft with none saved can only go on.
    if (page.current && isStale(page, drafts.now)) {
      drafts.add(drafts.saved);
      this.#notice =
        "This board was changed elsewhere, and you see it as it is now. Undo goes back to your unsaved draft.";
    }

    const tools = h(
      "div",
      { class: "board-tools" },
      iconButton("fit", "Show the whole board", () => this.#camera.show([])),
    );
    const header = h(
      "header",
      { class: "bar" },
      backLink(back, "Back"),
      h("h1", {}, "Your board", h("small", {}, page.title)),
      iconButton("menu", "Menu", () => this.#menu()),
    );
    this.element = h(
      "main",
      { class: "table editor" },
      header,
      h("div"),
      h("div", { class: "board-frame" }, this.#frame, tools),
      this.#panel,
      this.#thumbs,
    );
    listen(this.#frame, this.#camera, {
      tap: (at) => this.#finish(at, at),
      grab: (from) => ({
        move: (to) => {
          const preview = this.#stroke(from, to);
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

  get #reach() {
    return FINGER / this.#camera.scale;
  }

  /** @param {Draft} draft */
  #commit(draft) {
    this.drafts.add(draft);
    this.#notice = "";
    const marked = this.#checklist().find(({ name }) => name === this.#marking);
    if (marked?.shape === "spot") this.#marking = "";
    this.#draw();
  }

  /** The draft after a stroke, or null if the tracer must finish it. @param {Point} from @param {Point} to @returns {Draft | null} */
  #stroke(from, to) {
    const draft = this.#draft;
    const { step, board, corners } = draft;
    if (step === "corners") {
      const gaps = corners.map(([x, y]) => Math.hypot(x - from[0], y - from[1]));
      const nearest = Math.min(...gaps);
      const moving = corners.length === 4 || nearest * this.#camera.scale < 30;
      const held = gaps.indexOf(nearest);
      return {
        ...draft,
        corners: moving ? corners.map((corner, index) => (index === held ? to : corner)) : [...corners, to],
      };
    }
    const place = this.#current();
    if (step === "places" && place)
      return {
        ...draft,
        board: placed(board, place, this.tracer.under(board, place.shape === "spot" ? to : from, to)),
      };
    if (step !== "trace") return draft;
    const changed = this.tracer.stroke(board, this.#tool, this.#choice(), from, to, this.#reach);
    return changed && { ...draft, board: changed };
  }

  /** Strokes and taps act in the order they were made, though some wait for the server. @param {() => unknown} act */
  #inTurn(act) {
    const acting = this.#waiting ? this.#queue.then(act) : act();
    if (!(acting instanceof Promise)) return;
    this.#waiting++;
    document.body.setAttribute("aria-busy", "true");
    this.#queue = acting
      .catch((error) => toast(explain(error)))
      .then(() => {
        if (!--this.#waiting) document.body.removeAttribute("aria-busy");
      });
  }

  /** @param {Point} from @param {Point} to */
  #finish(from, to) {
    this.#inTurn(() => {
      const [draft, now] = [this.#draft, this.#stroke(from, to)];
      if (now) return this.#commit(now);
      return this.tracer.finish?.(draft.board, this.#tool, this.#choice(), from, to, this.#reach).then(
        (board) => this.#commit({ ...draft, board }),
        (error) => {
          this.#commit(error instanceof Refused ? withoutOutline(draft) : draft);
          throw error;
        },
      );
    });
  }

  /** The kind or the text that goes with the tool in hand. */
  #choice() {
    return this.#choices[this.#tool] ?? Object.keys(this.tracer.tools[this.#tool].kinds ?? { "": "" })[0];
  }

  /** The mission's places, with each numbered kind spelt out. @returns {Wanted[]} */
  #checklist() {
    const marked = Object.keys(this.#draft.board.places);
    return this.page.places.flatMap((place) => {
      if (!place.name.endsWith("*")) return [place];
      const stem = place.name.slice(0, -1);
      const highest = Math.max(
        0,
        ...marked.map((name) => (name.startsWith(stem) && Number(name.slice(stem.length))) || 0),
      );
      const length = Math.max(highest, place.usual + (this.#more[place.name] ?? 0));
      return Array.from({ length }, (_, n) => ({
        ...place,
        name: stem + (n + 1),
        label: place.label.replace("#", String(n + 1)),
      }));
    });
  }

  /** The first place that the mission needs and that is not marked. */
  #missing() {
    return this.#checklist().find(({ name, optional }) => !optional && !this.#draft.board.places[name]?.length);
  }

  #current() {
    const [list, missing] = [this.#checklist(), this.#missing()];
    // Several spots take several taps, so that item stays until the player picks another.
    if (!this.#marking && missing?.shape === "spots" && this.#draft.step === "places") this.#marking = missing.name;
    return list.find(({ name }) => name === this.#marking) ?? missing;
  }

  /** @param {Draft} draft */
  #drawBoard({ step, board, corners, size, taken, flat }) {
    const onPhoto = step === "corners";
    /** @type {Point} */ const far = onPhoto ? size : [board.columns * 100, board.rows * 100];
    const margin = far[0] / 25;
    const outline = svg("polygon", {
      class: "handle",
      points: clockwise(corners.length ? corners : [[0, 0]]).join(" "),
    });
    const handles = corners.map(([cx, cy]) => svg("circle", { class: "handle", cx, cy, r: margin / 2 }));
    const picture = [
      svg("image", { href: this.drafts.photo(taken), width: size[0], height: size[1] }),
      outline,
      ...handles,
    ];
    const [photo, lines] = backdrop(board, this.drafts.photo(flat));
    replace(this.#world, ...(onPhoto ? picture : [photo, lines, ...this.tracer.drawn(board)]));
    if (this.#camera.corners[1]?.join() === [far[0] + margin, far[1] + margin].join()) return;
    this.#camera.corners = [
      [-margin, -margin],
      [far[0] + margin, far[1] + margin],
    ];
    this.#camera.show([]);
  }

  #draw() {
    this.#drawBoard(this.#draft);
    const steps = { start: this.#start, corners: this.#corners, trace: this.#trace, places: this.#places };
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
  }

  /** @param {Draft["step"]} step @param {Partial<Draft>} changes */
  #go(step, changes = {}) {
    this.#inTurn(() => this.#commit({ ...withoutOutline(this.#draft), step, ...changes }));
  }

  #sizeFields() {
    if (!this.tracer.noun) return null;
    const fields = /** @type {const} */ (["columns", "rows"]).map((side) => {
      const change = (/** @type {Event & { target: HTMLInputElement }} */ { target }) => {
        const value = Math.min(MOST_SQUARES, Math.max(1, Math.round(target.valueAsNumber) || 1));
        const sized = { ...this.#draft.board, [side]: value };
        const board = this.tracer.blank(sized.name, sized.columns, sized.rows);
        target.valueAsNumber = value;
        this.drafts.add({ ...this.#draft, board });
        this.#drawBoard(this.#draft);
      };
      const input = h("input", {
        type: "number",
        class: "short",
        min: 1,
        max: MOST_SQUARES,
        value: this.#draft.board[side],
        change,
      });
      return h("label", { class: "field" }, capital(side), input);
    });
    return h("div", { class: "choices pairs" }, ...fields);
  }

  /** @returns {Scheme} */
  #start() {
    const load = async () => {
      const photo =
        file.files?.[0] &&
        (await shrunk(file.files[0]).catch(() => toast("That file is not a picture that this browser can read.")));
      file.value = "";
      if (!photo) return;
      this.#go("corners", { taken: this.drafts.addPhoto(photo.url), corners: [], size: [photo.width, photo.height] });
    };
    const file = h("input", { type: "file", accept: "image/*", hidden: true, change: load });
    const saved = this.page.saved.map((table) =>
      button(`Use ${table.name}`, () => this.#inTurn(async () => this.#commit(await opened(this.tracer, table)))),
    );
    return {
      panel: [
        h(
          "h2",
          { class: "prompt" },
          "Start from a photo ",
          h("small", {}, "Get all four corners of the board in it. A slant does not matter."),
        ),
        h(
          "div",
          { class: "choices" },
          ...saved,
          button("Draw it with no photo", () => this.#go("trace")),
        ),
        this.#sizeFields(),
        ...this.page.problems.map((problem) => callout(`This file of yours is left out. ${problem}`)),
        file,
      ],
      next: { label: "Choose a photo", press: () => file.click() },
    };
  }

  /** @returns {Scheme} */
  #corners() {
    const { corners } = this.#draft;
    const straighten = async () => {
      const { columns, rows } = this.#draft.board;
      const taken = this.drafts.photo(this.#draft.taken);
      if (!taken) return toast("This browser had no room to keep the photo. Undo, and choose it again.");
      if (corners.length < 4) return toast("Tap all four corners first.");
      this.#go("trace", { flat: this.drafts.addPhoto(await straightened(taken, corners, columns, rows)) });
    };
    const hint =
      corners.length < 4
        ? `${4 - corners.length} to go.`
        : `Drag one to adjust it.${this.tracer.noun && ` Then count the ${this.tracer.noun}.`}`;
    return {
      panel: [h("h2", { class: "prompt" }, "Tap the board's four corners ", h("small", {}, hint)), this.#sizeFields()],
      next: { label: "Straighten", press: straighten },
    };
  }

  /** @returns {Scheme} */
  #trace() {
    const tools = Object.fromEntries(Object.entries(this.tracer.tools).map(([name, { label }]) => [name, label]));
    const { hint, kinds, text } = this.tracer.tools[this.#tool];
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
    const row = (labels, picked, press) =>
      h(
        "div",
        { class: "row" },
        ...Object.entries(labels).map(([name, label]) =>
          button(label, () => press(name), { "aria-pressed": String(name === picked) }),
        ),
      );
    const typed = (/** @type {Event & { target: HTMLInputElement }} */ event) => choose(event.target.value.trim());
    return {
      panel: [
        h("h2", { class: "prompt" }, "Trace the board ", h("small", {}, hint)),
        Object.keys(tools).length > MOST_SEGMENTS
          ? row(tools, this.#tool, pick)
          : segments("Tool", tools, this.#tool, pick),
        kinds ? row(kinds, this.#choice(), choose) : null,
        text
          ? h("label", { class: "field" }, text, h("input", { value: this.#choice(), maxlength: 20, input: typed }))
          : null,
      ],
      next: this.page.places.length
        ? { label: "Mark the places", press: () => this.#go("places") }
        : { label: "Check and save", press: () => this.#check() },
    };
  }

  /** @returns {Scheme} */
  #places() {
    const current = this.#current();
    const { board } = this.#draft;
    const after = (/** @type {() => unknown} */ change) => () => {
      change();
      this.#draw();
    };
    const items = this.#checklist().map(({ name, label, optional }) =>
      button(
        `${board.places[name]?.length ? "✓" : "○"} ${capital(label)}${optional ? ", if any" : ""}`,
        after(() => (this.#marking = name)),
        { "aria-pressed": String(name === current?.name), "data-key": name },
      ),
    );
    const more = this.page.places
      .filter(({ name }) => name.endsWith("*"))
      .map(({ name, label }) =>
        button(
          `Another ${label.replace(" #", "")}`,
          after(() => Object.assign(this.#more, { [name]: (this.#more[name] ?? 0) + 1 })),
          { class: "quiet" },
        ),
      );
    const verbs = { spot: "Tap", area: "Drag over", spots: "Tap each of" };
    const prompt = current
      ? `${verbs[current.shape]} ${current.label}`
      : `Everything ${this.page.places.some(({ optional }) => optional) ? "that it needs " : ""}is marked`;
    const following = this.#missing();
    const moveOn = current && board.places[current.name]?.length && following;
    return {
      panel: [
        h("h2", { class: "prompt" }, prompt),
        h(
          "div",
          { class: "row" },
          ...items,
          ...more,
          button("Back to tracing", () => this.#go("trace"), { class: "quiet" }),
        ),
      ],
      next: moveOn
        ? { label: "Next place", press: after(() => (this.#marking = following.name)) }
        : { label: "Check and save", press: () => this.#check() },
    };
  }

  #check() {
    const done = () => {
      this.drafts.forget();
      location.assign(this.back);
    };
    this.#inTurn(() => checkAndSave(this.path, this.page, this.tracer.toTable(this.#draft.board), this.drafts, done));
  }

  #menu() {
    const ours = () =>
      once(async () => {
        await call(`${this.path}/ours`, {});
        location.assign(this.back);
      });
    const { name, columns, rows } = this.#draft.board;
    const again = () => this.#go("start", afresh(this.page, this.tracer.blank(name, columns, rows)));
    sheet(
      "Your board",
      h(
        "div",
        { class: "choices" },
        button("Start again", closing(again)),
        this.page.inUse && button("Go back to the stand-in board", ours),
      ),
    );
  }
}
