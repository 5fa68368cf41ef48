import { useState } from "../../../../vendor/hooks.js";
import { el } from "../../../dom.js";
import { GAMES } from "../../../games/index.js";
import { t } from "../../../i18n.js";
import { seatStorageName } from "../../../seats.js";
import { recall, remember } from "../../../storage.js";

/** The kinds of event that the board itself shows, or that tell nothing. */
const MINOR = ["takes", "holds", "draws", "places", "stops", "answers"];

/**
 * What the person who has the device has not yet been told: first all that has happened since they last looked, and
 * after each of their moves what has come of it. Only moving or hiding the view counts as having read it.
 * @param {GameState} table
 */
export function useNews(table) {
  const [hasMoved, setHasMoved] = useState(false);
  const { number, events } = table;
  const storageKey = `seen.${seatStorageName(table)}`;
  const markRead = () => remember(storageKey, { number, count: events.length });
  return {
    onArrival: () => setHasMoved(false),
    onLeaving: markRead,
    onMove() {
      markRead();
      setHasMoved(true);
    },
    /** @param {Scene} scene */
    list(scene) {
      const seen = recall(storageKey, { number, count: 0 });
      const afterDeal = events.findIndex((event) => event.kind !== "gets");
      const start =
        afterDeal < 0 ? events.length : Math.max(afterDeal, seen.number === number ? seen.count : 0);
      const unread = events.slice(start).filter((event) => !MINOR.includes(event.kind));
      if (!unread.length || scene.interaction?.draft) return null;
      return el(
        "ul.recent.news",
        { tabIndex: 0, "aria-label": t("pass.since") },
        !hasMoved && el("li.since", { "aria-hidden": true }, t("pass.since")),
        unread.map((event) => el("li", null, GAMES[scene.game].retell(event, scene))),
      );
    },
  };
}
