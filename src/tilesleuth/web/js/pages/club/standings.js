// The standings and the tables of a tournament, as everyone sees them.

import { entryNames, participants, pointsText } from "../../club/tournaments.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { isOwnPlayer } from "../../player/identity.js";

/** The tag of an entry that is not simply taking part. @param {Api.StandingJson} standing */
const entryTag = ({ status, id }) =>
  status !== "in"
    ? el("span.tag.away", null, t("club.out"))
    : !id && el("span.tag", null, t("club.unclaimed"));

/**
 * Before the first round it lists who has entered.
 * @param {Api.TournamentState} tournament
 * @param {(standing: Api.StandingJson) => Child} [action] the organiser's button for each line. They also see those who never played
 */
export function standingsPanel(tournament, action) {
  const nameOf = entryNames(tournament);
  const shown = action ? tournament.standings : participants(tournament);
  const hasScores = tournament.round > 0;
  const line = (/** @type {Api.StandingJson} */ one) =>
    el(
      "tr",
      { key: one.entry, is: { own: isOwnPlayer(one.id) } },
      hasScores && el("td", null, one.place),
      el(
        "th",
        { scope: "row" },
        el("span.who", null, el("span.name", null, nameOf(one.entry)), entryTag(one)),
      ),
      hasScores && [
        el("td.total", null, pointsText(one.points)),
        el("td", null, pointsText(one.opposition)),
        el("td", null, one.wins),
      ],
      action && el("td.action", null, action(one)),
    );
  const heading = (/** @type {string} */ text) => el("th", { scope: "col" }, text);
  const headings = [
    t("club.place"),
    t("club.player"),
    t("club.points"),
    t("club.opposition"),
    t("club.wins"),
  ];
  return el(
    "section.panel.standings",
    null,
    el(
      "h2",
      null,
      hasScores ? t("club.standings") : t("club.entered", { count: participants(tournament).length }),
    ),
    shown.length > 0 &&
      el(
        "table",
        null,
        hasScores && el("thead", null, el("tr", null, headings.map(heading), action && el("td"))),
        el("tbody", null, shown.map(line)),
      ),
    el(
      "details",
      null,
      el("summary", null, t("club.scoring")),
      el("p.muted", null, t("club.scoring.points")),
      el("p.muted", null, t("club.scoring.ties")),
    ),
  );
}

/** Who sits at a table, in the order of their places once it has a result. @param {Api.TournamentTable} table @param {(entry: number) => string} nameOf */
export const seatingOf = ({ entries, places, forfeited }, nameOf) =>
  el(
    "ul.places",
    null,
    [...entries.entries()]
      .sort(([one], [other]) => (places ? places[one] - places[other] : 0))
      .map(([seat, entry]) =>
        el(
          "li",
          { key: entry },
          places &&
            (forfeited.includes(seat)
              ? el("span.tag.away", null, t("club.forfeit"))
              : el("b", null, t(`place.${places[seat]}`))),
          el("span.name", null, nameOf(entry)),
        ),
      ),
  );

/** @param {Api.TournamentTable[]} tables @param {(entry: number) => string} nameOf @param {(table: Api.TournamentTable) => Child} actions */
export const tableList = (tables, nameOf, actions) =>
  el(
    "ul.club-tables",
    null,
    tables.map((table) =>
      el(
        "li",
        { key: table.code, "data-table": table.code },
        el(
          ".title",
          null,
          el("strong", null, t("club.table", { number: table.number })),
          table.corrected && el("span.tag", null, t("club.corrected")),
          el("span.spacer"),
          actions(table),
        ),
        seatingOf(table, nameOf),
      ),
    ),
  );

/** @param {Api.TournamentState} tournament @param {(table: Api.TournamentTable) => Child} actions @param {Child} [more] */
export function roundPanel(tournament, actions, more) {
  const { round, tables, bye } = tournament;
  const nameOf = entryNames(tournament);
  return (
    round > 0 &&
    el(
      "section.panel.round",
      null,
      el("h2", null, t("club.round", { round })),
      tableList(tables, nameOf, actions),
      bye !== null && el("p.muted", null, t("club.bye", { name: nameOf(bye) })),
      more,
    )
  );
}

/** @param {Api.TournamentState} tournament */
export const downloads = ({ code, round }) =>
  round > 0 &&
  el(
    ".inline",
    null,
    el("a.button", { href: `/api/tournaments/${code}/standings.csv`, download: "" }, t("club.download.csv")),
    el("a.button", { href: `/api/tournaments/${code}/records`, download: "" }, t("club.download.games")),
  );
