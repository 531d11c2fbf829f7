/** The editor's last step: check a traced board, name it, and save it without harm to another. */

import { pathOf } from "../lib/addresses.js";
import { call, explain, once, Refused } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { sheet } from "../lib/sheets.js";
import { callout, softText } from "../lib/widgets.js";
import { bytesOf, turnPhoto } from "./photo.js";

/** `name`, numbered if a saved board has it or it is `refused`. @param {EditorPage} page @param {string} name */
export function freeName({ saved }, name, refused = "") {
  const taken = [...saved.map(({ file }) => file.name), refused].map((other) => other.toLowerCase());
  let free = name;
  for (let number = 2; taken.includes(free.toLowerCase()); number++) free = `${name} (${number})`;
  return free;
}

/**
 * @param {string} path @param {EditorPage} page @param {BoardFile} board @param {import("./drafts.js").Drafts} drafts
 * @param {() => void} done
 */
export async function checkAndSave(path, page, board, drafts, done) {
  const photo = await turnPhoto(drafts.photo(drafts.now.flat), drafts.now.flatTurns);

  /** @param {string} name @param {boolean} replace */
  const save = (name, replace = false) =>
    once(async () => {
      /** @type {Partial<TracedBoard>} */
      const how = { save: true, origin: drafts.now.origin, keep_photo: photo.startsWith("/"), replace };
      try {
        /** @type {CheckedBoard} */ const { faults, origin } = await call(path, { board: { ...board, name }, ...how });
        if (!origin) return notReady(faults);
        // If the photo does not get through, the draft is still there to be saved again.
        drafts.add({ ...drafts.now, origin, board: { ...drafts.now.board, name } });
        if (photo.startsWith("data:")) await call(`uploads/photos/${pathOf(origin.board)}`, bytesOf(photo));
      } catch (error) {
        if (error instanceof Refused && error.clash) return clash(name, error.message);
        throw error;
      }
      done();
    });

  /** @param {string} title @param {string} label @param {string} name @param {string} action */
  function askForName(
    title,
    label,
    name,
    action,
    before = /** @type {Node[]} */ ([]),
    after = /** @type {Node[]} */ ([]),
  ) {
    const input = h("input", { value: name, maxlength: 60 });
    const primary = button(action, () => save(input.value.trim()), { class: "primary wide" });
    sheet(title, ...before, h("label", { class: "field" }, label, input), primary, ...after);
  }

  /** @param {string} name @param {string} why */
  function clash(name, why) {
    const other = freeName(page, name, name);
    const anyway = [
      button(`Save over ${name}`, () => save(name, true), { class: "wide" }),
      softText("A copy of what is saved over stays in OpFor's folder."),
    ];
    askForName("Not saved yet", "Another name", other, "Save as a new board", [callout(why)], anyway);
  }

  /** @param {string[]} faults */
  function notReady(faults) {
    sheet("Not ready yet", ...faults.map((fault) => callout(fault)));
  }

  const { faults } = await call(path, { board }).catch((error) => ({ faults: [explain(error)] }));
  if (faults.length) notReady(faults);
  else askForName("Everything is there, and within reach", "Its name", board.name, "Save and use it");
}
