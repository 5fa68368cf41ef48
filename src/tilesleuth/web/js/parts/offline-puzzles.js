import { el } from "../dom.js";
import { GAME_NAMES } from "../games/index.js";
import { t } from "../i18n.js";
import { isTodays, keptPuzzles, puzzlePath } from "../network/kept-puzzles.js";
import { useOffline } from "../network/reachability.js";
import { link } from "../router.js";

/** @param {import("../network/kept-puzzles.js").KeptPuzzle} kept */
function puzzleLine(kept) {
  const [path, { game, grade, seed }] = [puzzlePath(kept.puzzle), kept.puzzle];
  const line = link(
    "a.button",
    `/puzzle/${isTodays(kept) ? `${game}/daily` : path}`,
    isTodays(kept) ? t("puzzle.todays") : `${t(`level.${grade}`)} #${seed}`,
    kept.isSolved && el("span.tag", null, t("offline.solved")),
  );
  return el("li", { key: path }, line);
}

/** The kept puzzles, unsolved ones first. It shows nothing while the server can be reached. */
export function OfflinePuzzles() {
  if (!useOffline()) return null;
  const all = keptPuzzles().toSorted((a, b) => Number(a.isSolved ?? false) - Number(b.isSolved ?? false));
  const lists = GAME_NAMES.map((game) => {
    const lines = all.filter(({ puzzle }) => puzzle.game === game).map(puzzleLine);
    return (
      lines.length > 0 &&
      el(".setting", { key: game }, el("span", null, t(`game.${game}`)), el("ul", null, lines))
    );
  });
  return el(
    "section.panel.kept-puzzles",
    null,
    el("h2", null, t("offline.puzzles")),
    all.length ? lists : el("p.muted", null, t("offline.puzzles.none")),
  );
}
