// Japanese and Chinese have no spaces, so browsers break their lines anywhere, even inside a word.

import { h } from "../vendor/preact.js";
import { language } from "./i18n.js";

const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u;
const HIRAGANA_FIRST = /^\p{Script=Hiragana}/u;
const HIRAGANA_LAST = /\p{Script=Hiragana}$/u;
const CLOSING_FIRST = /^[\p{Pe}\p{Pf}\p{Po}\s\u2069]/u;
const OPENING_LAST = /[\p{Ps}\p{Pi}\p{Nd}\u2068第]$/u;
const PAUSE_LAST = /[、。，：；！？・]$/u;

/** Firefox has no segmenter before version 125, and then breaks lines in its own way. */
const segmenter = "Segmenter" in Intl ? new Intl.Segmenter(["ja", "zh"], { granularity: "word" }) : null;

/** Whether a line may break between a phrase and the next word. @param {string} phrase @param {string} word */
function breaksBefore(phrase, word) {
  if (CLOSING_FIRST.test(word) || OPENING_LAST.test(phrase)) return false;
  if (language === "zh" || PAUSE_LAST.test(phrase)) return true;
  // A Japanese phrase ends with its particles and endings, which are in hiragana.
  return HIRAGANA_LAST.test(phrase) && !HIRAGANA_FIRST.test(word);
}

/** A Japanese or Chinese text as a node that breaks only between phrases. Any other child is returned as it is. @param {Child} child @returns {Child} */
export function inPhrases(child) {
  if (typeof child !== "string" || !segmenter || !["ja", "zh"].includes(language) || !UNSPACED.test(child))
    return child;
  /** @type {string[]} */
  const phrases = [];
  for (const { segment } of segmenter.segment(child)) {
    if (!phrases.length || breaksBefore(phrases[phrases.length - 1], segment)) phrases.push(segment);
    else phrases[phrases.length - 1] += segment;
  }
  return h("span", { class: "phrases" }, phrases.flatMap((phrase) => [h("wbr", null), phrase]).slice(1));
}
