// What the pages without a live table share.

import { el } from "../dom.js";
import { language, t } from "../i18n.js";
import { Names } from "../names.js";

/** Never 0 for what is possible, and never 100 for what is not certain. @param {number | null} chance */
export function percent(chance) {
  const rounded = Math.round(100 * (chance ?? 0));
  return chance && !rounded ? "<1" : rounded === 100 && (chance ?? 0) < 1 - 1e-9 ? ">99" : String(rounded);
}

/** @param {number} chance */
export const heat = (chance) =>
  `heat-${chance ? 1 + [0.1, 0.25, 0.5].filter((least) => chance >= least).length : 0}`;

/** @param {number} amount */
export const decimal = (amount) =>
  amount.toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {Moment} moment @param {string} code keys the notepad @returns {Scene} */
export function stillScene({ game, rules, options, names, seat, position, events }, code) {
  const away = {
    bot: null,
    wins: 0,
    present: true,
    rematch: false,
    clock: null,
    warning: null,
    stand_in: false,
  };
  const seats = names.map((name, key) => ({ ...away, key, name }));
  const fixed = {
    code,
    version: 0,
    clock: null,
    coach: false,
    coach_allowed: false,
    number: 0,
    host: null,
    step: 0,
    received: 0,
  };
  /** @type {TableState} */
  const table = {
    ...fixed,
    game,
    rules,
    options,
    seats,
    position,
    events,
    status: "playing",
    you: seat,
    legal: [],
  };
  return {
    table,
    position,
    events,
    you: seat,
    names: new Names(seats, seat),
    live: false,
    legal: [],
    draft: "",
    play() {},
    setDraft() {},
  };
}

/** @param {string} text */
export const working = (text) =>
  el(".only-message", { role: "status" }, el("p", null, text), el("progress", { "aria-label": text }));

/** A button that reads a record from a file, in UTF-8 or UTF-16. @param {string} label @param {(text: string) => void} take */
export function fileButton(label, take) {
  const onChange = async (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const bytes = new Uint8Array((await input.files?.[0]?.slice(0, 100_000).arrayBuffer()) ?? []);
    const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
    input.value = "";
    if (bytes.length) take(new TextDecoder(encoding).decode(bytes));
  };
  return el("label.button.file", null, label, el("input.unseen", { type: "file", onChange }));
}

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
