// Small parts that the coach, the review, the companion and the puzzles share.

import { el } from "../dom.js";
import { language, t } from "../i18n.js";

/** A chance in whole percent. It shows "<1" or ">99" where rounding would suggest certainty. @param {number | null} chance */
export function percent(chance) {
  const rounded = Math.round(100 * (chance ?? 0));
  return chance && !rounded ? "<1" : rounded === 100 && (chance ?? 0) < 1 - 1e-9 ? ">99" : String(rounded);
}

/** The class that colours a cell of a heat map. @param {number} chance */
export const heat = (chance) =>
  `heat-${chance ? 1 + [0.1, 0.25, 0.5].filter((least) => chance >= least).length : 0}`;

/** @param {number} amount */
export const decimal = (amount) =>
  amount.toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** A progress bar for the wait on the server. @param {string} text */
export const working = (text) =>
  el(".only-message", { role: "status" }, el("p", null, text), el("progress", { "aria-label": text }));

/** @param {string} text @param {string} cause the server's own words on a record, which are in English */
export const recordWarning = (text, cause) =>
  el(
    "p.warning",
    { role: "alert" },
    el("span", null, text, cause && el("span", { lang: "en" }, ` ${cause}`)),
  );

/** @param {Refusal} refusal */
export const recordRefusal = (refusal) =>
  recordWarning(t(`error.${refusal.code}`), refusal.code === "record" ? refusal.message : "");
