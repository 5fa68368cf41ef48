import { useState } from "../../../vendor/hooks.js";
import { seatStorageName } from "../../storage.js";

/** @typedef {{ step: number | null, text: string }} Draft */

/** By seat, so that a draft outlasts hiding its view on a shared device, or a look at a replay. @type {Map<string, Draft>} */
const drafts = new Map();

/** The half-entered move of the viewer's seat, with the step that it is for. @param {GameState} table @returns {[Draft, (draft: Draft) => void]} */
export function useDraft(table) {
  const [, setChanges] = useState(0);
  const name = seatStorageName(table);
  const setDraft = (/** @type {Draft} */ draft) => {
    drafts.set(name, draft);
    setChanges((count) => count + 1);
  };
  return [drafts.get(name) ?? { step: table.step, text: "" }, setDraft];
}
