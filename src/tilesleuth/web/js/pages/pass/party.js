// The people, bots and rules that the set-up page remembers.

import { LEVELS, recallChoice } from "../../parts/choice.js";
import { recall, remember } from "../../storage.js";

/**
 * @typedef {object} Party
 * @property {string[]} names one for each seat that the game can have, so that choosing fewer people loses none
 * @property {number} people
 * @property {number} bots
 * @property {Difficulty} level
 * @property {boolean} coach
 * @property {string} preset
 * @property {Record<string, string>} options those that differ from the preset's
 */

const FEWEST_PEOPLE = 2;

/** @param {GameName} game @returns {Partial<Party>} */
const stored = (game) => ({ ...recall(`party.${game}`, {}) });

/** Both games have the same names. @returns {unknown[]} */
const storedNames = () => [recall("party.names", [])].flat();

/** @param {Api.GameInfo} info */
const mostSeats = (info) => Math.max(...info.players);

/** @param {Api.GameInfo} info */
export const peopleCounts = (info) => info.players.filter((count) => count >= FEWEST_PEOPLE);

/** @param {Api.GameInfo} info @param {number} people */
export const botCounts = (info, people) => [...Array(mostSeats(info) - people + 1).keys()];

/** The present party. Any part that is damaged, or is no longer offered, has its default. @param {GameName} game @param {Api.GameInfo} info @returns {Party} */
export function recallParty(game, info) {
  const [wish, usual, names] = [stored(game), recallChoice(game, info), storedNames()];
  const people = peopleCounts(info).find((count) => count === wish.people) ?? FEWEST_PEOPLE;
  const preset = info.presets.find((name) => name === wish.preset) ?? usual.rules;
  const options = Object.entries(wish.options ?? {}).filter(
    ([name, value]) => info.options[name]?.includes(value) && info.preset_options[preset][name] !== value,
  );
  return {
    names: Array.from({ length: mostSeats(info) }, (_, seat) => String(names[seat] ?? "")),
    people,
    bots: botCounts(info, people).findLast((count) => count <= Number(wish.bots)) ?? 0,
    level: LEVELS.find((level) => level === wish.level) ?? usual.level,
    coach: wish.coach === true,
    preset,
    options: Object.fromEntries(options),
  };
}

/** @param {GameName} game @param {Partial<Omit<Party, "names">>} change */
export const rememberParty = (game, change) => remember(`party.${game}`, { ...stored(game), ...change });

/** @param {number} seat @param {string} name */
export const rememberName = (seat, name) =>
  remember("party.names", Object.assign(storedNames(), { [seat]: name }));

/** The rules as the server reads them, such as "coda tie=free". @param {Party} party */
export const rulesText = ({ preset, options }) =>
  [preset, ...Object.entries(options).map((option) => option.join("="))].join(" ");
