import { possibleDraft } from "../../parts/draft.js";
import { seatStorageName } from "../../seats.js";
import { recall, remember } from "../../storage.js";

/**
 * The half-entered move of the viewer's seat, and the way to change it. It outlasts a reload, but not the decision that
 * it is for, nor its tile being turned up by a resignation.
 * @param {GameState} table
 * @returns {[string, (text: string) => void]}
 */
export function storedDraft(table) {
  const storageKey = `draft.${seatStorageName(table)}`;
  const decision = `${table.number} ${table.viewer} ${table.step}`;
  const stored = recall(storageKey, { decision, text: "" });
  return [
    stored.decision === decision ? possibleDraft(stored.text, table.legal) : "",
    (text) => remember(storageKey, text ? { decision, text } : null),
  ];
}
