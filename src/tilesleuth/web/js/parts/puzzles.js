import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { GRADES, puzzlePath, randomSeed, unsolvedPuzzle } from "../network/kept-puzzles.js";
import { useOffline } from "../network/reachability.js";
import { link } from "../router.js";

/**
 * For each grade, a link to a puzzle with a random seed. Offline it leads to an unsolved one that is kept, and a grade
 * that has none cannot be chosen.
 * @param {GameName} game
 */
export const puzzleLinks = (game) => GRADES.map((grade) => h(PuzzleLink, { key: grade, game, grade }));

/** @param {{ game: GameName, grade: string }} props */
function PuzzleLink({ game, grade }) {
  const text = t(`level.${grade}`);
  if (!useOffline()) return link("a.button", `/puzzle/${game}/${grade}/${randomSeed()}`, text);
  const kept = unsolvedPuzzle(game, grade);
  return kept
    ? link("a.button", `/puzzle/${puzzlePath(kept)}`, text)
    : el("button", { disabled: true }, text);
}

/** The address of some sheets to print, which start with a puzzle. @param {{ game: GameName, grade: string, seed: number, pages?: number }} order */
export const sheetsPath = ({ pages = 1, ...first }) => `/sheets/${puzzlePath(first)}/${pages}`;

/** What can follow a solved puzzle. @param {{ game: GameName }} props */
export function AnotherPuzzle({ game }) {
  const hasNone = useOffline() && !GRADES.some((grade) => unsolvedPuzzle(game, grade));
  return el(".inline", null, hasNone ? link("a.button", "/", t("offline.puzzles")) : puzzleLinks(game));
}
