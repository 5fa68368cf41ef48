// What the pages say and offer when the server is out of reach, or has been upgraded.

import { useEffect, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { GAME_NAMES } from "../games/index.js";
import { t } from "../i18n.js";
import { isTodays, keptPuzzles, puzzlePath } from "../kept-puzzles.js";
import { onServerChange, useOffline, useOfflineWhileConnecting } from "../network.js";
import { link } from "../router.js";
import { isStale, reloadOnRequest } from "../upgrades.js";

export const OfflineNotice = () =>
  el("div", { role: "status" }, useOffline() && el("p.network-notice", { id: "offline" }, t("offline")));

/** It is seen only while the page cannot safely reload by itself. */
export function UpgradeNotice() {
  const [stale, setStale] = useState(isStale());
  useEffect(() => onServerChange(() => setStale(isStale())), []);
  const reload = el("button.plain", { "data-do": "reload", onClick: reloadOnRequest }, t("reload"));
  return el(
    "div",
    { role: "status" },
    stale && el("p.network-notice", { id: "upgraded" }, t("upgraded"), reload),
  );
}

/** @param {import("../kept-puzzles.js").KeptPuzzle} kept */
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

/** In place of a table that has not answered yet. */
export function Connecting() {
  if (!useOfflineWhileConnecting()) return el("p.only-message.loading", { role: "status" }, t("connecting"));
  return [
    h(OfflineNotice, null),
    el(".page", null, el("h1", null, t("offline.no_table")), h(OfflinePuzzles, null)),
  ];
}
