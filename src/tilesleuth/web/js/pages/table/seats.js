// Who is at the table before a game, and who was.

import { el, iconButton } from "../../dom.js";
import { t } from "../../i18n.js";
import { Names } from "../../names.js";
import { badge } from "../../parts/seat.js";
import { go } from "../../router.js";
import { markSeat } from "../../seats.js";

/** @param {TableState} table */
export const isHost = (table) => table.you !== null && table.you === table.host;

/** @param {number} count */
const winsTag = (count) => count > 0 && el("span.tag", null, t("seat.wins", { count }));

/** @param {Sitting & { table: TableState }} props */
export function seatList({ table, held, send, leave }) {
  const names = new Names(table.seats, table.you);
  const goAway = async () => {
    if (!(await leave())) return;
    if (held) markSeat(held, { former: "lost", left: true });
    go("/");
  };
  const seats = table.seats.map(({ key, present, wins, rematch }, seat) => {
    const name = names.all[seat];
    const remove = { "data-do": "remove", onClick: () => send({ type: "remove", key }) };
    return el(
      "li",
      { key },
      badge(seat),
      el(
        "span.who",
        null,
        el("span.name", null, name),
        seat === table.you && el("span.tag", null, t("you")),
        seat === table.host && el("span.tag", null, t("seat.host")),
        winsTag(wins),
        rematch && el("span.tag", null, t("rematch.wanted")),
        !present && el("span.tag.away", null, t("seat.away")),
      ),
      isHost(table) &&
        seat > 0 &&
        iconButton("up", t("seat.up", { name }), {
          onClick: () => send({ type: "move_up", key }),
        }),
      seat === table.you
        ? iconButton("leave", t("seat.leave"), { "data-do": "leave", onClick: goAway })
        : isHost(table) && iconButton("close", t("seat.remove", { name }), remove),
    );
  });
  return el("ol.seats", { "aria-live": "polite" }, seats);
}

/** Former members who have a score, and for the host those who are kept out. @param {TableState} table @param {Send} send */
export function formerList(table, send) {
  const lines = table.former.flatMap(({ key, name, wins, reason }) => {
    const canAllow = reason === "removed" && isHost(table);
    if (!canAllow && !wins) return [];
    const allow = { "data-do": "allow", onClick: () => send({ type: "allow", key }) };
    return el(
      "li",
      { key },
      el(
        "span.who",
        null,
        el("span.name", null, name || t("former.unnamed")),
        winsTag(wins),
        reason === "removed" && el("span.tag.away", null, t("former.removed")),
      ),
      canAllow && el("button.plain", allow, t("former.allow")),
    );
  });
  return (
    lines.length > 0 && el(".setting", null, el("span", null, t("former")), el("ul.former", null, lines))
  );
}
