import { t } from "../i18n.js";
import { link } from "../router.js";

/** The routes that give a finished game's parts, for which the game is the `path`. @param {FinishedGame} game */
export function routesOf(game) {
  const [result, address] =
    "code" in game
      ? /** @type {const} */ ([
          "/api/tables/{code}/games/{number}",
          `/api/tables/${game.code}/games/${game.number}`,
        ])
      : /** @type {const} */ (["/api/results/{result}", `/api/results/${game.result}`]);
  return /** @type {const} */ ({
    result,
    record: `${result}/record`,
    replay: `${result}/replay`,
    download: `${address}/record`,
  });
}

/** The way back to a game's table, or without one to its other page. @param {FinishedGame} game @param {"replay" | "review"} other */
export const otherPage = (game, other) =>
  "code" in game
    ? link("a.button", `/t/${game.code}`, t("replay.back"))
    : link("a.button", `/g/${game.result}/${other}`, other === "replay" ? t("replay") : t("review"));
