import { useEffect, useMemo, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { el } from "../../dom.js";
import { t, timeText } from "../../i18n.js";
import { Names } from "../../names.js";
import { api, useApi } from "../../network/requests.js";
import { useAction } from "../../parts/action.js";
import { plainPlayerName, ratingChange } from "../../parts/rating.js";
import { verdict } from "../../parts/result.js";
import { rulesName } from "../../parts/rules.js";
import { failure, percent } from "../../parts/study.js";
import { playerToken } from "../../player/identity.js";
import { link } from "../../router.js";

/** How many games one tap has reviewed, at some seconds each. */
const REVIEWED_AT_ONCE = 5;

/** @param {Api.PlayedGame} game */
function line(game) {
  const { id, seat, players, ended } = game;
  const { rating, accuracy } = players[seat];
  // Outside its game, a seat's number says nothing of who had it.
  const named = players.map(({ name, bot, player }) => ({
    bot,
    name: player ? plainPlayerName({ id: player, name }) : name,
  }));
  const others = new Names(named, null).all.filter((_, other) => other !== seat);
  const facts = [t(`game.${game.game}`), rulesName(game), ended && timeText(ended)];
  const parts = [
    el(
      "span.text",
      null,
      el("strong", null, others.join(t("comma"))),
      el("span.muted", null, facts.filter(Boolean).join(" · ")),
    ),
    el(
      "span.outcome",
      null,
      el("span.pill", { is: { yours: game.outcome.winner === seat } }, verdict(game, seat)),
      rating && ratingChange(rating),
      accuracy !== null && el("span.muted", null, t("review.accuracy", { share: percent(accuracy) })),
    ),
  ];
  return el(
    "li",
    { key: id },
    game.has_record ? link("a", `/g/${id}/review?seat=P${seat + 1}`, parts) : el("div", null, parts),
  );
}

/** Reviews the latest games that have no accuracy yet. @param {{ games: Api.PlayedGame[], done: () => void }} props */
function ReviewLatest({ games, done }) {
  const { toast, busy, button } = useAction();
  const [count, setCount] = useState(0);
  /** Some games have no decision to judge, and so never get an accuracy. */
  const tried = useMemo(() => new Set(), []);
  const leaving = useMemo(() => new AbortController(), []);
  useEffect(() => () => leaving.abort(), []);
  const lacking = games
    .filter(
      ({ id, has_record, players, seat, outcome }) =>
        has_record && outcome.places && players[seat].accuracy === null && !tried.has(id),
    )
    .slice(0, REVIEWED_AT_ONCE);
  const review = async () => {
    try {
      for (const [index, { id: result, seat }] of lacking.entries()) {
        setCount(lacking.length - index);
        const record = await api("/api/results/{result}/record", { path: { result } });
        await api("/api/study/review", {
          body: { record, seat: `P${seat + 1}`, result },
          signal: leaving.signal,
        });
        tried.add(result);
      }
    } finally {
      done();
    }
  };
  const text = busy ? t("accuracy.working", { count }) : t("accuracy.work_out", { count: lacking.length });
  return [(busy || lacking.length > 0) && el("button", button("review-latest", review), text), toast];
}

/**
 * One page of a player's games, and on request the older ones.
 * @param {{ player: string, before?: string, onReviewed?: () => void }} props with `onReviewed`, it offers to review them
 * @returns {Child}
 */
export function Games({ player, before, onReviewed }) {
  const [wantsOlder, setWantsOlder] = useState(false);
  const asked = { path: { player }, query: before ? { before } : undefined, token: playerToken() };
  const { latest: page, error, retry } = useApi("/api/players/{player}/games", asked);
  if (!page) return error ? failure(error, retry) : el("p.muted", { role: "status" }, t("connecting"));
  if (!page.games.length) return el("p.muted", null, t("profile.no_games"));
  const done = () => {
    retry();
    onReviewed?.();
  };
  const more = el("button", { "data-do": "older", onClick: () => setWantsOlder(true) }, t("earlier.more"));
  return [
    onReviewed && h(ReviewLatest, { games: page.games, done }),
    el("ul.game-list", null, page.games.map(line)),
    page.next && (wantsOlder ? h(Games, { player, before: page.next }) : more),
  ];
}
