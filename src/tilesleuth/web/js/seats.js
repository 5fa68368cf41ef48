// The seats that this browser holds, and their tokens.

import { recall, remember } from "./storage.js";

/** The seats that this browser holds or once held, newest first. @returns {StoredSeat[]} */
export const heldSeats = () => recall("seats", []);

/** @param {string} code */
export const heldSeat = (code) => heldSeats().find((seat) => seat.code === code);

/** The token of one person at a table. Only a shared device has more than one. @param {string} code @param {number | null} key */
export function seatToken(code, key) {
  const held = heldSeat(code);
  return (held?.shared?.find((seat) => seat.key === key) ?? held)?.token;
}

/** The key of the member whose state this is, or null for a spectator. @param {TableState} table */
export const ownKey = ({ seats, you }) => (you === null ? null : seats[you].key);

/** The name under which a seat's notes and switches are stored. On a shared device each person has their own. @param {TableState} table */
export const seatStorageName = (table) => (table.shared ? `${table.code}.${ownKey(table)}` : table.code);

/** @param {StoredSeat} seat */
export function holdSeat(seat) {
  remember("seats", [seat, ...heldSeats().filter((s) => s.code !== seat.code)]);
  if (recall("proposal", { token: "" }).token === seat.token) remember("proposal", null);
}

/** Notes that a seat is gone, or is not after all. Its token is kept, since a table knows its former members by it. @param {string} token @param {Pick<StoredSeat, "former" | "left">} marks */
export const markSeat = (token, marks) =>
  remember(
    "seats",
    heldSeats().map((seat) => (seat.token === token ? { ...seat, ...marks } : seat)),
  );

export function randomToken() {
  const parts = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(parts, (part) => part.toString(16).padStart(8, "0")).join("");
}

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
