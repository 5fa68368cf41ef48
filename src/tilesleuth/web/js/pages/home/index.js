import { h } from "../../../vendor/preact.js";
import { KnownTournaments } from "../../club/known.js";
import { el } from "../../dom.js";
import { GAME_NAMES, GAMES } from "../../games/index.js";
import { t } from "../../i18n.js";
import { randomSeed } from "../../network/kept-puzzles.js";
import { useServerInfo } from "../../network/server-info.js";
import { useTitle } from "../../parts/header.js";
import { nextMovePuzzle } from "../../parts/move-puzzle-progress.js";
import { OfflinePuzzles } from "../../parts/offline-puzzles.js";
import { puzzleLinks, sheetsPath } from "../../parts/puzzles.js";
import { StartButtons } from "../../parts/start.js";
import { useInbox } from "../../player/inbox.js";
import { PlayerNotice } from "../../player/notice.js";
import { link } from "../../router.js";
import { heldSeats } from "../../seats.js";
import { recall, remember } from "../../storage.js";
import { JoinByCode } from "./join.js";
import { hasGames, YourGames } from "./your-games.js";

/** For so many seconds after it was made or entered, a tournament leads the page. */
const TOURNAMENT_SHOWN_FOR = 6 * 3600;

/** @param {GameName} game @param {boolean} hasPlayed @param {boolean} meetsStrangers */
function gameCard(game, hasPlayed, meetsStrangers) {
  const isNew = !hasPlayed && !recall(`guided.${game}`, false);
  const guide = `/guide/${game}`;
  return el(
    "section.panel.game-card",
    { key: game, id: game },
    el(
      ".felt.banner",
      null,
      el("h2", null, t(`game.${game}`)),
      el(".art", { "aria-hidden": true }, GAMES[game].art()),
    ),
    el("p.muted.pitch", null, t(`game.${game}.pitch`)),
    isNew && link("a.button.first-game", guide, t("home.guide.new")),
    h(
      StartButtons,
      { game },
      meetsStrangers && link("a.button", `/lobby?game=${game}`, t("home.strangers")),
      link("a.button", `/pass/${game}`, t("home.pass")),
    ),
    el(
      ".ways-to-learn",
      null,
      !isNew && link("a", guide, t("home.guide")),
      link("a", `/learn/${game}`, t("how_to_play")),
      link("a", `/puzzle/${game}/daily`, t("puzzle.todays")),
    ),
  );
}

/** The puzzles beyond the daily ones. They are folded away until someone opens them, and then stay open. */
function morePuzzles() {
  const onToggle = (/** @type {Event} */ { target }) =>
    remember("home.puzzles", /** @type {HTMLDetailsElement} */ (target).open || null);
  const puzzles = GAME_NAMES.map((game) =>
    el(
      ".setting",
      null,
      el("span", null, t(`game.${game}`)),
      el(".inline.grades", null, puzzleLinks(game)),
      link("a.button", nextMovePuzzle(game), t("move_puzzle")),
    ),
  );
  return el(
    "details.more-puzzles",
    { open: recall("home.puzzles", false), onToggle },
    el("summary", { "data-do": "more-puzzles" }, t("home.puzzles")),
    el(".columns", null, puzzles),
  );
}

const studyPanel = () =>
  el(
    "section.panel",
    null,
    el("h2", null, t("study")),
    el(
      ".inline",
      null,
      link("a.button", "/analysis", t("analysis")),
      link("a.button", "/companion", t("companion")),
      link("a.button", "/review", t("review.upload")),
    ),
    morePuzzles(),
  );

const clubPanel = () =>
  el(
    "section.panel",
    null,
    el("h2", null, t("club.heading")),
    el("p.muted", null, t("club.pitch")),
    el(
      ".inline",
      null,
      link("a.button", "/club", t("club")),
      link("a.button", sheetsPath({ game: "davinci", grade: "easy", seed: randomSeed() }), t("sheets")),
    ),
  );

export function Home() {
  useTitle(t("tagline"));
  const meetsStrangers = useServerInfo()?.strangers !== false;
  const gamesFirst = hasGames(useInbox());
  const hasPlayed = gamesFirst || heldSeats().length > 0;
  return el(
    ".page.home",
    { is: { returning: gamesFirst } },
    el("h1", { is: { unseen: gamesFirst } }, t("tagline")),
    h(PlayerNotice, null),
    h(OfflinePuzzles, null),
    h(KnownTournaments, { most: 1, since: Date.now() / 1000 - TOURNAMENT_SHOWN_FOR }),
    gamesFirst && h(YourGames, null),
    el(
      ".columns",
      null,
      GAME_NAMES.map((game) => gameCard(game, hasPlayed, meetsStrangers)),
    ),
    h(JoinByCode, null),
    el(".columns", null, studyPanel(), clubPanel()),
    !gamesFirst && hasPlayed && h(YourGames, null),
    el("p.small-print", null, t("small_print")),
  );
}
