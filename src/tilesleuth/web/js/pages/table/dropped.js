// A sealed call of Code 777 that the end of the game overtakes leaves no event, so the browser remembers it.

import { useEffect } from "../../../vendor/hooks.js";
import { callName } from "../../games/code777/sentences.js";
import { t } from "../../i18n.js";
import { redraw } from "../../router.js";
import { recall, remember } from "../../storage.js";
import { notice } from "./notices.js";

/** @typedef {{ number: number, at: number, call: string[] }} SealedCall `at` is how many events came before it. */

/** @param {GameState} table */
const storageKey = ({ code, viewer }) => `call.${code}.${viewer}`;

/** Notes a move that the server has accepted, if it is a call. @param {GameState} table as it was before the move @param {string} move */
export function noteCall(table, move) {
  const [verb, ...call] = move.split(" ");
  if (verb !== "call") return;
  remember(storageKey(table), { number: table.number, at: table.events.length, call });
  redraw();
}

/** Tells the viewer of a call of theirs that never counted. @param {GameState} table @param {Scene["names"]} names */
export function useDroppedCall(table, names) {
  const { position, viewer, events, result } = table;
  const sealed = "sealed" in position ? position.sealed : null;
  useEffect(() => {
    if (sealed) queueMicrotask(() => noteCall(table, sealed)); // It may have been made in another browser.
  }, [sealed]);
  const made = recall(storageKey(table), /** @type {SealedCall | null} */ (null));
  if (!result || viewer === null || !("racks" in position) || made?.number !== table.number) return null;
  const isSettled = events
    .slice(made.at)
    .some((event) => (event.kind === "calls" || event.kind === "resigns") && event.seat === viewer);
  if (isSettled) return null;
  const code = callName(made.call);
  const { winner, reason } = result.outcome;
  if (winner === null || reason !== "played") return notice("dropped", t("c7.dropped", { code }));
  const held = (position.racks[viewer] ?? []).map((tile) =>
    made.call[0].length > 1 ? tile : tile.slice(-1),
  );
  const wasRight = String(held.toSorted()) === String(made.call.toSorted());
  return notice(
    "dropped",
    t(wasRight ? "c7.dropped.right" : "c7.dropped.wrong", { code, name: names.all[winner] }),
  );
}
