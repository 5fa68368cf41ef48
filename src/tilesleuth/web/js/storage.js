// What this browser remembers. Where storage is blocked, it lasts until the page is closed.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key));
  try {
    return JSON.parse(localStorage.getItem(`tilesleuth.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`tilesleuth.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** The seats that this browser holds, newest first. @returns {Api.HeldSeat[]} */
export const heldSeats = () => recall("seats", []);

/** @param {Api.HeldSeat} seat */
export const holdSeat = (seat) =>
  remember("seats", [seat, ...heldSeats().filter((s) => s.code !== seat.code)]);

/** @param {string} token */
export const dropSeat = (token) =>
  remember(
    "seats",
    heldSeats().filter((seat) => seat.token !== token),
  );
