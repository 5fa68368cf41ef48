// A sealed call of Code 777 that the end of the game overtakes leaves no event, so the browser remembers it.

import { useEffect } from "../../../vendor/hooks.js";
import { callName } from "../../games/code777/sentences.js";
import { t } from "../../i18n.js";
import { recall, remember } from "../../storage.js";
import { notice } from "./notices.js";

/** @typedef {{ number: number, at: number, call: string[] }} SealedCall `at` is how many events came before it. */

/** @param {GameState} table @param {number | null} seat */
const storageKey = ({ code }, seat) => `call.${code}.${seat}`;

/** Notes a move that the server has accepted, if it is a call. @param {GameState} table as it was before the move @param {string} move */
export function noteCall(table, move) {
  const [verb, ...call] = move.split(" ");
  if (verb !== "call") return;
  remember(storageKey(table, table.viewer), { number: table.number, at: table.events.length, call });
}

/** Tells of a seat's call that never counted, if this browser knows of one. @param {GameState} table @param {number} seat @param {Scene["names"]} names */
function droppedNotice(table, seat, names) {
  const { position, events, result } = table;
  const made = recall(storageKey(table, seat), /** @type {SealedCall | null} */ (null));
  if (!result || !("racks" in position) || made?.number !== table.number) return null;
  const isSettled = events
    .slice(made.at)
    .some((event) => (event.kind === "calls" || event.kind === "resigns") && event.seat === seat);
  if (isSettled) return null;
  const say = (/** @type {string} */ key, name = "") => {
    const values = { whose: names.whose(seat), code: callName(made.call), name };
    return notice(`dropped ${seat}`, seat === names.you ? t(key, values) : t(`${key}.other`, values));
  };
  const { winner, reason } = result.outcome;
  if (winner === null || reason !== "played") return say("c7.dropped");
  const held = (position.racks[seat] ?? []).map((tile) => (made.call[0].length > 1 ? tile : tile.slice(-1)));
  const wasRight = String(held.toSorted()) === String(made.call.toSorted());
  return say(wasRight ? "c7.dropped.right" : "c7.dropped.wrong", names.all[winner]);
}

/** Tells the viewer of a call of theirs that never counted. A shared device tells of everyone's. @param {GameState} table @param {Scene["names"]} names */
export function useDroppedCall(table, names) {
  const { position, viewer } = table;
  const sealed = "sealed" in position ? position.sealed : null;
  useEffect(() => {
    if (sealed) noteCall(table, sealed); // It may have been made in another browser.
  }, [sealed]);
  return names.all.map((_, seat) => (table.shared || seat === viewer) && droppedNotice(table, seat, names));
}
