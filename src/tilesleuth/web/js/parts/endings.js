// The events that both games share: a player gives up, or the game is cut short.

import { t } from "../i18n.js";

/** @param {GameEvent} event @returns {event is EndingEvent} */
export const isEnding = (event) => ["resigns", "aborted", "limit"].includes(event.kind);

/** @param {EndingEvent} event @param {Scene["names"]} names */
export function endingSentence(event, names) {
  if (event.kind !== "resigns") return t(`ended.${event.kind}`);
  return t(event.abandoned ? "did.abandon" : "did.resign", { who: names.who(event.seat) });
}
