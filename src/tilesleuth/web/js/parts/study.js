// Small parts that the coach, the review, the companion and the puzzles share.

import { el } from "../dom.js";
import { refusalText } from "../faults.js";
import { language, t } from "../i18n.js";

/** A chance in whole percent. It shows "<1" or ">99" where rounding would suggest certainty. @param {number | null} chance */
export function percent(chance) {
  const rounded = Math.round(100 * (chance ?? 0));
  return chance && !rounded ? "<1" : rounded === 100 && (chance ?? 0) < 1 - 1e-9 ? ">99" : String(rounded);
}

/** A chance with its margin, which is rounded up. @param {{ win: number, margin: number }} value */
export const estimate = ({ win, margin }) =>
  margin ? `${percent(win)}% ±${Math.ceil(100 * margin)}` : `${percent(win)}%`;

/** The class that colours a cell of a heat map. @param {number} chance */
export const heat = (chance) =>
  `heat-${chance ? 1 + [0.1, 0.25, 0.5].filter((least) => chance >= least).length : 0}`;

/** @param {number} amount */
export const decimal = (amount) =>
  amount.toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** A progress bar for the wait on the server. @param {string} text @param {number | null} [done] from 0 to 1, if known */
export const working = (text, done) =>
  el(
    ".only-message",
    { role: "status" },
    el("p", null, text),
    el("progress", { "aria-label": text, ...(done && { value: done }) }),
  );

/** @param {Refusal} refusal */
export const recordRefusal = (refusal) => el("p.warning", { role: "alert" }, refusalText(refusal));

/** Asking again would get these refusals again. */
const FINAL = ["record", "malformed", "too_large", "no_table", "no_game"];

/** Why a request came to nothing, with a button to ask again. @param {Refusal} error @param {() => void} retry */
export const failure = (error, retry) =>
  el(
    "p.warning",
    { role: "alert" },
    el("span", null, refusalText(error)),
    !FINAL.includes(error.code) && el("button", { "data-do": "retry", onClick: retry }, t("retry")),
  );
