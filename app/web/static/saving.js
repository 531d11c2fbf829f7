/** The editor's last step: check a traced board, name it, and save it without harm to another. */

import { call, explain, once, Refused } from "./api.js";
import { button, callout, h, pathOf, sheet } from "./dom.js";
import { bytesOf } from "./photo.js";

/** `name`, numbered if one of these boards has it. @param {AnyTable[]} saved @param {string} name */
export function freeName(saved, name) {
  const taken = saved.map((board) => board.name.toLowerCase());
  let free = name;
  for (let number = 2; taken.includes(free.toLowerCase()); number++) free = `${name} (${number})`;
  return free;
}

/**
 * @param {string} path @param {EditorPage} page @param {AnyTable} board @param {import("./drafts.js").Drafts} drafts
 * @param {() => void} done
 */
export async function checkAndSave(path, page, board, drafts, done) {
  const photo = drafts.photo(drafts.now.flat);

  /** @param {string} name @param {boolean} replace */
  const save = (name, replace = false) =>
    once(async () => {
      const how = { save: true, origin: drafts.now.origin, keep_photo: photo.startsWith("/"), replace };
      try {
        const { faults, origin } = await call(path, { board: { ...board, name }, ...how });
        if (faults.length) return notReady(faults);
        // If the photo does not get through, the draft is still there to be saved again.
        drafts.add({ ...drafts.now, origin, board: { ...drafts.now.board, name } });
        if (photo.startsWith("data:")) await call(`uploads/photos/${pathOf(origin.board)}`, bytesOf(photo));
      } catch (error) {
        if (error instanceof Refused && error.reply.clash) return clash(name, error.message);
        throw error;
      }
      done();
    });

  /** @param {string} title @param {string} label @param {string} name @param {string} action */
  function naming(title, label, name, action, before = /** @type {Node[]} */ ([]), after = /** @type {Node[]} */ ([])) {
    const input = h("input", { value: name, maxlength: 60 });
    const primary = button(action, () => save(input.value.trim()), { class: "primary wide" });
    sheet(title, ...before, h("label", { class: "field" }, label, input), primary, ...after);
  }

  /** @param {string} name @param {string} why */
  function clash(name, why) {
    const other = freeName([...page.saved, { ...board, name }], name);
    const anyway = [
      button(`Save over ${name}`, () => save(name, true), { class: "wide" }),
      h("p", { class: "soft" }, "A copy of what is saved over stays in OpFor's folder."),
    ];
    naming("Not saved yet", "Another name", other, "Save as a new board", [callout(why)], anyway);
  }

  /** @param {string[]} faults */
  function notReady(faults) {
    sheet("Not ready yet", ...faults.map(callout));
  }

  const { faults } = await call(path, { board }).catch((error) => ({ faults: [explain(error)] }));
  if (faults.length) notReady(faults);
  else naming("Everything is there, and within reach", "Its name", board.name, "Save and use it");
}
