// What has been entered in each puzzle, and how many hints have been taken.

import { puzzlePath, todaysSeed } from "../network/kept-puzzles.js";
import { recall, remember } from "../storage.js";

/** @typedef {{ entries: Record<string, string>, hints: number, draft?: string }} Progress `draft` is the start of a move */

const KEY = "puzzle-progress";
const MOST_REMEMBERED = 200;

/** By the puzzle's path, the last changed first. @returns {(Progress & { path: string })[]} */
const everyProgress = () => recall(KEY, []);

/** The name under which a puzzle's notepad or pencil marks are stored. @param {string} path */
export const notepadName = (path) => `puzzle ${path.replaceAll("/", " ")}`;

/** @param {Api.PuzzleAnswer} puzzle @returns {Progress} */
export function progressIn(puzzle) {
  const found = everyProgress().find(({ path }) => path === puzzlePath(puzzle));
  if (found) return found;
  // Earlier versions stored one puzzle of each game.
  const { name, entries, hints = 0 } = recall(`puzzle.${puzzle.game}`, { name: "", entries: {}, hints: 0 });
  return name === `${puzzle.grade} ${puzzle.seed}` ? { entries, hints } : { entries: {}, hints: 0 };
}

/**
 * Stores a change on top of what is stored now, which another tab may have changed. Beyond the limit, the puzzles that
 * were changed longest ago are forgotten with their notes, but never today's.
 * @param {Api.PuzzleAnswer} puzzle
 * @param {Partial<Progress>} change
 */
export function saveProgress(puzzle, change) {
  const path = puzzlePath(puzzle);
  const all = [
    { ...progressIn(puzzle), ...change, path },
    ...everyProgress().filter((other) => other.path !== path),
  ];
  const forgotten = all.slice(MOST_REMEMBERED).filter((old) => !old.path.endsWith(`/${todaysSeed()}`));
  for (const old of forgotten)
    for (const kind of ["notepad", "pencil"]) remember(`${kind}.${notepadName(old.path)}`, null);
  remember(
    KEY,
    all.filter((progress) => !forgotten.includes(progress)),
  );
}
