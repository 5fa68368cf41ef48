import { useEffect, useRef } from "../../../vendor/hooks.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { Names } from "../../names.js";
import { useApi } from "../../network/requests.js";
import { ratingText } from "../../parts/rating.js";
import { link } from "../../router.js";

/** The ratings of those at a table, with the way to their profiles. A table without players has none. @param {{ table: TableState }} props */
export function PlayersPanel({ table: { code, seats, status, rated, game_rated } }) {
  const hasPlayers = seats.some((seat) => seat.player);
  const { latest, retry } = useApi(hasPlayers ? "/api/tables/{code}/ratings" : null, { path: { code } });
  const news = [status, ...seats.map(({ key, player }) => `${key} ${player}`)].join();
  const known = useRef(news);
  useEffect(() => {
    if (known.current !== news) retry();
    known.current = news;
  }, [news]);
  if (!hasPlayers) return null;
  const names = new Names(seats, null).all;
  const lines = seats.map(({ key, player }, seat) => {
    const rating = latest?.seats.find((other) => other.key === key);
    const name = el("span.name", null, names[seat]);
    // Leaving a game that is on would count as being away, so a profile then opens in another tab.
    const toProfile = () =>
      status === "playing"
        ? el("a", { href: `/p/${player}`, target: "_blank" }, name)
        : link("a", `/p/${player}`, name);
    return el(
      "li",
      { key },
      player ? toProfile() : name,
      rating && el("span.rating", null, ratingText(rating)),
    );
  });
  const stakes = (status === "playing" ? game_rated : rated) ? t("stakes.rated") : t("stakes.casual");
  return el(
    "section.panel.seat-ratings",
    null,
    el(".title", null, el("h2", null, t("ratings")), el("span.tag", null, stakes)),
    el("ul.rows", null, lines),
  );
}
