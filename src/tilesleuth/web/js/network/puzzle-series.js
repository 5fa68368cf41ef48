// Puzzles with consecutive seeds, fetched one at a time so that they never hold more than one of the server's workers.

import { useLayoutEffect, useState } from "../../vendor/hooks.js";
import { puzzlePath } from "./kept-puzzles.js";
import { useApi } from "./requests.js";

const SEEDS = 1e15 + 1;

/** By their paths. They last until the page is closed. @type {Map<string, Api.PuzzleAnswer>} */
const fetched = new Map();

/**
 * Those of the puzzles that have come, and why the next has not, if it was refused.
 * @param {{ game: GameName, grade: string, seed: number }} first
 * @param {number} count
 */
export function usePuzzleSeries(first, count) {
  const wanted = Array.from({ length: count }, (_, index) => ({
    ...first,
    seed: (first.seed + index) % SEEDS,
  }));
  const next = wanted.find((puzzle) => !fetched.has(puzzlePath(puzzle)));
  const { data, error, retry } = useApi(next ? "/api/puzzles/{game}/{grade}/{seed}" : null, {
    path: next ?? first,
  });
  const [, setFetchedCount] = useState(0);
  useLayoutEffect(() => {
    if (data) setFetchedCount(fetched.set(puzzlePath(data), data).size);
  }, [data]);
  return { puzzles: wanted.flatMap((puzzle) => fetched.get(puzzlePath(puzzle)) ?? []), error, retry };
}
