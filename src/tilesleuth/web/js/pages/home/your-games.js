import { useState } from "../../../vendor/hooks.js";
import { el } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { language, t } from "../../i18n.js";
import { Names } from "../../names.js";
import { link } from "../../router.js";
import { heldSeats } from "../../seats.js";
import { useSummaries } from "./summaries.js";

/**
 * A line of the list.
 * @typedef {object} Entry
 * @property {string} address
 * @property {GameName} game
 * @property {string[]} others who else plays
 * @property {number} updated in seconds since 1970
 * @property {string | null} status in words, or null while it is not known
 * @property {number} rank one of `RANK`
 */

/** The order of the list. People who wait come before bots, which do not mind waiting. */
const RANK = { peopleWait: 0, botsWait: 1, open: 2, over: 3 };
/** With more lines than this, "Play now" would leave a phone's first screen. */
const MOST_UNASKED = 3;
const MOST_TABLES = 100;

const listedSeats = () =>
  heldSeats()
    .filter((seat) => seat.former !== "moved")
    .slice(0, MOST_TABLES);

/** Whether the list is likely to have a line. That is known at once, so the page need not move when the answer comes. */
export const hasGames = () => listedSeats().some((seat) => !seat.left);

/** @param {Entry} entry */
const waitsForYou = ({ rank }) => rank <= RANK.botsWait;

/** @param {Api.Summary} table @param {StoredSeat} held @param {boolean} current @returns {Entry | null} */
function tableEntry(table, { key, left, shared }, current) {
  const you = table.seats.findIndex((seat) => seat.key === key);
  // Someone who was left out of a game, or removed, needs the way back to learn why and to sit down again.
  if (you < 0 && left) return null;
  const yours = (shared ?? [{ key }]).some((seat) => table.waiting.includes(seat.key));
  const amongPeople = !shared && table.seats.some((seat) => !seat.bot && seat.key !== key);
  const status = yours ? t("your_move") : you < 0 ? t("status.no_seat") : t(`status.${table.status}`);
  const rankIfYours = amongPeople ? RANK.peopleWait : RANK.botsWait;
  return {
    address: `/t/${table.code}`,
    game: table.game,
    others: new Names(table.seats, you).all.filter((_, seat) => shared || seat !== you),
    updated: table.updated,
    status: current ? status : null,
    rank: yours ? rankIfYours : table.status === "over" ? RANK.over : RANK.open,
  };
}

/** The time of day if it was today, and otherwise the date. @param {number} seconds */
function timeText(seconds) {
  const time = new Date(seconds * 1000);
  const isToday = time.toDateString() === new Date().toDateString();
  return time.toLocaleString(language, isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
}

/** @param {Entry} entry */
function line(entry) {
  const { address, game, others, updated, status } = entry;
  const text = el(
    "span.text",
    null,
    el("strong", null, t(`game.${game}`)),
    el("span.muted", null, [timeText(updated), others.join(t("comma"))].filter(Boolean).join(" · ")),
  );
  const pill = status && el("span.pill", { is: { yours: waitsForYou(entry) } }, status);
  return el("li", { key: address }, link("a", address, text, pill));
}

/** This browser's games. Those that wait for its move come first, and the others are a tap away. */
export function YourGames() {
  const [showsAll, setShowsAll] = useState(false);
  const held = listedSeats();
  const { tables, current, error } = useSummaries(held.map((seat) => seat.code));
  const entries = tables.flatMap((table) => {
    const seat = held.find(({ code }) => code === table.code);
    return (seat && tableEntry(table, seat, current)) ?? [];
  });
  entries.sort((a, b) => a.rank - b.rank || b.updated - a.updated);
  const unasked = Math.min(MOST_UNASKED, entries.filter(waitsForYou).length || 1);
  const toggle = { "data-do": "all-games", "aria-expanded": showsAll, onClick: () => setShowsAll(!showsAll) };
  const doubt = !current && (error ? refusalText(error) : t("your_games.checking"));
  return el(
    "section.panel.your-games",
    { "aria-busy": !current && !error },
    el(
      ".title",
      null,
      el("h2", null, t("your_games")),
      entries.length > unasked &&
        el(
          "button.plain",
          toggle,
          showsAll ? t("your_games.fewer") : t("your_games.all", { count: entries.length }),
        ),
    ),
    entries.length > 0
      ? el("ul", null, (showsAll ? entries : entries.slice(0, unasked)).map(line))
      : el("p.muted.empty", { role: "status" }, doubt || t("your_games.none")),
    entries.length > 0 && error && el("p.muted.problem", { role: "status" }, doubt),
  );
}
