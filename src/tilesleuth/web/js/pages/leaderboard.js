import { el, segments } from "../dom.js";
import { GAME_NAMES } from "../games/index.js";
import { t } from "../i18n.js";
import { useApi } from "../network/requests.js";
import { useServerInfo } from "../network/server-info.js";
import { LEVELS } from "../parts/choice.js";
import { useTitle } from "../parts/header.js";
import { onlyMessage } from "../parts/message.js";
import { playerName } from "../parts/rating.js";
import { failure } from "../parts/study.js";
import { isOwnPlayer } from "../player/identity.js";
import { link, redirect } from "../router.js";

/** @param {Api.Leader} player @param {number} index */
const line = (player, index) =>
  el(
    "li",
    { key: player.id, is: { own: isOwnPlayer(player.id) } },
    el("b.rank", null, index + 1),
    link("a", `/p/${player.id}`, el("span.name", null, playerName(player))),
    el("span.muted", null, t("games.count", { count: player.games })),
    el("span.rating", null, player.rating),
  );

/** @param {{ game: GameName }} props */
export function Leaderboard({ game }) {
  useTitle(t("leaderboard"));
  const { data, error, retry } = useApi("/api/leaderboard/{game}", { path: { game } });
  const bots = useServerInfo()?.bot_ratings[game];
  if (error?.code === "closed") return onlyMessage(t("error.closed"));
  const board = () => {
    if (!data)
      return error ? failure(error, retry) : el("p.muted.loading", { role: "status" }, t("connecting"));
    return [
      data.players.length
        ? el("ol.rows.leaders", null, data.players.map(line))
        : el("p", null, t("leaderboard.empty")),
      el("p.muted", null, t("leaderboard.help", { count: data.provisional_games })),
    ];
  };
  const botLine = (/** @type {Difficulty} */ level) =>
    el(
      "li",
      { key: level },
      el("span.name", null, t(`bot.${level}`)),
      el("span.rating", null, bots?.[level]),
    );
  return el(
    ".page.narrow",
    null,
    el("h1", null, t("leaderboard")),
    segments(
      t("set_up.game"),
      GAME_NAMES.map((name) => [name, t(`game.${name}`)]),
      game,
      (name) => redirect(`/leaderboard/${name}`),
    ),
    el("section.panel", null, board()),
    bots &&
      el(
        "section.panel",
        null,
        el("h2", null, t("leaderboard.bots")),
        el("ul.rows", null, [...LEVELS].reverse().map(botLine)),
      ),
  );
}
