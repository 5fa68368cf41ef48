// The page for the whole room to see. It needs no touch: what does not fit takes turns.

import { useEffect, useLayoutEffect, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import {
  entryNames,
  participants,
  phaseText,
  pointsText,
  titleOf,
  useAwakeScreen,
} from "../../club/tournaments.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { useApi } from "../../network/requests.js";
import { LiveTable } from "./live-table.js";

const TURN_MS = 10_000;
const MOST_TABLES = 12;
const MOST_STANDINGS = 12;
const MOST_NAMES = 48;
const MOST_ON_A_STEP = 7;
/** A longer name would be broken within a word in the podium's largest type. */
const SHORT_NAME = 8;

/** The part of a list whose turn it is, and which part of how many that is. @template T @param {T[]} items @param {number} most @param {number} turn */
function inTurn(items, most, turn) {
  const parts = Math.ceil(items.length / most) || 1;
  const size = Math.ceil(items.length / parts);
  const part = turn % parts;
  return {
    shown: items.slice(part * size, (part + 1) * size),
    size,
    label: parts > 1 && el("span.part", null, `${part + 1} / ${parts}`),
  };
}

/** @param {{ code: string }} props */
function WayIn({ code }) {
  const invitation = useApi("/api/tournaments/{code}/invitation", { path: { code } }).data;
  return el(
    ".way-in",
    null,
    el("img.qr", { src: `/api/tournaments/${code}/invitation.svg`, alt: t("invite.qr") }),
    el(
      "div",
      null,
      el("p.big-code", null, code),
      invitation &&
        el(
          "p.address",
          null,
          invitation.link.replace(/^https?:\/\//, "").slice(0, -code.length),
          el("span", null, code),
        ),
    ),
    invitation?.local_only && el("p.warning", null, t("invite.local")),
  );
}

/** @param {Api.TournamentState} tournament @param {number} turn */
function gathering(tournament, turn) {
  const [entered, nameOf] = [participants(tournament), entryNames(tournament)];
  const { shown, label } = inTurn(entered, MOST_NAMES, turn);
  return el(
    ".gathering",
    null,
    tournament.open && h(WayIn, { code: tournament.code }),
    el(
      "section",
      null,
      el(
        "h2",
        null,
        tournament.open && `${t("club.scan")} · `,
        t("club.entered", { count: entered.length }),
        label,
      ),
      el(
        "ul.names",
        { is: { many: shown.length > 20 } },
        shown.map(({ entry }) => el("li.name", { key: entry }, nameOf(entry))),
      ),
    ),
  );
}

/** @param {Api.TournamentState} tournament @param {number} turn */
function liveTables(tournament, turn) {
  const { shown, size, label } = inTurn(tournament.tables, MOST_TABLES, turn);
  const nameOf = entryNames(tournament);
  const columns = size <= 1 ? 1 : size <= 4 ? 2 : size <= 9 ? 3 : 4;
  return el(
    ".tables",
    null,
    el(
      `.grid.columns-${columns}`,
      null,
      shown.map((table) => h(LiveTable, { key: table.code, table, nameOf })),
    ),
    el("p", null, tournament.bye !== null && t("club.bye", { name: nameOf(tournament.bye) }), label),
  );
}

/** The first three places. The winner stands in the middle. @param {Api.TournamentState} tournament @param {number} turn */
function podium(tournament, turn) {
  const nameOf = entryNames(tournament);
  const step = (/** @type {number} */ place) => {
    const there = participants(tournament).filter((one) => one.place === place);
    const { shown, label } = inTurn(there, MOST_ON_A_STEP, turn);
    const long = there.some(({ name }) => name.length > SHORT_NAME);
    return (
      there.length > 0 &&
      el(
        `li.step-${place}`,
        { key: place, is: { long, shared: there.length > 2 } },
        el(
          ".winners",
          null,
          shown.map(({ entry }) => el("p", { key: entry, is: { name: there.length > 2 } }, nameOf(entry))),
          label,
        ),
        el(
          ".block",
          null,
          el("b", null, t(`place.${place}`)),
          t("club.points.count", { points: pointsText(there[0].points) }),
        ),
      )
    );
  };
  return el("ol.podium", null, [1, 2, 3].map(step));
}

/** @param {Api.TournamentState} tournament @param {number} turn */
function standings(tournament, turn) {
  const { shown, label } = inTurn(participants(tournament), MOST_STANDINGS, turn);
  const nameOf = entryNames(tournament);
  const line = (/** @type {Api.StandingJson} */ { entry, place, points, status }) =>
    el(
      "li",
      { key: entry, is: { out: status !== "in" } },
      el("b", null, place),
      el("span.name", null, nameOf(entry)),
      el("span", null, pointsText(points)),
    );
  return el(
    "section.ranking",
    null,
    el("h2", null, t("club.standings"), label),
    el("ol", null, shown.map(line)),
  );
}

/** @param {{ tournament: Api.TournamentState }} props */
export function Projector({ tournament }) {
  const { code, phase, open, round, rounds } = tournament;
  const [turn, setTurn] = useState(0);
  useAwakeScreen(true);
  useEffect(() => {
    setTurn(0);
    const timer = setInterval(() => setTurn((last) => last + 1), TURN_MS);
    return () => clearInterval(timer);
  }, [phase, round]);
  useLayoutEffect(() => {
    document.documentElement.classList.add("projecting");
    return () => document.documentElement.classList.remove("projecting");
  }, []);
  return el(
    ".projector",
    { "data-phase": phase, "data-round": round },
    el(
      "header",
      null,
      el("h1", null, titleOf(tournament)),
      el("p", { role: "status" }, phaseText(tournament)),
    ),
    phase === "waiting"
      ? gathering(tournament, turn)
      : [
          phase === "over" ? podium(tournament, turn) : liveTables(tournament, turn),
          el("aside", null, standings(tournament, turn), open && round < rounds && h(WayIn, { code })),
        ],
  );
}
