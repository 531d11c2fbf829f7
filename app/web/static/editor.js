/** The board editor: straighten a photo, trace it, fill the mission's checklist, and save. */

import { call, explain, recall, remember } from "./api.js";
import { Camera } from "./camera.js";
import {
  backLink,
  button,
  capital,
  closing,
  h,
  icon,
  iconButton,
  keepingFocus,
  replace,
  sheet,
  svg,
  toast,
} from "./dom.js";
import { patterns } from "./drawing.js";
import { segments } from "./fields.js";
import { listen } from "./gestures.js";
import { landscape } from "./landscaping.js";
import { bytesOf, clockwise, shrunk, straightened } from "./photo.js";
import { squares } from "./tracing.js";
import { zones } from "./zoning.js";

/**
 * @typedef {{ step: "start" | "corners" | "trace" | "places", board: Traced, corners: Point[], size: Point }} Draft
 * @typedef {(from: Point, to: Point) => Draft | null} Stroke
 */

const MOST_SQUARES = 100;
const MOST_UNDONE = 60;
/** More tools than this do not fit in one row of a phone. */
const MOST_SEGMENTS = 4;

/** @param {string} mission @param {string} number */
export async function editorScreen(mission, number) {
  const path = `missions/${mission}/maps/${number}`;
  /** @type {EditorPage} */ const page = await call(path);
  /** @type {Tracer} */ const tracer = { grid: squares, zones, table: landscape(page) }[page.kind];
  const board = page.current
    ? await tracer.fromTable(page.current)
    : tracer.blank(`My ${page.title} ${number}`, ...tracer.usual);
  return new Editor(path, `#/mission/${mission}`, page, tracer, board).element;
}

/** Marking the same locations again rubs them out. @param {Traced} board @param {Wanted} place @param {string[]} locations */
function placed(board, { name, shape }, locations) {
  const old = shape === "spot" ? [] : (board.places[name] ?? []);
  const rubbing = locations.every((location) => old.includes(location));
  const inside = rubbing
    ? old.filter((location) => !locations.includes(location))
    : [...new Set([...old, ...locations])];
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

  /** @param {string} path @param {string} back @param {EditorPage} page @param {Tracer} tracer @param {Traced} board */
  constructor(path, back, page, tracer, board) {
    this.path = path;
    this.back = back;
    this.page = page;
    this.tracer = tracer;
    this.#tool = Object.keys(tracer.tools)[0];
    this.#world.classList.toggle("zoning", tracer === zones);
    this.#world.classList.toggle("landscaping", page.kind === "table");
    /** @type {Draft} */ const fresh = { step: page.current ? "trace" : "start", board, corners: [], size: [0, 0] };
    /** @type {Draft[]} The latest is last. */ this.drafts = recall(`draft:${path}`, [fresh]);
    this.photos = recall(`photos:${path}`, { taken: "", flat: page.current?.photo ?? "" });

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
    return this.drafts[this.drafts.length - 1];
  }

  /** @param {Draft} draft */
  #commit(draft) {
    if (JSON.stringify(draft) !== JSON.stringify(this.#draft))
      this.drafts = [...this.drafts, draft].slice(-MOST_UNDONE);
    const marked = this.#checklist().find(({ name }) => name === this.#marking);
    if (marked?.shape === "spot") this.#marking = "";
    this.#draw();
  }

  /** @param {Partial<typeof this.photos>} photos */
  #keep(photos) {
    remember(`photos:${this.path}`, Object.assign(this.photos, photos));
  }

  /** @type {Stroke} */
  #stroke(from, to) {
    const draft = this.#draft;
    const { step, board, corners } = draft;
    if (step === "corners") {
      const gaps = corners.map(([x, y]) => Math.hypot(x - from[0], y - from[1]));
      const nearest = Math.min(...gaps);
      const moving = corners.length === 4 || nearest * this.#camera.scale < 30;
      return { ...draft, corners: moving ? corners.with(gaps.indexOf(nearest), to) : [...corners, to] };
    }
    const place = this.#current();
    if (step === "places" && place)
      return {
        ...draft,
        board: placed(board, place, this.tracer.under(board, place.shape === "spot" ? to : from, to)),
      };
    if (step !== "trace") return draft;
    const changed = this.tracer.stroke(board, this.#tool, this.#choice(), from, to);
    return changed && { ...draft, board: changed };
  }

  /** Strokes are finished in the order they were made, though some wait for the server. @param {Point} from @param {Point} to */
  #finish(from, to) {
    const tool = this.#tool;
    const now = this.#waiting ? null : this.#stroke(from, to);
    if (now) return this.#commit(now);
    this.#waiting++;
    document.body.setAttribute("aria-busy", "true");
    this.#queue = this.#queue.then(async () => {
      const draft = this.#draft;
      try {
        const finished = async () => ({
          ...draft,
          board: (await this.tracer.finish?.(draft.board, tool, from, to)) ?? draft.board,
        });
        this.#commit(this.#stroke(from, to) ?? (await finished()));
      } catch (error) {
        toast(explain(error));
        this.#draw();
      }
      if (!--this.#waiting) document.body.removeAttribute("aria-busy");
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

  #current() {
    const list = this.#checklist();
    const missing = list.find(({ name, optional }) => !optional && !this.#draft.board.places[name]?.length);
    // Several spots take several taps, so that item stays until the player picks another.
    if (!this.#marking && missing?.shape === "spots" && this.#draft.step === "places") this.#marking = missing.name;
    return list.find(({ name }) => name === this.#marking) ?? missing;
  }

  /** @param {Draft} draft */
  #drawBoard({ step, board, corners, size }) {
    const onPhoto = step === "corners";
    /** @type {Point} */ const far = onPhoto ? size : [board.columns * 100, board.rows * 100];
    const margin = far[0] / 25;
    const outline = svg("polygon", {
      class: "handle",
      points: clockwise(corners.length ? corners : [[0, 0]]).join(" "),
    });
    const handles = corners.map(([cx, cy]) => svg("circle", { class: "handle", cx, cy, r: margin / 2 }));
    const picture = [svg("image", { href: this.photos.taken, width: size[0], height: size[1] }), outline, ...handles];
    const [photo, lines] = backdrop(board, step === "start" ? "" : this.photos.flat);
    replace(this.#world, ...(onPhoto ? picture : [photo, lines, ...this.tracer.drawn(board)]));
    if (this.#camera.corners[1]?.join() === [far[0] + margin, far[1] + margin].join()) return;
    this.#camera.corners = [
      [-margin, -margin],
      [far[0] + margin, far[1] + margin],
    ];
    this.#camera.show([]);
  }

  #draw() {
    remember(`draft:${this.path}`, this.drafts);
    this.#drawBoard(this.#draft);
    const steps = { start: this.#start, corners: this.#corners, trace: this.#trace, places: this.#places };
    const { panel, next } = steps[this.#draft.step].call(this);
    const undo = () => {
      this.drafts = this.drafts.slice(0, -1);
      this.#draw();
    };
    keepingFocus(() => {
      replace(this.#panel, ...panel);
      replace(
        this.#thumbs,
        button([icon("undo"), "Undo"], undo, { disabled: this.drafts.length < 2, "data-key": "undo" }),
        next && button(next.label, next.press, { class: "primary", "data-key": "next" }),
      );
    });
  }

  /** @param {Draft["step"]} step @param {Partial<Draft>} changes */
  #go(step, changes = {}) {
    this.#commit({ ...this.#draft, step, ...changes });
  }

  #sizeFields() {
    if (!this.tracer.noun) return null;
    const fields = /** @type {const} */ (["columns", "rows"]).map((side) => {
      const change = (/** @type {Event & { target: HTMLInputElement }} */ { target }) => {
        const value = Math.min(MOST_SQUARES, Math.max(1, Math.round(target.valueAsNumber) || 1));
        const sized = { ...this.#draft.board, [side]: value };
        const board = this.tracer.blank(sized.name, sized.columns, sized.rows);
        target.valueAsNumber = value;
        this.drafts = [...this.drafts, { ...this.#draft, board }];
        remember(`draft:${this.path}`, this.drafts);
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
      if (!photo) return;
      this.#keep({ taken: photo.url });
      this.#go("corners", { corners: [], size: [photo.width, photo.height] });
    };
    const file = h("input", { type: "file", accept: "image/*", hidden: true, change: load });
    const begin = (/** @type {Traced} */ board, flat = "") => {
      this.#keep({ flat });
      this.#go("trace", { board });
    };
    const saved = this.page.saved.map((table) =>
      button(`Use ${table.name}`, async () => begin(await this.tracer.fromTable(table), table.photo ?? "")),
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
          button("Draw it with no photo", () => begin(this.#draft.board)),
        ),
        this.#sizeFields(),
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
      if (corners.length < 4) return toast("Tap all four corners first.");
      this.#keep({ flat: await straightened(this.photos.taken, corners, columns, rows) });
      this.#go("trace");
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
    const pick = (/** @type {string} */ tool) => {
      this.#tool = tool;
      this.#draw();
    };
    const choose = (/** @type {string} */ choice) => {
      this.#choices[this.#tool] = choice;
      if (kinds) this.#draw();
    };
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
      next: { label: "Check and save", press: () => this.#check() },
    };
  }

  async #check() {
    const board = this.tracer.toTable(this.#draft.board);
    const name = h("input", { value: board.name, maxlength: 60 });
    const save = async () => {
      try {
        await call(this.path, { board: { ...board, name: name.value }, save: true });
        const slug = encodeURIComponent(name.value.replaceAll("/", " "));
        if (this.photos.flat.startsWith("data:")) await call(`uploads/photos/${slug}`, bytesOf(this.photos.flat));
        this.#leave();
      } catch (error) {
        toast(explain(error));
      }
    };
    const { faults } = await call(this.path, { board }).catch((error) => ({ faults: [explain(error)] }));
    if (faults.length)
      sheet("Not ready yet", ...faults.map((/** @type {string} */ fault) => h("p", { class: "callout" }, fault)));
    else
      sheet(
        "Everything is there, and within reach",
        h("label", { class: "field" }, "Its name", name),
        button("Save and use it", save, { class: "primary wide" }),
      );
  }

  #leave() {
    for (const kind of ["draft", "photos"]) remember(`${kind}:${this.path}`, null);
    location.assign(this.back);
  }

  #menu() {
    const ours = () =>
      call(`${this.path}/ours`, {}).then(
        () => this.#leave(),
        (error) => toast(explain(error)),
      );
    const { name, columns, rows } = this.#draft.board;
    const again = () => this.#go("start", { board: this.tracer.blank(name, columns, rows) });
    sheet(
      "Your board",
      h(
        "div",
        { class: "choices" },
        button("Start again", closing(again)),
        this.page.current && button("Go back to the stand-in board", ours),
      ),
    );
  }
}
