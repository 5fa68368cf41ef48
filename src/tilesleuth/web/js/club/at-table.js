// What a table shows of the tournament that made it.

import { el, iconButton } from "../dom.js";
import { t } from "../i18n.js";
import { Names } from "../names.js";
import { link } from "../router.js";
import { recall, remember } from "../storage.js";
import {
  ownStanding,
  participants,
  phaseText,
  pointsText,
  useAwakeScreen,
  useTournament,
} from "./tournaments.js";

/** The viewer's place and points. @param {Api.TournamentState} tournament */
export function standingText(tournament) {
  const own = ownStanding(tournament);
  if (!own?.by_round.some((points) => points !== null)) return null;
  return t("club.your_standing", {
    place: own.place,
    count: participants(tournament).length,
    points: pointsText(own.points),
  });
}

/**
 * Says that the viewer has forfeited in this round, which they may not have been there to see.
 * @param {Api.TournamentState} tournament
 * @param {string} [shown] the table on whose page they are, which tells of its own ending
 */
export function forfeitText(tournament, shown) {
  const entry = ownStanding(tournament)?.entry;
  const table = tournament.tables.find(
    ({ code, entries, forfeited }) => code !== shown && forfeited.some((seat) => entries[seat] === entry),
  );
  return table && t("club.you_forfeited", { round: table.round });
}

/** In the dock once the game is over. @param {{ code: string, table: string }} props the tournament's code, and the table's */
export function AfterTournamentGame({ code, table }) {
  const { tournament } = useTournament(code);
  const hasMore = tournament?.phase !== "over" && (tournament?.round ?? 0) < (tournament?.rounds ?? 0);
  const waitsForMore = Boolean(tournament && hasMore && ownStanding(tournament)?.status === "in");
  useAwakeScreen(waitsForMore);
  const isSettled = tournament?.tables.some((one) => one.code === table && one.corrected);
  const own = tournament && ownStanding(tournament);
  const next = tournament?.tables.find(
    (one) => own?.status === "in" && one.code !== table && !one.places && one.entries.includes(own.entry),
  );
  const lines = tournament && [
    isSettled && t("club.settled"),
    own?.status === "withdrawn" && t("error.withdrawn"),
    own?.status === "left" && t("club.left"),
    forfeitText(tournament, table),
    standingText(tournament),
    tournament.phase === "playing" && own?.entry === tournament.bye && t("club.your_bye"),
    waitsForMore && !next && t("club.stay"),
    own && tournament.phase === "over" && t("error.tournament_over"),
  ];
  return el(
    ".club-standing",
    null,
    lines && el("p.remarks", { role: "status" }, lines.filter(Boolean).join(" ") || phaseText(tournament)),
    next
      ? link("a.button.primary", `/t/${next.code}`, t("club.to_table", { number: next.number }))
      : link("a.button.primary", `/c/${code}`, t("club.standings")),
  );
}

/** What the organiser has done at a table whose game is open. @param {GameState} table */
export function organiserNotices({ code, paused, seats, you }) {
  const names = new Names(seats, you).all;
  const [storageKey, handedOver] = [
    `handed_over.${code}`,
    seats.flatMap((seat, index) => (seat.handed_over ? [index] : [])),
  ];
  const dismiss = iconButton("close", t("close"), {
    "data-do": "dismiss",
    onClick: () => remember(storageKey, handedOver),
  });
  const unseen = handedOver.filter(
    (seat) => !recall(storageKey, /** @type {number[]} */ ([])).includes(seat),
  );
  const warning = (/** @type {string} */ key, /** @type {string} */ text, /** @type {Child} */ action) =>
    el("p.warning", { key }, el("span", null, text), action);
  return [
    paused && warning("paused", t("club.paused.notice"), null),
    unseen.map((seat) => warning(`handed ${seat}`, t("club.handed_over", { name: names[seat] }), dismiss)),
  ];
}
