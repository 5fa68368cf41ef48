// The puzzles that this browser has fetched, kept for playing offline. Nothing else from the API is kept.

import { useEffect, useRef } from "../../vendor/hooks.js";
import { GAME_NAMES } from "../games/index.js";
import { recall, remember } from "../storage.js";
import { useOffline } from "./reachability.js";
import { api, useApi } from "./requests.js";

/** @typedef {{ puzzle: Api.PuzzleAnswer, isDaily?: boolean, isSolved?: boolean }} KeptPuzzle */

export const GRADES = ["easy", "medium", "hard"];
const MOST_KEPT = 24;

/** Newest first. @returns {KeptPuzzle[]} */
export const keptPuzzles = () => recall("kept-puzzles", []);

/** What follows `/puzzle/` in a puzzle's lasting address. @param {{ game: string, grade: string, seed: number }} puzzle */
export const puzzlePath = ({ game, grade, seed }) => `${game}/${grade}/${seed}`;

export const randomSeed = () => Math.floor(Math.random() * 1e6);

/** A daily puzzle's seed is its date in UTC. */
export const todaysSeed = () => new Date().toISOString().slice(0, 10).replaceAll("-", "");

/** @param {KeptPuzzle} kept */
export const isTodays = ({ puzzle, isDaily }) => Boolean(isDaily) && String(puzzle.seed) === todaysSeed();

/** @param {Api.PuzzleAnswer} puzzle @param {Omit<KeptPuzzle, "puzzle">} marks */
function keep(puzzle, marks) {
  const all = keptPuzzles();
  const earlier = all.find((kept) => puzzlePath(kept.puzzle) === puzzlePath(puzzle));
  const others = all.filter((kept) => kept !== earlier);
  remember("kept-puzzles", [{ ...earlier, ...marks, puzzle }, ...others].slice(0, MOST_KEPT));
}

/** @param {Api.PuzzleAnswer} puzzle */
export const markSolved = (puzzle) => keep(puzzle, { isSolved: true });

/** @param {string} path */
const keptAt = (path) =>
  keptPuzzles().find(
    (kept) => path === puzzlePath(kept.puzzle) || (path === `${kept.puzzle.game}/daily` && isTodays(kept)),
  )?.puzzle;

/**
 * The puzzle at an address: from the server, or while that is out of reach, from those kept.
 * @param {string} path the game, then "daily" or a grade and a seed
 */
export function usePuzzle(path) {
  const [game, grade, seed] = path.split("/");
  const isDaily = seed === undefined;
  const route = isDaily ? "/api/puzzles/{game}/daily" : "/api/puzzles/{game}/{grade}/{seed}";
  const { data, error, retry } = useApi(route, { path: { game, grade, seed: Number(seed) } });
  useEffect(() => data && keep(data, isDaily ? { isDaily } : {}), [data]);
  const isOffline = useOffline();
  // A puzzle that is on show stays there when the server comes back.
  const shown = useRef(data);
  shown.current ??= data ?? (isOffline ? keptAt(path) : undefined);
  return { puzzle: shown.current, error, retry, isOffline };
}

/** Fetches what is missing of today's puzzles and of an unsolved one for each grade. */
async function stockPuzzles() {
  for (const game of GAME_NAMES) {
    if (!keptAt(`${game}/daily`))
      keep(await api("/api/puzzles/{game}/daily", { path: { game } }), { isDaily: true });
    for (const grade of GRADES) {
      if (unsolvedPuzzle(game, grade)) continue;
      keep(
        await api("/api/puzzles/{game}/{grade}/{seed}", { path: { game, grade, seed: randomSeed() } }),
        {},
      );
    }
  }
}

/** @param {GameName} game @param {string} grade */
export const unsolvedPuzzle = (game, grade) =>
  keptPuzzles().find(({ puzzle, isSolved }) => !isSolved && puzzle.game === game && puzzle.grade === grade)
    ?.puzzle;

/** An installed app has something to offer offline even if its user has never opened a puzzle. */
export function stockPuzzlesWhenInstalled() {
  const stock = () => stockPuzzles().catch(() => {}); // Nobody is waiting for them, and the next start tries again.
  addEventListener("appinstalled", stock);
  if (matchMedia("(display-mode: standalone)").matches) stock();
}
