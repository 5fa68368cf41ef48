// The page for meeting strangers: quick pairing, open tables, and games to watch.

import { useEffect } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { el, segments, setting } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { GAME_NAMES } from "../../games/index.js";
import { t } from "../../i18n.js";
import { ownName } from "../../names.js";
import { useLiveSocket } from "../../network/live-socket.js";
import { useApi } from "../../network/requests.js";
import { useServerInfo } from "../../network/server-info.js";
import { useAction } from "../../parts/action.js";
import { firstOffered, LEVELS, recallChoice } from "../../parts/choice.js";
import { useTitle } from "../../parts/header.js";
import { onlyMessage } from "../../parts/message.js";
import { NameField } from "../../parts/name-field.js";
import { askForTable, useNewTable } from "../../parts/new-table.js";
import { Connecting } from "../../parts/server-notices.js";
import { ensurePlayer, forgetPlayer, playerToken } from "../../player/identity.js";
import { sendName } from "../../player/inbox.js";
import { useLatest } from "../../redraw.js";
import { link, queryValue, redirect } from "../../router.js";
import { prepareSound } from "../../sound/output.js";
import { recall, remember } from "../../storage.js";
import { poolText, tablesPanel, waitingPanel } from "./lists.js";
import { useSeeking } from "./seeking.js";

/** @typedef {import("./seeking.js").Pool} Pool */

/** After so many seconds of waiting, a bot is offered. */
const BOT_AFTER = 8;

/** What was last chosen for a game. The rules start as those of "Play now". @param {GameName} game @param {Api.GameInfo} info @returns {Pool} */
function recallPool(game, info) {
  const { rules, players } = recall(`seek.${game}`, /** @type {Partial<Pool>} */ ({}));
  return {
    game,
    rules: firstOffered(info.presets, rules, recallChoice(game, info).rules),
    players: firstOffered(info.players, players),
  };
}

/** @param {Pool} pool @param {Api.GameInfo} info @param {Child} button */
function seekForm(pool, info, button) {
  const choose = (/** @type {Partial<Pool>} */ change) =>
    remember(`seek.${pool.game}`, { ...pool, ...change });
  return [
    segments(
      t("set_up.game"),
      GAME_NAMES.map((name) => [name, t(`game.${name}`)]),
      pool.game,
      (name) => redirect(`/lobby?game=${name}`),
    ),
    segments(
      t("rules"),
      info.presets.map((name) => [name, t(`preset.${name}`)]),
      pool.rules,
      (rules) => choose({ rules }),
    ),
    setting(
      t("choice.seats"),
      info.players.map((count) => [count, count]),
      pool.players,
      (players) => choose({ players }),
    ),
    h(NameField, null),
    button,
    el("p.muted", null, t("seek.help")),
  ];
}

/** Offers the bot whose rating is nearest to the player's. @param {{ pool: Pool, play: (wish: Omit<Api.NewTable, "token">) => void }} props */
function BotOffer({ pool: { game, rules, players }, play }) {
  const own = useApi("/api/players/me", { token: playerToken() }).data?.ratings[game];
  const bots = useServerInfo()?.bot_ratings[game];
  if (!own || !bots) return null;
  const distance = (/** @type {Difficulty} */ level) => Math.abs(bots[level] - own.rating);
  const level = own.games ? LEVELS.toSorted((a, b) => distance(a) - distance(b))[0] : LEVELS[0];
  const wish = {
    game,
    rules,
    name: ownName(),
    rated: true,
    bots: Array(players - 1).fill(level),
    start: true,
  };
  return el(
    ".bot-offer",
    { role: "status" },
    el("p", null, t("seek.bot.why")),
    el(
      "button",
      { "data-do": "play-bot", onClick: () => play(wish) },
      t("seek.bot", { bot: t(`bot.${level}`), rating: bots[level] }),
    ),
  );
}

export function Strangers() {
  const games = useApi("/api/games").data;
  /** @type {import("./seeking.js").LobbySocket} */
  const socket = useLiveSocket("/api/lobby/socket", playerToken());
  const { toast, warn, run, button } = useAction();
  const seeking = useSeeking(socket, warn);
  const openNewTable = useNewTable();
  useTitle(seeking.pool ? t("seek.waiting") : t("home.strangers"));
  const { refusal } = socket;
  useEffect(() => void (refusal?.code === "no_player" && forgetPlayer(socket.token)), [refusal]);
  const lobby = useLatest(socket.state);
  if (refusal && ["closed", "banned"].includes(refusal.code)) return onlyMessage(refusalText(refusal));
  if (!games || !lobby) return h(Connecting, null);

  const game = firstOffered(GAME_NAMES, queryValue("game"));
  const seek = async (/** @type {Pool} */ pool) => {
    prepareSound();
    await ensurePlayer();
    await sendName();
    seeking.start(pool);
  };
  const playBots = (/** @type {Omit<Api.NewTable, "token">} */ wish) =>
    run(
      "bots",
      async () => (await seeking.stop()) && openNewTable((signal) => askForTable(() => wish, signal)),
    );
  const chosen = recallPool(game, games[game]);
  const waiting = (/** @type {Pool} */ pool) => [
    el("p.prompt", { role: "status" }, socket.online ? t("seek.waiting") : t("connecting")),
    el(
      "p.muted",
      null,
      `${poolText(pool)} · ${Math.floor(seeking.seconds / 60)}:${String(seeking.seconds % 60).padStart(2, "0")}`,
    ),
    el("progress", { "aria-label": t("seek.waiting") }),
    lobby.full && el("p.warning", null, t("error.too_many_tables")),
    el("button", { "data-do": "stop-seeking", onClick: seeking.stop }, t("cancel")),
    seeking.seconds >= BOT_AFTER && h(BotOffer, { pool, play: playBots }),
  ];
  const find = el(
    "button.primary",
    button("seek", () => seek(chosen)),
    t("seek.find"),
  );
  return el(
    ".page.strangers",
    null,
    el(
      ".title",
      null,
      el("h1", null, t("home.strangers")),
      link("a", `/leaderboard/${game}`, t("leaderboard")),
    ),
    el(
      ".columns",
      null,
      el(
        "section.panel.seek",
        { is: { waiting: seeking.pool } },
        seeking.pool ? waiting(seeking.pool) : seekForm(chosen, games[game], find),
      ),
      socket.online &&
        el(
          ".stack",
          null,
          waitingPanel(lobby.waiting, seeking.pool ?? null, (pool) => run("seek", () => seek(pool))),
          tablesPanel("open", lobby.open),
          tablesPanel("live", lobby.live),
        ),
    ),
    toast,
  );
}
