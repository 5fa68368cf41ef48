import { useLayoutEffect, useMemo } from "../../vendor/hooks.js";
import { api } from "../network/requests.js";
import { asPlayer } from "../player/identity.js";
import { randomToken } from "../random.js";
import { go } from "../router.js";
import { holdSeat } from "../seats.js";
import { recall, remember } from "../storage.js";

/** Whether a table is being asked for, by any of the page's buttons. */
let isAsking = false;

/**
 * A random secret for a table. Until an answer comes it is the same for the same wish, also after a reload, and the
 * server then gives the table that it has already made.
 * @param {object} wish
 */
export function secretFor(wish) {
  const [earlier, request] = [recall("new_table", { request: "", token: "" }), JSON.stringify(wish)];
  const token = earlier.request === request && /^\w{32}$/.test(earlier.token) ? earlier.token : randomToken();
  remember("new_table", { request, token });
  return token;
}

/**
 * Asks for a table as this browser's player, who is made if need be.
 * @param {(hasPlayer: boolean) => Omit<Api.NewTable, "token">} wishFor
 * @param {AbortSignal} signal
 */
export const askForTable = (wishFor, signal) =>
  asPlayer((token) => {
    const wish = wishFor(token !== null);
    return api("/api/tables", { body: { ...wish, token: secretFor(wish) }, token, signal });
  });

/** A function that asks for a table, holds its seat, and goes there. Its promise rejects with a Refusal. */
export function useNewTable() {
  // Someone who has gone to another page must not be pulled back by a late answer.
  const leaving = useMemo(() => new AbortController(), []);
  useLayoutEffect(() => () => leaving.abort(), []);
  return async (/** @type {(signal: AbortSignal) => Promise<StoredSeat>} */ ask) => {
    if (isAsking) return;
    isAsking = true;
    try {
      const seat = await ask(leaving.signal);
      holdSeat(seat);
      remember("new_table", null);
      if (!leaving.signal.aborted) go(`/t/${seat.code}`);
    } finally {
      isAsking = false;
    }
  };
}
