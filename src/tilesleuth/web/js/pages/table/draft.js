import { seatStorageName } from "../../seats.js";
import { recall, remember } from "../../storage.js";

/** Whether a draft can still become a legal move. The parts of a call come in any order. @param {string} text @param {string[]} legal */
const isPossible = (text, legal) =>
  legal.some((move) => move.startsWith(text.startsWith("call") ? "call " : `${text} `));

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
    stored.decision === decision && isPossible(stored.text, table.legal) ? stored.text : "",
    (text) => remember(storageKey, text ? { decision, text } : null),
  ];
}
