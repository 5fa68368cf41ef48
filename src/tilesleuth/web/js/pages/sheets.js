// Puzzles to print for a class. Each sheet can be handed out by itself, and the key has a page of its own.

import { studyScene } from "../board/scene.js";
import { el, setting } from "../dom.js";
import { GAME_NAMES } from "../games/index.js";
import { STUDY } from "../games/study.js";
import { t } from "../i18n.js";
import { GRADES, puzzlePath, randomSeed } from "../network/kept-puzzles.js";
import { usePuzzleSeries } from "../network/puzzle-series.js";
import { PASSING_REFUSALS } from "../network/requests.js";
import { useTitle } from "../parts/header.js";
import { sheetsPath } from "../parts/puzzles.js";
import { failure } from "../parts/study.js";
import { go, link, redirect } from "../router.js";

/** @typedef {{ game: GameName, grade: string, seed: number, pages: number }} Order */

const PER_PAGE = 4;
const PAGE_COUNTS = [1, 2, 3];

/** What a sheet and its key are matched by. @param {Order} order */
const nameOf = ({ game, grade, seed }) => `${t(`game.${game}`)} · ${t(`level.${grade}`)} #${seed}`;

/** @param {number} index @param {...Child} content */
const numbered = (index, ...content) =>
  el("article", null, el("h3", null, t("sheets.puzzle", { number: index + 1 })), content);

/** @param {Order} order @param {Api.PuzzleAnswer[]} puzzles @param {number} page */
function sheetPage(order, puzzles, page) {
  const { rules, question } = STUDY[order.game].sheet;
  const start = page * PER_PAGE;
  const scenes = puzzles.slice(start, start + PER_PAGE).map(studyScene);
  return el(
    `section.sheet.${order.game}-sheet`,
    null,
    el("header", null, el("h2", null, nameOf(order)), el("p.name-line", null, t("sheets.name"))),
    rules(scenes[0]),
    el(
      ".puzzles",
      null,
      scenes.map((scene, index) => numbered(start + index, question(scene))),
    ),
  );
}

/** @param {Order} order @param {Api.PuzzleAnswer[]} puzzles */
function keyPage(order, puzzles) {
  const entries = puzzles.map((puzzle, index) => {
    const path = `/puzzle/${puzzlePath(puzzle)}`;
    const key = STUDY[order.game].sheet.key(studyScene(puzzle), puzzle.answer);
    return numbered(index, key, link("a", path, location.host + path));
  });
  return el(
    "section.sheet.answer-key",
    null,
    el("h2", null, t("titled", { title: t("sheets.key"), name: nameOf(order) })),
    el("p", null, t("sheets.key.help")),
    el(".puzzles", null, entries),
  );
}

/** @param {Order} order @param {boolean} isReady */
function choices(order, isReady) {
  const change = (/** @type {Partial<Order>} */ part) => redirect(sheetsPath({ ...order, ...part }));
  // Other puzzles get their own place in the history, so that Back leads to the key of those that were printed.
  const shuffle = () => go(sheetsPath({ ...order, seed: randomSeed() }));
  return el(
    "section.panel.screen-only",
    null,
    el("h1", null, t("sheets")),
    setting(
      t("sheets.game"),
      GAME_NAMES.map((game) => [game, t(`game.${game}`)]),
      order.game,
      (game) => change({ game }),
    ),
    setting(
      t("sheets.grade"),
      GRADES.map((grade) => [grade, t(`level.${grade}`)]),
      order.grade,
      (grade) => change({ grade }),
    ),
    setting(
      t("sheets.count"),
      PAGE_COUNTS.map((pages) => [pages, pages * PER_PAGE]),
      order.pages,
      (pages) => change({ pages }),
    ),
    el(
      ".inline",
      null,
      el(
        "button.primary",
        { "data-do": "print", disabled: !isReady, onClick: () => print() },
        t("sheets.print"),
      ),
      el("button", { "data-do": "others", onClick: shuffle }, t("sheets.others")),
    ),
  );
}

/** @param {Order} order */
export function Sheets(order) {
  useTitle(nameOf(order));
  const { game, grade, seed, pages } = order;
  const total = pages * PER_PAGE;
  const { puzzles, error, retry } = usePuzzleSeries({ game, grade, seed }, total);
  const done = puzzles.length;
  const text = t("sheets.working", { number: done + 1, total });
  const wait = el(
    ".only-message",
    { role: "status" },
    el("p", null, text),
    el("progress", { "aria-label": text, max: total, value: done }),
  );
  return el(
    ".page.sheets",
    null,
    choices(order, done === total),
    done === total
      ? [Array.from({ length: pages }, (_, page) => sheetPage(order, puzzles, page)), keyPage(order, puzzles)]
      : [error && failure(error, retry), (!error || PASSING_REFUSALS.includes(error.code)) && wait],
  );
}
