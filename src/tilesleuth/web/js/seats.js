// The seats that this browser holds, and their tokens.

import { playerToken } from "./player/identity.js";
import { randomToken } from "./random.js";
import { recall, remember } from "./storage.js";

/** The seats that this browser holds or once held, newest first. @returns {StoredSeat[]} */
export const heldSeats = () => recall("seats", []);

/** @param {string} code */
export const heldSeat = (code) => heldSeats().find((seat) => seat.code === code);

/** The token of one person at a table. Only a shared device has more than one. @param {string} code @param {number | null} key */
export function seatToken(code, key) {
  const held = heldSeat(code);
  return held && ((held.shared?.find((seat) => seat.key === key) ?? held).token || playerToken());
}

/** The key of the member whose state this is, or null for a spectator. @param {TableState} table */
export const ownKey = ({ seats, you }) => (you === null ? null : seats[you].key);

/** The name under which a seat's notes and switches are stored. On a shared device each person has their own. @param {TableState} table */
export const seatStorageName = (table) => (table.shared ? `${table.code}.${ownKey(table)}` : table.code);

/** @param {StoredSeat} seat */
export function holdSeat(seat) {
  // A player who had a seat already is answered with their own token, which is stored only once.
  const held = seat.token === playerToken() ? { ...seat, token: "", tied: true } : seat;
  remember("seats", [held, ...heldSeats().filter((s) => s.code !== seat.code)]);
  if (unconfirmedToken(seat.code)) remember("proposal", null);
}

/** Holds a seat that is tied to this browser's player, and was taken elsewhere. @param {string} code @param {number} key */
export const holdPlayersSeat = (code, key) => holdSeat({ code, key, token: "", tied: true });

/** @param {(seat: StoredSeat) => unknown} isGone */
export const dropSeats = (isGone) =>
  remember(
    "seats",
    heldSeats().filter((seat) => !isGone(seat)),
  );

/** Notes that a seat is gone, or is not after all. Its token is kept, since a table knows its former members by it. @param {Pick<StoredSeat, "code" | "token">} held @param {Pick<StoredSeat, "former" | "left" | "tied">} marks */
export const markSeat = ({ code, token }, marks) =>
  remember(
    "seats",
    heldSeats().map((seat) => (seat.code === code && seat.token === token ? { ...seat, ...marks } : seat)),
  );

/**
 * A random token for a seat that is being asked for. It is the same until the seat is held, also after a reload, so
 * that asking again after a lost answer gets the same seat.
 * @param {string} purpose which begins with the table's code and a space
 */
export function proposedToken(purpose) {
  const earlier = recall("proposal", { purpose: "", token: "" });
  if (earlier.purpose === purpose) return earlier.token;
  const token = randomToken();
  remember("proposal", { purpose, token });
  return token;
}

/** The token with which a seat at a table was asked for, if no answer has said that it holds one. @param {string} code */
export function unconfirmedToken(code) {
  const { purpose, token } = recall("proposal", { purpose: "", token: "" });
  return purpose.startsWith(`${code} `) ? token : null;
}
