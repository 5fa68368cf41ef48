import { recall, remember } from "./storage.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", ko: "한국어", ja: "日本語", zh: "简体中文" };

/** @type {Record<string, string>} */
let catalogue = {};
export let language = "en";

export function preferredLanguage() {
  const candidates = [
    recall("language", ""),
    ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase()),
  ];
  return candidates.find((candidate) => Object.hasOwn(LANGUAGES, candidate)) ?? "en";
}

/** @param {string} code @param {boolean} [chosen] whether the user asked for it, so that it is kept */
export async function setLanguage(code, chosen = false) {
  const response = await fetch(new URL(`../locales/${code}.json`, import.meta.url));
  if (!response.ok) throw new Error(`The catalogue ${code} was answered with status ${response.status}.`);
  catalogue = await response.json();
  language = code;
  document.documentElement.lang = code === "zh" ? "zh-Hans" : code;
  if (chosen) remember("language", code);
}

/**
 * A text in the user's language. `{name}` is a value; `{count|tile|tiles}` is a word that agrees with one.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  if (!(key in catalogue)) console.error(`The catalogue lacks ${key}`);
  return (catalogue[key] ?? key).replace(/\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/g, (_, name, one, many) => {
    if (one === undefined) return String(values[name]);
    return Math.abs(Number(values[name])) === 1 ? one : many;
  });
}

/** @param {string[]} items */
export const list = (items) => new Intl.ListFormat(language).format(items);

/** A list with "or". @param {string[]} items */
export const either = (items) => new Intl.ListFormat(language, { type: "disjunction" }).format(items);

/** The time of day if it was today, and otherwise the date. @param {number} seconds since 1970 */
export function timeText(seconds) {
  const time = new Date(seconds * 1000);
  const isToday = time.toDateString() === new Date().toDateString();
  return time.toLocaleString(language, isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
}
