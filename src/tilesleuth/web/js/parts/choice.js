// The bots, players and rules that "Play now" remembers for each game.

import { el, segments, setting } from "../dom.js";
import { language, t } from "../i18n.js";
import { recall, remember } from "../storage.js";

/** @typedef {{ level: Difficulty, players: number, rules: string, rated: boolean }} Choice */

/** @type {Difficulty[]} */
export const LEVELS = ["easy", "medium", "tricky", "hard"];

/** The rules in the box that speakers of a language are likely to know. @type {Record<string, string>} */
const LOCAL_PRESETS = { ko: "korean", ja: "algo" };

/** Only what the player has chosen is stored, so the rest goes on following the language. @param {GameName} game @returns {Record<string, unknown>} */
function stored(game) {
  const value = recall(`choice.${game}`, /** @type {Record<string, unknown>} */ ({}));
  return typeof value === "object" && !Array.isArray(value) ? value : {};
}

/** The first of the wishes that is on offer, or else the first on offer. @template T @param {T[]} offered @param {...unknown} wishes */
export const firstOffered = (offered, ...wishes) =>
  wishes.flatMap((wish) => offered.filter((value) => value === wish))[0] ?? offered[0];

/** The present choice. Any part that is damaged, or is no longer offered, has its default. @param {GameName} game @param {Api.GameInfo} info @returns {Choice} */
export function recallChoice(game, info) {
  const { level, players, rules, rated } = stored(game);
  return {
    level: firstOffered(LEVELS, level, recall("level", "")), // The first release kept one level for both games.
    players: firstOffered(info.players, players, info.usual_players),
    rules: firstOffered(info.presets, rules, LOCAL_PRESETS[language]),
    rated: rated !== false,
  };
}

/** A choice in two short lines. @param {Choice} choice */
export const choiceSummary = ({ level, players, rules, rated }) => [
  el("span", null, `${t(`bot.${level}`)} · ${t("choice.players", { count: players })}`),
  el(
    "span",
    null,
    t("titled", { title: t("rules"), name: t(`preset.${rules}`) }),
    rated && ` · ${t("stakes.rated")}`,
  ),
];

/** The choice between a rated game and a casual one. @param {boolean} rated @param {(rated: boolean) => void} choose @param {string} [note] on a rated one */
export const stakesSetting = (rated, choose, note) =>
  el(
    ".stakes",
    null,
    segments(
      t("stakes"),
      [
        [true, t("stakes.rated")],
        [false, t("stakes.casual")],
      ],
      rated,
      choose,
    ),
    note && el("p.muted", { is: { absent: !rated } }, note),
  );

/** @param {GameName} game @param {Api.GameInfo} info @param {Choice} choice */
export function choiceFields(game, info, choice) {
  const choose = (/** @type {Partial<Choice>} */ change) =>
    remember(`choice.${game}`, { ...stored(game), ...change });
  const preset = (/** @type {string} */ name) => [
    el("span", null, t(`preset.${name}`)),
    el("small", null, t(`preset.${game}.${name}`)),
  ];
  return el(
    ".choice-fields",
    null,
    setting(
      t("bot_level"),
      LEVELS.map((level) => [level, t(`difficulty.${level}`)]),
      choice.level,
      (level) => choose({ level }),
    ),
    setting(
      t("choice.seats"),
      info.players.map((count) => [count, count]),
      choice.players,
      (players) => choose({ players }),
    ),
    stakesSetting(choice.rated, (rated) => choose({ rated }), t("stakes.day")),
    el(
      ".presets",
      null,
      setting(
        t("rules"),
        info.presets.map((name) => [name, preset(name)]),
        choice.rules,
        (rules) => choose({ rules }),
      ),
    ),
  );
}
