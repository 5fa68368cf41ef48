import { useRedraw } from "../../redraw.js";
import { seatStorageName } from "../../seats.js";

/** @typedef {{ step: number | null, text: string }} Draft */

/** By seat, so that a draft outlasts hiding its view on a shared device, or a look at a replay. @type {Map<string, Draft>} */
const drafts = new Map();

/** The half-entered move of the viewer's seat, with the step that it is for. @param {GameState} table @returns {[Draft, (draft: Draft) => void]} */
export function useDraft(table) {
  const redraw = useRedraw();
  const name = seatStorageName(table);
  const setDraft = (/** @type {Draft} */ draft) => {
    drafts.set(name, draft);
    redraw();
  };
  return [drafts.get(name) ?? { step: table.step, text: "" }, setDraft];
}
