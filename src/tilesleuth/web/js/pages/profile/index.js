import { useEffect, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { el } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { GAME_NAMES } from "../../games/index.js";
import { t } from "../../i18n.js";
import { useApi } from "../../network/requests.js";
import { useServerInfo } from "../../network/server-info.js";
import { useTitle } from "../../parts/header.js";
import { onlyMessage } from "../../parts/message.js";
import { ShareButton } from "../../parts/notice.js";
import { playerName, ratingText } from "../../parts/rating.js";
import { failure, percent } from "../../parts/study.js";
import { ensurePlayer, isOwnPlayer, playerToken, storedPlayer } from "../../player/identity.js";
import { handOverSeats } from "../../player/inbox.js";
import { PlayerNotice } from "../../player/notice.js";
import { link } from "../../router.js";
import { heldSeats } from "../../seats.js";
import { ChallengeDialog } from "./challenge.js";
import { curve } from "./curve.js";
import { Games } from "./games.js";

const waiting = () => el("p.only-message.loading", { role: "status" }, t("connecting"));

/** @param {Api.HeadToHead} score */
const scoreText = ({ wins, ties, losses }) =>
  ties ? t("score.with_ties", { wins, losses, ties }) : t("score.plain", { wins, losses });

/** @param {Api.Profile} profile @param {GameName} game @param {boolean} hasLeaderboard */
function gamePanel(profile, game, hasLeaderboard) {
  const [rating, { start, ratings, accuracies }] = [profile.ratings[game], profile.curves[game]];
  const course = start === null ? [] : [{ ended: ratings[0].ended, value: start }, ...ratings];
  return el(
    "section.panel.career",
    { key: game, "data-game": game },
    el(
      ".title",
      null,
      el("h2", null, t(`game.${game}`)),
      el("strong.big-rating", null, rating.games ? ratingText(rating) : "–"),
    ),
    el(
      ".title",
      null,
      el(
        "p.muted",
        null,
        t("games.rated", { count: rating.games }),
        rating.games > 0 && rating.provisional && ` · ${t("rating.provisional")}`,
      ),
      hasLeaderboard && link("a.muted", `/leaderboard/${game}`, t("leaderboard")),
    ),
    course.length > 0 && curve(t("rating"), course, String),
    accuracies.length > 0 && curve(t("accuracy"), accuracies, (share) => `${percent(share)}%`),
  );
}

/** @param {Api.PuzzleRecord} record */
function puzzlePanel({ rating, solved, streak, latest }) {
  const puzzleLink = (/** @type {Api.SolvedPuzzle} */ { game, grade, seed }) => {
    const kind = grade === "move" ? t("move_puzzle") : t(`level.${grade}`);
    return el(
      "li",
      null,
      link("a", `/puzzle/${game}/${grade}/${seed}`, `${t(`game.${game}`)} · ${kind} #${seed}`),
    );
  };
  return el(
    "section.panel.puzzle-record",
    null,
    el(
      ".title",
      null,
      el("h2", null, t("puzzles.rating")),
      el("strong.big-rating", null, rating.games ? ratingText(rating) : "–"),
    ),
    el(
      "p.muted",
      null,
      `${t("puzzles.solved", { count: solved })} · ${t("puzzles.streak", { count: streak })}`,
    ),
    latest.length > 0 &&
      el(
        "details",
        null,
        el("summary", null, t("puzzles.latest")),
        el("ul.rows", null, latest.map(puzzleLink)),
      ),
  );
}

/** @param {Api.HeadToHead[]} rivals */
function rivalsPanel(rivals) {
  const line = (/** @type {Api.HeadToHead} */ rival) => {
    const name = el("span.name", null, rival.bot ? t(`bot.${rival.bot}`) : playerName(rival));
    return el(
      "li",
      { key: rival.id ?? rival.bot },
      rival.id ? link("a", `/p/${rival.id}`, name) : name,
      el("span", null, scoreText(rival)),
    );
  };
  return (
    rivals.length > 0 &&
    el("section.panel.rivals", null, el("h2", null, t("rivals")), el("ul.rows", null, rivals.map(line)))
  );
}

/** Until there is a recovery code, a player who has something to lose is told of it. */
function RecoveryAdvice() {
  const account = useApi("/api/players/me", { token: playerToken() }).data;
  if (!account || account.has_recovery_code) return null;
  return el("p.muted", null, t("recovery.advice"), " ", link("a", "/me/settings", t("recovery.make")));
}

/** @param {{ id: string }} props */
export function Profile({ id }) {
  const {
    latest: profile,
    error,
    retry,
  } = useApi("/api/players/{player}", { path: { player: id }, token: playerToken() });
  const hasLeaderboard = Boolean(useServerInfo()?.strangers);
  const [isChallenging, setChallenging] = useState(false);
  useTitle(profile ? playerName(profile) : t("profile"));
  if (error && ["no_profile", "closed", "banned"].includes(error.code))
    return onlyMessage(refusalText(error));
  if (!profile) return error ? el(".page", null, failure(error, retry)) : waiting();
  const isOwn = isOwnPlayer(profile.id) || isOwnPlayer(id);
  const challenge = { "data-do": "challenge", onClick: () => setChallenging(true) };
  return el(
    ".page.profile",
    null,
    el(
      "section.panel",
      null,
      el("h1", null, playerName(profile)),
      el(
        "p.muted",
        null,
        `${t("games.count", { count: profile.played })} · ${t("seat.wins", { count: profile.won })}`,
      ),
      profile.yours && el("p.your-score", null, t("score.yours", { score: scoreText(profile.yours) })),
      el(
        ".inline",
        null,
        isOwn && link("a.button", "/me/settings", t("settings")),
        profile.can_challenge && el("button.primary", challenge, t("challenge")),
        h(ShareButton, { url: `${location.origin}/p/${profile.id}`, label: t("invite.link") }),
      ),
      isOwn && profile.played > 0 && h(RecoveryAdvice, null),
    ),
    el(
      ".columns",
      null,
      GAME_NAMES.map((game) => gamePanel(profile, game, hasLeaderboard)),
      puzzlePanel(profile.puzzles),
      rivalsPanel(profile.rivals),
    ),
    el(
      "section.panel",
      null,
      el("h2", null, t("profile.games")),
      h(Games, { player: profile.id, onReviewed: isOwn ? retry : undefined }),
    ),
    isChallenging && h(ChallengeDialog, { player: profile, close: () => setChallenging(false) }),
  );
}

function NoPlayerYet() {
  useTitle(t("profile.own"));
  return el(
    ".page.narrow",
    null,
    h(PlayerNotice, null),
    el("h1", null, t("profile.own")),
    el("p", null, t("profile.none")),
    link("a.button.primary", "/", t("home")),
    el(
      "section.panel",
      null,
      el("p", null, t("profile.elsewhere")),
      link("a.button", "/link", t("link.enter")),
    ),
  );
}

/** This browser's own profile. Seats that it took before it had a player are given to one first. */
export function OwnProfile() {
  const hasLooseSeats = heldSeats().some((seat) => !seat.tied && !seat.shared && !seat.former);
  const [refusal, setRefusal] = useState(/** @type {Refusal | null} */ (null));
  const adopt = () => {
    setRefusal(null);
    if (hasLooseSeats) ensurePlayer().then(handOverSeats).catch(setRefusal);
  };
  useEffect(adopt, [hasLooseSeats]);
  const player = storedPlayer();
  if (hasLooseSeats) return refusal ? el(".page", null, failure(refusal, adopt)) : waiting();
  return player ? h(Profile, { key: player.id, id: player.id }) : h(NoPlayerYet, null);
}
