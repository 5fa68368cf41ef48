// A puzzle that asks for the best move. The server sends what every move is worth, so a try needs no request.

import { h } from "../../vendor/preact.js";
import { AnalyseButton } from "../analysis/button.js";
import { useFocusKeeper } from "../board/focus.js";
import { layout } from "../board/layout.js";
import { studyScene } from "../board/scene.js";
import { el } from "../dom.js";
import { GAMES } from "../games/index.js";
import { oddsPanel, STUDY } from "../games/study.js";
import { t } from "../i18n.js";
import { useApi } from "../network/requests.js";
import { explanationText } from "../parts/coach.js";
import { possibleDraft } from "../parts/draft.js";
import { useTitle } from "../parts/header.js";
import { onlyMessage } from "../parts/message.js";
import {
  attemptAt,
  nextMovePuzzle,
  openPuzzleAfter,
  saveAttempt,
  UNTRIED,
} from "../parts/move-puzzle-progress.js";
import { ShareButton } from "../parts/notice.js";
import { estimate, failure, working } from "../parts/study.js";
import { reportPuzzle } from "../player/puzzle-reports.js";
import { link } from "../router.js";
import { cue } from "../sound/output.js";

/** @typedef {Api.MovePuzzleAnswer} Puzzle */

/** Looking at the odds is part of such a puzzle, and no hint. @param {Puzzle} puzzle @param {boolean} solved */
const report = ({ game, number }, solved) =>
  reportPuzzle({
    game,
    grade: "move",
    seed: number,
    solved,
    first_try: solved && attemptAt(game, number).tried.length === 1,
  });

/** The dock's content while the best move is sought. @param {Puzzle} puzzle @param {Interactive<Scene>} scene */
function seeking(puzzle, scene) {
  const { tried, showsOdds } = attemptAt(puzzle.game, puzzle.number);
  const last = puzzle.moves.find(({ move }) => move === tried.at(-1));
  const verdict =
    last &&
    t("move_puzzle.wrong", { move: STUDY[scene.game].moveText(last.move, scene), chance: estimate(last) });
  const { prompt, buttons } = GAMES[scene.game].controls(scene);
  const showOdds = () => {
    saveAttempt(puzzle, { showsOdds: true });
    requestAnimationFrame(() => document.querySelector(".panel.odds")?.scrollIntoView());
  };
  const giveUp = () => {
    saveAttempt(puzzle, { isOver: true, draft: "" });
    report(puzzle, false);
  };
  return [
    el(".warnings", { role: "status" }, verdict && el("p.warning", null, verdict)),
    !verdict && el("ul.recent", null, el("li", null, t("move_puzzle.task"))),
    el("p.prompt", { id: "prompt", tabIndex: -1, "aria-live": "polite" }, prompt),
    el(".controls", { key: tried.length }, buttons),
    el(
      ".coach",
      null,
      !showsOdds && el("button.plain", { "data-do": "odds", onClick: showOdds }, t("move_puzzle.odds")),
      el("button.plain", { "data-do": "solution", onClick: giveUp }, t("puzzle.solution")),
    ),
  ];
}

/** The dock's content once the best move is known. @param {Puzzle} puzzle @param {Scene} scene */
function solution(puzzle, scene) {
  const { game, number, best, moves } = puzzle;
  const name = (/** @type {string} */ move) => STUDY[game].moveText(move, scene);
  const wasFound = attemptAt(game, number).tried.includes(best.move);
  const figures = {
    chance: estimate(moves[0]),
    rival: name(moves[1].move),
    rival_chance: estimate(moves[1]),
  };
  const restart = { "data-do": "restart", onClick: () => saveAttempt(puzzle, UNTRIED) };
  return [
    el(
      "p.prompt",
      { id: "prompt", tabIndex: -1, "aria-live": "polite" },
      t(wasFound ? "move_puzzle.right" : "move_puzzle.shown", { move: name(best.move) }),
    ),
    el("p.hint", null, `${explanationText(best)} ${t("move_puzzle.proof", figures)}`),
    el(
      ".controls",
      null,
      el(
        ".inline",
        null,
        openPuzzleAfter(game, number)
          ? link("a.button.primary", nextMovePuzzle(game, number), t("move_puzzle.next"))
          : el("p", null, t("move_puzzle.all_done")),
        el("button", restart, t("move_puzzle.restart")),
      ),
    ),
  ];
}

/** @param {{ puzzle: Puzzle }} props */
function MovePuzzleBoard({ puzzle }) {
  const { game, number, count, best, record, seat } = puzzle;
  const { draft, showsOdds, isOver } = attemptAt(game, number);
  useFocusKeeper();
  const legal = isOver ? [] : puzzle.legal;
  const play = (/** @type {string} */ move) => {
    const tried = [...attemptAt(game, number).tried.filter((earlier) => earlier !== move), move];
    saveAttempt(puzzle, { tried, draft: "", isOver: move === best.move });
    cue(move === best.move ? "won" : "miss");
    report(puzzle, move === best.move);
  };
  /** @type {Interactive<Scene>} */
  const scene = {
    ...studyScene(puzzle),
    odds: showsOdds || isOver ? puzzle.odds : undefined,
    notepad: { name: `move puzzle ${game} ${number}`, gameNumber: 0 },
    interaction: {
      legal,
      play,
      draft: possibleDraft(draft, legal),
      setDraft: (text) => saveAttempt(puzzle, { draft: text }),
    },
  };
  const dock = el(
    "section.dock.move-puzzle",
    { "aria-label": t("controls"), is: { over: isOver } },
    isOver ? solution(puzzle, scene) : seeking(puzzle, scene),
  );
  const about = el(
    "section.panel",
    null,
    el("h2", null, t("move_puzzle.number", { number, count })),
    el("p", null, t("move_puzzle.about")),
    isOver && h(AnalyseButton, { source: () => record, seat }),
  );
  const share = h(ShareButton, { url: location.origin + location.pathname, label: t("invite.link") });
  return layout(scene, { dock, sideTop: [about, oddsPanel(scene)], sideBottom: share });
}

/** @param {{ game: GameName, number: number }} props */
export function MovePuzzle({ game, number }) {
  useTitle(t("move_puzzle"));
  const { data, error, retry } = useApi("/api/puzzles/{game}/move/{number}", { path: { game, number } });
  if (data) return h(MovePuzzleBoard, { puzzle: data });
  if (error?.code === "no_route") return onlyMessage(t("move_puzzle.none"));
  return error ? el(".page", null, failure(error, retry)) : working(t("connecting"));
}
