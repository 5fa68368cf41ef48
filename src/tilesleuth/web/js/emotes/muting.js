// Whose emotes this browser hides: everyone's at every table, or those of single players at one.

import { recall, remember } from "../storage.js";

const MOST_PLAYERS = 200;

export const areAllMuted = () => recall("emotes.off", false);

/** @param {boolean} muted */
export const muteAll = (muted) => remember("emotes.off", muted);

/** @returns {string[]} */
const mutedPlayers = () => recall("emotes.muted", []);

/** @param {string} code @param {number} key */
export const isMuted = (code, key) => areAllMuted() || mutedPlayers().includes(`${code} ${key}`);

/** @param {string} code @param {number} key @param {boolean} muted */
export function mute(code, key, muted) {
  const player = `${code} ${key}`;
  const others = mutedPlayers().filter((other) => other !== player);
  remember("emotes.muted", muted ? [player, ...others].slice(0, MOST_PLAYERS) : others);
}
