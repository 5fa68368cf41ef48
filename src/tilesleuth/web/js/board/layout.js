import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { GAMES } from "../games/index.js";
import { t } from "../i18n.js";
import { rulesName, rulesSummary } from "../parts/rules.js";

/**
 * The frame of every page that shows a game: the board, the dock, and a side column with the log and the rules.
 * @param {Scene} scene
 * @param {object} parts
 * @param {Child} parts.dock the prompt and the controls
 * @param {Child} [parts.veil] shown in place of the board and the log, while the scene is out of date
 * @param {Child} [parts.boardTop] shown above the board
 * @param {Child} [parts.sideTop] shown first in the side column
 * @param {Child} [parts.sideBottom] shown last in the side column
 * @param {TableDetails} [parts.table] the table that the game belongs to, if there is one
 */
export function layout(scene, { dock, veil, boardTop, sideTop, sideBottom, table }) {
  const { Board, Aside } = GAMES[scene.game];
  return el(
    `.table.${scene.game}`,
    {
      "data-version": table?.version ?? 0,
      "data-players": scene.players,
      "data-status": table?.status ?? "playing",
      is: { crowded: scene.players > 2, puzzle: scene.interaction?.entries },
    },
    el("h1.unseen", null, t(`game.${scene.game}`)),
    el("section.felt.board", { "aria-label": t("board") }, boardTop, veil || h(Board, { scene })),
    dock,
    el(
      ".aside",
      null,
      sideTop,
      !veil && h(Aside, { scene }),
      el(
        "details.panel",
        null,
        el("summary", null, t("titled", { title: t("rules"), name: rulesName(scene) })),
        // Once a game is over, the table's settings are those of the next one.
        rulesSummary(scene, table?.status === "playing" ? table : undefined),
      ),
      sideBottom,
      scene.interaction && el("p.key-help", null, t("keys.help")),
    ),
  );
}
