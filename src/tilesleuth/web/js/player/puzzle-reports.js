// How puzzles went, on its way to the player's profile. Reports wait in the storage while the server is out of reach.

import { el } from "../dom.js";
import { t } from "../i18n.js";
import { todaysSeed } from "../network/kept-puzzles.js";
import { api, PASSING_REFUSALS } from "../network/requests.js";
import { ratingText } from "../parts/rating.js";
import { link } from "../router.js";
import { recall, remember } from "../storage.js";
import { asPlayer } from "./identity.js";

const MOST_WAITING = 500;
let isSending = false;

/** Oldest first. @returns {Api.PuzzleReport[]} */
const unsent = () => recall("puzzle_reports", []);

/** @param {Omit<Api.PuzzleReport, "on_its_day">} report */
export function reportPuzzle(report) {
  const dated = { ...report, on_its_day: String(report.seed) === todaysSeed() };
  remember("puzzle_reports", [...unsent(), dated].slice(-MOST_WAITING));
  sendPuzzleReports();
}

/** The server takes a repeated report once, so it does no harm if two tabs send the same. */
export async function sendPuzzleReports() {
  if (isSending) return;
  isSending = true;
  for (let body = unsent()[0]; body; body = unsent()[0]) {
    try {
      remember("puzzle_record", await asPlayer((token) => api("/api/players/me/puzzles", { body, token })));
    } catch (error) {
      if ([...PASSING_REFUSALS, "no_player"].includes(/** @type {Refusal} */ (error).code)) break;
    }
    const rest = unsent().filter((other) => JSON.stringify(other) !== JSON.stringify(body));
    remember("puzzle_reports", rest.length ? rest : null);
  }
  isSending = false;
}

/** The player's puzzle rating and streak, once the server has heard of every puzzle. */
export function PuzzleStanding() {
  const record = recall("puzzle_record", /** @type {Api.PuzzleRecord | null} */ (null));
  if (!record || unsent().length) return null;
  const streak = record.solved_today && t("puzzles.streak", { count: record.streak });
  const rating = t("titled", { title: t("puzzles.rating"), name: ratingText(record.rating) });
  return el("p.muted.puzzle-standing", null, link("a", "/me", [rating, streak].filter(Boolean).join(" · ")));
}
