import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { GAMES } from "../games/index.js";
import { t } from "../i18n.js";
import { rulesName, rulesSummary } from "../parts/rules.js";
import { useFit, useSideways } from "./fit.js";

/**
 * @typedef {object} Parts
 * @property {Child} dock the prompt and the controls
 * @property {Child} [veil] shown in place of the board and the log, while the scene is out of date
 * @property {Child} [boardTop] shown above the board
 * @property {Child} [sideTop] shown first in the side column
 * @property {Child} [sideBottom] shown last in the side column
 * @property {boolean} [isWatched] whether it is a spectator's, and so grows with a large screen
 * @property {TableDetails} [table] the table that the game belongs to, if there is one
 */

/** @param {Parts & { scene: Scene }} props */
function Frame({ scene, dock, veil, boardTop, sideTop, sideBottom, isWatched, table }) {
  const { Board, Aside, Notepad } = GAMES[scene.game];
  const sideways = useSideways();
  const puzzle = scene.interaction?.entries;
  const notepad = !veil && Notepad && scene.notepad && h(Notepad, { scene });
  return el(
    `.table.${scene.game}`,
    {
      ref: useFit(),
      "data-version": table?.version ?? 0,
      "data-players": scene.players,
      "data-status": table?.status ?? "playing",
      is: {
        watched: isWatched,
        crowded: scene.players > 2,
        puzzle,
        drafting: scene.interaction?.draft || scene.pencil?.tile,
      },
    },
    el("h1.unseen", null, t(`game.${scene.game}`)),
    el(
      ".stage",
      null,
      el("section.felt.board", { "aria-label": t("board") }, boardTop, veil || h(Board, { scene })),
      sideways && notepad,
    ),
    dock,
    el(
      ".aside",
      null,
      // The notepad stays next to the board, but a puzzle's clues come before it.
      !sideways && !puzzle && notepad,
      sideTop,
      !sideways && puzzle && notepad,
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

/**
 * The frame of every page that shows a game: the board, the dock, and a side column with the log and the rules.
 * @param {Scene} scene
 * @param {Parts} parts
 */
export const layout = (scene, parts) => h(Frame, { scene, ...parts });
