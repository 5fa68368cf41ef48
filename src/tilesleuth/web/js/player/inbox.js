// The player's own socket, which is open on every page. It keeps this browser's seats and name in step with the player's.

import { useEffect } from "../../vendor/hooks.js";
import { ownName } from "../names.js";
import { LiveSocket } from "../network/live-socket.js";
import { api, PASSING_REFUSALS } from "../network/requests.js";
import { useRedraw } from "../redraw.js";
import { heldSeat, heldSeats, holdPlayersSeat, markSeat, unconfirmedToken } from "../seats.js";
import { onStorageChange, remember } from "../storage.js";
import { forgetPlayer, playerToken, storedPlayer } from "./identity.js";
import { sendPuzzleReports } from "./puzzle-reports.js";

const SEATS_IN_A_REQUEST = 20;
/** A name is stored at each keystroke, and sent once the typing pauses. */
const NAME_AFTER_MS = 700;
const NAME_AGAIN_MS = 3000;

/** @type {LiveSocket<Api.PlayerState, never> | null} */
let socket = null;
/** @type {Api.PlayerState | null} */
let lastState = null;
/** @type {Set<() => void>} */
const listeners = new Set();
let nameTimer = 0;
/** The name that is on its way. When the server's state repeats it, the user may have typed on. @type {string | null} */
let sentName = null;
let isHandingOver = false;

/** The tables that wait for the player's move or answer. @param {Api.HeldTable[]} tables */
export const waitingTables = (tables) =>
  tables.filter((table) => table.your_move || table.stage === "challenged");

/** Nothing is claimed while the connection is lost. */
const presentTables = () => (socket?.online && socket.state?.tables) || [];

/** Calls for a component to be drawn again on any news of the player. */
function useNews() {
  const redraw = useRedraw();
  useEffect(() => {
    listeners.add(redraw);
    redraw(); // News may have come since the first drawing.
    return () => listeners.delete(redraw);
  }, []);
}

/** The player's open tables, and a few finished ones. */
export function useInbox() {
  useNews();
  return presentTables();
}

export function useIsBanned() {
  useNews();
  return socket?.refusal?.code === "banned";
}

/** Has the server tie this browser's seats to its player. What fails is tried again at the next news. */
export async function handOverSeats() {
  const [token, seats] = [
    playerToken(),
    heldSeats().filter((seat) => !seat.tied && !seat.shared && !seat.former),
  ];
  for (let start = 0; token && start < seats.length; start += SEATS_IN_A_REQUEST) {
    const some = seats.slice(start, start + SEATS_IN_A_REQUEST);
    await api("/api/players/me/seats", {
      body: { seats: some.map(({ code, token }) => ({ code, token })) },
      token,
    });
    for (const seat of some) markSeat(seat, { tied: true });
  }
}

/** Sends the name that this browser has, if the server has another. The promise rejects with a Refusal. */
export async function sendName() {
  clearTimeout(nameTimer);
  const [player, name] = [storedPlayer(), ownName()];
  if (!player || player.name === name) return;
  sentName = name;
  try {
    await api("/api/players/me/settings", { body: { name }, token: player.token });
    if (playerToken() === player.token) remember("player", { ...storedPlayer(), name });
  } catch (error) {
    if (PASSING_REFUSALS.includes(/** @type {Refusal} */ (error).code)) sendNameAfter(NAME_AGAIN_MS);
    throw error;
  } finally {
    if (sentName === name) sentName = null;
  }
}

/** @param {number} delay */
function sendNameAfter(delay) {
  clearTimeout(nameTimer);
  nameTimer = setTimeout(() => sendName().catch(() => {}), delay);
}

/** @param {Api.PlayerState} state @param {StoredPlayer} player */
function takeIn({ id, ids, name, tables }, player) {
  if (name !== player.name && name !== sentName) remember("name", name);
  remember("player", { ...player, id, ids, name });
  for (const { code, key } of [...tables].reverse()) {
    const held = heldSeat(code);
    if (key !== null && !held && !unconfirmedToken(code)) holdPlayersSeat(code, key);
    else if (held && held.key === key) markSeat(held, { tied: true });
  }
  if (isHandingOver) return;
  isHandingOver = true;
  Promise.allSettled([handOverSeats(), sendPuzzleReports()]).then(() => {
    isHandingOver = false;
  });
}

function onNews() {
  const player = storedPlayer();
  if (socket?.refusal?.code === "no_player") forgetPlayer(socket.token);
  else if (socket?.state && socket.state !== lastState && player?.token === socket.token)
    takeIn(socket.state, player);
  lastState = socket?.state ?? null;
  // While the connection is lost, the icon keeps the last count that was known.
  if (!socket || socket.online)
    navigator.setAppBadge?.(waitingTables(presentTables()).length).catch(() => {});
  for (const listener of listeners) listener();
}

export function followPlayer() {
  const follow = () => {
    const player = storedPlayer();
    if ((player?.token ?? null) !== (socket?.token ?? null)) {
      socket?.close();
      socket = player && new LiveSocket("/api/players/me/socket", player.token, onNews);
      onNews();
    }
    if (player && player.name !== ownName()) sendNameAfter(NAME_AFTER_MS);
  };
  onStorageChange(follow);
  addEventListener("online", () => sendPuzzleReports());
  follow();
  sendPuzzleReports();
}
