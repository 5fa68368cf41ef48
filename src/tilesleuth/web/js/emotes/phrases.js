import { el } from "../dom.js";
import { t } from "../i18n.js";

/** Each emote's picture, in the order in which they are offered. @type {Record<Api.Emote["emote"], string>} */
export const EMOTES = {
  hello: "👋",
  good_luck: "🍀",
  nice: "👏",
  oops: "😅",
  thinking: "🤔",
  back_soon: "☕",
  good_game: "🤝",
  thanks: "😊",
};

/** An emote as the reader's language has it. @param {Api.Emote["emote"]} emote */
export const phrase = (emote) => [
  el("span.emote-picture", { "aria-hidden": true }, EMOTES[emote]),
  t(`emote.${emote}`),
];
