import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { Names } from "../../names.js";
import { badge } from "../../parts/seat.js";

/**
 * The games that each member has won. Between games it also shows who wants another.
 * @param {GameState} table
 */
export function score({ seats, you, result }) {
  const names = new Names(seats, you);
  const lines = seats.map(({ key, wins, rematch, present }, seat) =>
    el(
      "li",
      { key },
      !result && badge(seat), // The board of a finished game has its own seats, which these need not match.
      el("span.name", null, names.all[seat]),
      el("strong", null, wins),
      result && rematch && el("span.tag", null, t("rematch.wanted")),
      result && !present && el("span.tag.away", null, t("seat.away")),
    ),
  );
  return el("ul.score", null, el("li", null, t("score")), lines);
}
