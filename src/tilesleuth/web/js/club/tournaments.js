// The tournaments that this browser has made or entered, and following one.

import { useEffect } from "../../vendor/hooks.js";
import { language, t } from "../i18n.js";
import { Names } from "../names.js";
import { useLiveSocket } from "../network/live-socket.js";
import { isOwnPlayer } from "../player/identity.js";
import { useLatest } from "../redraw.js";
import { recall, remember } from "../storage.js";

/** @typedef {{ code: string, name: string, game: GameName, at: number, token?: string }} KnownTournament `token` is the organiser's. */

const MOST_ENTERED = 10;

/** The latest first. @returns {KnownTournament[]} */
export const knownTournaments = () => recall("tournaments", []);

/** @param {string} code */
export const organiserToken = (code) =>
  knownTournaments().find((known) => known.code === code)?.token ?? null;

/** An organiser's token is never forgotten to make room. @param {Omit<KnownTournament, "at">} tournament */
export function noteTournament({ code, name, game, ...role }) {
  const [earlier, others] = [true, false].map((is) =>
    knownTournaments().filter((known) => (known.code === code) === is),
  );
  const all = [{ ...earlier[0], code, name, game, ...role, at: Date.now() / 1000 }, ...others];
  remember(
    "tournaments",
    all.filter((known, index) => known.token || index < MOST_ENTERED),
  );
}

/** A tournament as it stands. The last state stays while the connection is lost. @param {string} code */
export function useTournament(code) {
  /** @type {import("../network/live-socket.js").LiveSocket<Api.TournamentState, never>} */
  const socket = useLiveSocket(`/api/tournaments/${code}/socket`, organiserToken(code));
  return { socket, tournament: useLatest(socket.state) };
}

/** @param {{ name: string, game: GameName }} tournament */
export const titleOf = ({ name, game }) =>
  name ? `\u2068${name}\u2069` : t("club.untitled", { game: t(`game.${game}`) });

/** What each entry is called, by its number. Names that look alike get that number. @param {Api.TournamentState} tournament */
export function entryNames({ standings }) {
  const count = Math.max(0, ...standings.map(({ entry }) => entry));
  const members = Array.from({ length: count }, () => ({ name: "", bot: null }));
  for (const { entry, name } of standings) members[entry - 1].name = name;
  const { all } = new Names(members, null);
  return (/** @type {number} */ entry) => all[entry - 1];
}

/** @param {Api.TournamentState} tournament */
export const ownStanding = ({ standings }) => standings.find(({ id }) => isOwnPlayer(id));

/** Those who have played, or still may. @param {Api.TournamentState} tournament */
export const participants = ({ standings }) =>
  standings.filter(({ status, by_round }) => status === "in" || by_round.some((points) => points !== null));

/** @param {number} points */
export const pointsText = (points) => points.toLocaleString(language, { maximumFractionDigits: 2 });

/** Where the tournament stands, in a few words. @param {Api.TournamentState} tournament */
export function phaseText({ phase, round, rounds, tables, paused }) {
  const open = tables.filter(({ places }) => !places).length;
  const text = t(`club.phase.${phase}`, { round, rounds, count: open });
  return paused && phase === "playing" ? `${text} · ${t("club.paused")}` : text;
}

/** Keeps the screen on, where the browser allows it, so that the start of a round is not missed. @param {boolean} isWanted */
export function useAwakeScreen(isWanted) {
  useEffect(() => {
    if (!(isWanted && "wakeLock" in navigator)) return;
    /** @type {Promise<WakeLockSentinel | null> | undefined} */
    let lock;
    const ask = () => {
      if (!document.hidden) lock = navigator.wakeLock.request().catch(() => null); // The page works without it.
    };
    ask();
    document.addEventListener("visibilitychange", ask);
    return () => {
      document.removeEventListener("visibilitychange", ask);
      lock?.then((held) => held?.release());
    };
  }, [isWanted]);
}
