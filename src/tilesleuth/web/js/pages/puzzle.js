import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { useFocusKeeper } from "../board/focus.js";
import { layout } from "../board/layout.js";
import { studyScene } from "../board/scene.js";
import { sentences } from "../board/sentences.js";
import { el } from "../dom.js";
import { GAMES } from "../games/index.js";
import { STUDY } from "../games/study.js";
import { t } from "../i18n.js";
import { markSolved, puzzlePath, usePuzzle } from "../network/kept-puzzles.js";
import { useTitle } from "../parts/header.js";
import { ShareButton } from "../parts/notice.js";
import { OfflinePuzzles } from "../parts/offline-puzzles.js";
import { notepadName, progressIn, saveProgress } from "../parts/puzzle-progress.js";
import { AnotherPuzzle, sheetsPath } from "../parts/puzzles.js";
import { Solution, scrollToStep } from "../parts/solution.js";
import { failure, working } from "../parts/study.js";
import { PuzzleStanding, reportPuzzle } from "../player/puzzle-reports.js";
import { link } from "../router.js";
import { cue } from "../sound/output.js";

/**
 * Splits a move into the blank that it fills in and the value: "guess P2 3" and "7", or "call" and "3 5 7".
 * @param {string} move
 * @returns {[string, string]}
 */
const splitMove = (move) =>
  move.startsWith("call")
    ? ["call", move.slice(5)]
    : [move.slice(0, move.lastIndexOf(" ")), move.slice(move.lastIndexOf(" ") + 1)];

/** @param {{ puzzle: Api.PuzzleAnswer, title: string }} props */
function PuzzleBoard({ puzzle, title }) {
  const { game, grade, seed, legal } = puzzle;
  const blanks = [...new Set(legal.map((move) => splitMove(move)[0]))];
  const firstBlank = (/** @type {Record<string, string>} */ values) => blanks.find((blank) => !values[blank]);
  const { entries, hints, draft = firstBlank(entries) ?? blanks[0] } = progressIn(puzzle);
  const setDraft = (/** @type {string} */ text) => saveProgress(puzzle, { draft: text });
  /** The step whose reasoning was asked for last. */
  const [current, setCurrent] = useState(/** @type {number | null} */ (null));
  const [pencilTile, openPencil] = useState(/** @type {string | null} */ (null));
  useFocusKeeper();
  const complete = blanks.every((blank) => entries[blank]);
  const solves = (/** @type {Record<string, string>} */ values) =>
    blanks.map((blank) => values[blank]).join(" ") === puzzle.answer;
  const solved = solves(entries);
  // The server takes only the first report for the rating, so any later one can claim a first try.
  const report = (/** @type {boolean} */ isSolved) =>
    reportPuzzle({
      game,
      grade: /** @type {Api.PuzzleReport["grade"]} */ (grade),
      seed,
      solved: isSolved,
      first_try: isSolved && !hints,
    });
  const play = (/** @type {string} */ move) => {
    const [blank, value] = splitMove(move);
    const filled = { ...progressIn(puzzle).entries, [blank]: value };
    saveProgress(puzzle, { entries: filled, draft: firstBlank(filled) ?? blank });
    if (solves(filled)) markSolved(puzzle);
    if (!blanks.every((each) => filled[each])) return;
    cue(solves(filled) ? "won" : "miss");
    report(solves(filled));
  };
  // Nobody is on turn in a puzzle. The phase is one in which the controls take a guess or a call.
  const phase = blanks[0] === "call" ? "card" : "guess";
  const position = /** @type {Position} */ ({ ...puzzle.position, phase, waiting: [] });
  /** @type {Interactive<Scene>} */
  const scene = {
    ...studyScene({ ...puzzle, position }),
    interaction: {
      legal: solved || pencilTile ? [] : legal,
      play,
      draft: solved ? "" : draft || blanks[0],
      setDraft,
      entries,
    },
    notepad: { name: notepadName(puzzlePath(puzzle)), gameNumber: 0 },
    pencil: solved ? undefined : { tile: pencilTile, open: openPencil },
  };
  const controls = solved ? null : (GAMES[game].pencil?.controls(scene) ?? GAMES[game].controls(scene));

  const steps = STUDY[game].solution(puzzle.stages, scene);
  const allHints = 2 * steps.length;
  const goal = t(`puzzle.${game}`, { numbers: puzzle.options.numbers ?? "" });
  // The rows fill a phone's screen, so the dock repeats the goal at first, and later says where a hint points.
  // Hints alternate: an odd one says where to look, and the next gives the reasoning, below the board.
  const isUntouched = blanks[0] !== "call" && !hints && !Object.keys(entries).length;
  const dockNote = hints % 2 ? steps[(hints - 1) / 2].hint : isUntouched && goal;
  const point = () => {
    if (!hints) report(false);
    saveProgress(puzzle, { hints: hints + 1, draft: steps[hints / 2].blank ?? draft });
    setCurrent(null);
    requestAnimationFrame(() => scrollTo(0, 0));
  };
  /** Reading goes on at the first step that was not explained yet, or starts again if they all were. @param {number} count */
  const explain = (count) => {
    const first = hints < allHints ? Math.floor(hints / 2) : 0;
    if (!hints) report(false);
    saveProgress(puzzle, { hints: count });
    setCurrent(first);
    scrollToStep(first);
  };
  const nextHint = () => (hints % 2 ? explain(hints + 1) : point());
  // A call leaves the keys once it is made, so the verdict names it, and is not taken for that of the next one.
  const verdict = entries.call ? t("puzzle.wrong.call", { code: entries.call }) : t("puzzle.wrong");
  const dock = el(
    "section.dock",
    { "aria-label": t("controls"), is: { over: solved } },
    el(".warnings", { role: "status" }, complete && !solved && el("p.warning", null, verdict)),
    !solved && dockNote && el("ul.recent", null, el("li", null, dockNote)),
    el(
      "p.prompt",
      { id: "prompt", tabIndex: -1, "aria-live": "polite" },
      controls?.prompt ??
        (entries.call ? t("puzzle.solved.call", { code: entries.call }) : t("puzzle.solved")),
    ),
    solved && h(PuzzleStanding, null),
    el(".controls", null, controls?.buttons ?? h(AnotherPuzzle, { game })),
    !solved &&
      el(
        ".coach",
        null,
        el("button.plain", { "data-do": "hint", disabled: hints >= allHints, onClick: nextHint }, t("hint")),
        el("button.plain", { "data-do": "solution", onClick: () => explain(allHints) }, t("puzzle.solution")),
        GAMES[game].pencil?.button(scene),
      ),
  );
  const about = el(
    "section.panel",
    null,
    el("h2", null, t("titled", { title, name: `${t(`level.${grade}`)} #${seed}` })),
    el("p", null, goal),
    el(
      "ul.clues",
      null,
      sentences(
        scene,
        puzzle.events.filter((event) => event.kind === "answers"),
      ).map((text) => el("li", null, text)),
    ),
    h(Solution, { steps, hints: solved ? allHints : hints, current }),
  );
  const share = h(ShareButton, {
    url: `${location.origin}/puzzle/${puzzlePath(puzzle)}`,
    label: t("invite.link"),
  });
  const sheets = link("a.button.screen-only", sheetsPath({ game, grade, seed }), t("sheets"));
  return layout(scene, { dock, sideTop: about, sideBottom: [share, sheets] });
}

/** @param {{ path: string }} props the game, then "daily" or a grade and a seed */
export function PuzzlePage({ path }) {
  const title = t(path.endsWith("/daily") ? "puzzle.todays" : "puzzle");
  useTitle(title);
  const { puzzle, error, retry, isOffline } = usePuzzle(path);
  if (puzzle) return h(PuzzleBoard, { puzzle, title });
  if (isOffline) return el(".page", null, el("h1", null, t("offline.no_puzzle")), h(OfflinePuzzles, null));
  return error ? el(".page", null, failure(error, retry)) : working(t("puzzle.working"));
}
