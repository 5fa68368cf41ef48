// This browser's player. One is made, without a word, when the first game or puzzle needs it.

import { ownName } from "../names.js";
import { api } from "../network/requests.js";
import { randomToken } from "../random.js";
import { recall, remember } from "../storage.js";

const SYSTEMS = Object.entries({
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
});
/** Most browsers also claim to be those that follow them here. */
const BROWSERS = Object.entries({
  KakaoTalk: /KAKAOTALK/i,
  LINE: / Line\//,
  WeChat: /MicroMessenger/,
  Samsung: /SamsungBrowser/,
  Edge: /Edg/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
});

/** @returns {StoredPlayer | null} */
export function storedPlayer() {
  const player = recall("player", /** @type {StoredPlayer | null} */ (null));
  return typeof player?.token === "string" && Array.isArray(player.ids) ? player : null;
}

export const playerToken = () => storedPlayer()?.token ?? null;

/** @param {string | null | undefined} id */
export const isOwnPlayer = (id) => Boolean(id && storedPlayer()?.ids.includes(id));

/** What the server needs to know of a new device. Its token stays the same until it has a player, in all tabs. */
export function newDevice() {
  const token = recall("next_player", "") || `player.${randomToken()}`;
  remember("next_player", token);
  const parts = [SYSTEMS, BROWSERS].map(
    (names) => names.find(([, sign]) => sign.test(navigator.userAgent))?.[0],
  );
  return { token, device: parts.filter(Boolean).join(" · ") };
}

/** @param {Api.PlayerAccess} access @param {string} name the one that the server has, as far as is known */
export function becomePlayer({ id, token }, name) {
  remember("player", { id, token, ids: [id], name });
  remember("next_player", null);
  remember("signed_out", null);
}

/** For a token that the server no longer knows. @param {string | null} token @param {boolean} [wasAsked] whether the user chose it */
export function forgetPlayer(token, wasAsked = false) {
  if (token && token === playerToken()) {
    remember("player", null);
    remember("signed_out", true);
    remember("puzzle_record", null);
    const seats = recall("seats", /** @type {StoredSeat[]} */ ([]));
    remember(
      "seats",
      seats.filter((seat) => !seat.tied || seat.shared),
    );
  }
  if (wasAsked) remember("signed_out", null);
}

/** The player's token. The promise rejects with a Refusal if there is no player, and none can be made. */
export async function ensurePlayer() {
  const earlier = playerToken();
  if (earlier) return earlier;
  const name = ownName();
  const access = await api("/api/players", { body: { name, ...newDevice() } });
  if (!playerToken()) becomePlayer(access, name);
  return playerToken() ?? access.token;
}

/**
 * Makes a request as the player. It gets null if the limit on new players is reached, since one can play without.
 * @template T
 * @param {(token: string | null) => Promise<T>} ask
 * @returns {Promise<T>}
 */
export async function asPlayer(ask) {
  const obtain = () =>
    ensurePlayer().catch((/** @type {Refusal} */ refusal) =>
      refusal.code === "too_fast" ? null : Promise.reject(refusal),
    );
  const token = await obtain();
  try {
    return await ask(token);
  } catch (error) {
    if (!token || /** @type {Refusal} */ (error).code !== "no_player") throw error;
    forgetPlayer(token);
    return ask(await obtain());
  }
}
