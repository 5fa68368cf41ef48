// How far the player has got in the puzzles that ask for the best move.

import { recall, remember } from "../storage.js";

/**
 * @typedef {object} Attempt
 * @property {string[]} tried the moves that were made, in order
 * @property {string} draft the start of the next one
 * @property {boolean} showsOdds
 * @property {boolean} isOver whether the best move was found or shown
 */

/** @type {Attempt} */
export const UNTRIED = { tried: [], draft: "", showsOdds: false, isOver: false };

/** `count` is how many puzzles the server had when it was last asked. @param {GameName} game */
const progressIn = (game) =>
  recall(`move-puzzles.${game}`, { count: 1, attempts: /** @type {Record<number, Attempt>} */ ({}) });

/** @param {GameName} game @param {number} number */
export const attemptAt = (game, number) => progressIn(game).attempts[number] ?? UNTRIED;

/** Stores a change on top of what is stored now. @param {Api.MovePuzzleAnswer} puzzle @param {Partial<Attempt>} change */
export function saveAttempt({ game, number, count }, change) {
  const attempts = { ...progressIn(game).attempts, [number]: { ...attemptAt(game, number), ...change } };
  remember(`move-puzzles.${game}`, { count, attempts });
}

/** The number of the first open puzzle after a given one, going round, if any is open. @param {GameName} game @param {number} after */
export function openPuzzleAfter(game, after) {
  const { count, attempts } = progressIn(game);
  const numbers = Array.from({ length: count }, (_, step) => ((after + step) % count) + 1);
  return numbers.find((number) => !attempts[number]?.isOver);
}

/** The address of the puzzle to go on with. @param {GameName} game @param {number} [after] */
export const nextMovePuzzle = (game, after = 0) =>
  `/puzzle/${game}/move/${openPuzzleAfter(game, after) ?? 1}`;
