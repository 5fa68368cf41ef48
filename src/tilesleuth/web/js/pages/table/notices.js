// The lines that say what is happening to the people at a table.

import { h } from "../../../vendor/preact.js";
import { el } from "../../dom.js";
import { GAMES } from "../../games/index.js";
import { list, t } from "../../i18n.js";
import { Names } from "../../names.js";
import { conflictText } from "../../parts/conflict.js";
import { Countdown } from "../../parts/seat.js";

/** @param {...Child} lines */
export const noticeArea = (...lines) => el(".warnings", { role: "status" }, lines);

/** @param {string} key @param {Child} text @param {Child} [action] a button */
export const notice = (key, text, action) => el("p.warning", { key }, el("span", null, text), action);

/** A text that ends in a countdown. @param {string} text @param {number} seconds @param {TableState} table */
const timed = (text, seconds, { received }) => [text, " ", h(Countdown, { seconds, since: received })];

/** @param {string} action @param {string} label @param {() => void} onClick */
export const button = (action, label, onClick) =>
  el("button", { key: action, "data-do": action, onClick }, label);

/** What the table remembers of the seat that this browser lost. @param {TableState} table @param {StoredSeat} [held] */
export const formerSelf = (table, held) =>
  held?.former === "lost" ? table.former.find(({ key }) => key === held.key) : undefined;

/** Why this browser has no seat, unless its user chose that. @param {TableState} table @param {StoredSeat} [held] */
export function lostSeatNotice(table, held) {
  if (!held?.former) return null;
  if (held.former === "moved") return notice("lost", t("error.moved"));
  const reason = formerSelf(table, held)?.reason;
  if (reason === "removed") return notice("lost", t("error.removed"));
  if (reason === "absent")
    return notice("lost", t(table.status === "playing" ? "lost.absent.playing" : "lost.absent"));
  return !reason && !table.seats.some(({ key }) => key === held.key) && notice("lost", t("error.bad_token"));
}

/** @param {TableState} table */
export const hostNotice = (table) =>
  table.host_passes_in !== null && notice("host", timed(t("host.passes"), table.host_passes_in, table));

/** Why the next game cannot be dealt, if it cannot. @param {TableState} table */
export const conflictNotice = ({ conflict, you, host }) =>
  conflict && notice("conflict", conflictText(conflict, you !== null && you === host));

/** Whether a seat still takes part in the game. @param {GameState} table @param {number | null} seat */
export const isStillIn = (table, seat) => seat !== null && !GAMES[table.game].isOut(table.position, seat);

/** What holds up a seat, or who plays for it, if there is something to say. @param {GameState} table @param {number} seat @param {Send} send */
export function seatNotice(table, seat, send) {
  const { key, warning, stand_in, present, preparing } = table.seats[seat];
  const name = new Names(table.seats, table.you).all[seat];
  const [id, mine, toMove] = [`seat ${key}`, seat === table.you, table.position.waiting.includes(seat)];
  if (!isStillIn(table, seat)) return null;
  if (stand_in) {
    const text = mine ? t("stand_in.yours") : t("stand_in", { name });
    const back = mine && button("back", t("back"), () => send({ type: "back" }));
    return notice(id, preparing ? `${text} ${t("preparing.stand_in")}` : text, back);
  }
  const callBot =
    !present &&
    table.you !== null &&
    table.absence !== "forfeit" &&
    !table.rated &&
    button("call-bot", t("call_bot"), () => send({ type: "call_bot", key }));
  if (warning) {
    const cause = mine ? "yours" : warning.cause;
    const text = table.absence === "bot" ? t(`warning.${cause}`, { name }) : t(`forfeit.${cause}`, { name });
    return notice(id, timed(text, warning.seconds, table), callBot);
  }
  if (!toMove) return null;
  if (!present) return notice(id, t("away.waiting", { name }), callBot);
  return preparing && notice("preparing", t("preparing.bot", { name }));
}

/** A line for each seat that needs one. Bots that are getting ready share one. @param {GameState} table @param {Send} send */
export function seatNotices(table, send) {
  const lines = table.seats.map((_, seat) => seatNotice(table, seat, send) || null);
  return lines.filter((line, seat) => line && lines.findIndex((other) => other?.key === line.key) === seat);
}

/** Who wants to abort the game. @param {GameState} table @param {Send} send @param {() => void} [agree] */
export function abortNotice(table, send, agree) {
  const { you, seats, number } = table;
  const others = new Names(seats, you).all.filter((_, seat) => seats[seat].abort && seat !== you);
  const theirs = t("abort.wanted", { names: list(others), count: others.length });
  if (you !== null && seats[you].abort) {
    const withdraw = button("withdraw", t("abort.withdraw"), () =>
      send({ type: "abort", number, withdraw: true }),
    );
    return notice("abort", others.length ? `${theirs} ${t("abort.yours")}` : t("abort.yours"), withdraw);
  }
  const mayAgree = agree && isStillIn(table, you);
  return others.length > 0 && notice("abort", theirs, mayAgree && button("agree", t("abort.agree"), agree));
}
