import { useState } from "../../../vendor/hooks.js";
import { el } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { t, timeText } from "../../i18n.js";
import { Names } from "../../names.js";
import { headline, verdict } from "../../parts/result.js";
import { useInbox } from "../../player/inbox.js";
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

const listedSeats = () => heldSeats().filter((seat) => seat.former !== "moved");

/** Whether the list is likely to have a line. That is known at once, so the page need not move when the answer comes. */
export const hasGames = (/** @type {Api.HeldTable[]} */ inbox) =>
  inbox.length > 0 || listedSeats().some((seat) => !seat.left);

/** @param {Entry} entry */
const waitsForYou = ({ rank }) => rank <= RANK.botsWait;

/** How a table stands, where it does not wait for the viewer. @param {Api.Summary} table @param {number} key @param {boolean} isShared */
function statusText({ status, result, challenge }, key, isShared) {
  if (challenge) return challenge.declined ? t("status.declined") : t("status.challenge_sent");
  const seat = result?.players.findIndex((player) => player.key === key) ?? -1;
  if (!result || seat < 0) return t(`status.${status}`);
  return isShared ? headline(result, new Names(result.players, null)) : verdict(result, seat);
}

/** @param {Api.Summary} table @returns {Entry} */
const challengeEntry = ({ code, game, seats, updated }) => ({
  address: `/t/${code}`,
  game,
  others: new Names(seats, null).all,
  updated,
  status: t("status.challenged"),
  rank: RANK.peopleWait,
});

/** @param {Api.Summary} table @param {Pick<StoredSeat, "key" | "left" | "shared">} held @param {boolean} current @returns {Entry | null} */
function tableEntry(table, { key, left, shared }, current) {
  const you = table.seats.findIndex((seat) => seat.key === key);
  // Someone who was left out of a game, or removed, needs the way back to learn why and to sit down again.
  if (you < 0 && left) return null;
  const yours = (shared ?? [{ key }]).some((seat) => table.waiting.includes(seat.key));
  const amongPeople = !shared && table.seats.some((seat) => !seat.bot && seat.key !== key);
  const status = yours
    ? t("your_move")
    : you < 0
      ? t("status.no_seat")
      : statusText(table, key, Boolean(shared));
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

/** The games of this browser and of its player. Those that wait for its move come first, and the others are a tap away. */
export function YourGames() {
  const [showsAll, setShowsAll] = useState(false);
  const held = listedSeats();
  const inbox = useInbox();
  const challenges = inbox.filter(({ stage }) => stage === "challenged").map(({ code }) => code);
  // A browser remembers more tables than one request takes, so those that are known to be open come first.
  const codes = [...new Set([...inbox.map(({ code }) => code), ...held.map(({ code }) => code)])];
  const news = inbox.map(({ version }) => version).join();
  const { tables, current, error } = useSummaries(codes.slice(0, MOST_TABLES).sort(), news);
  const entries = tables.flatMap((table) => {
    if (challenges.includes(table.code)) return challengeEntry(table);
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
