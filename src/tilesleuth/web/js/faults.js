// What the server finds wrong with a record or with rules, in the user's language. It sends a kind with its values.

import { dummyLetter } from "./games/code777/sentences.js";
import { tileName as code777Tile } from "./games/code777/tile.js";
import { tileName as daVinciTile, parseTile, valueName } from "./games/davinci/tile.js";
import { language, list, t } from "./i18n.js";
import { Names, recordedPlayers } from "./names.js";

/** These are about a whole file, so their line would mean nothing. */
const WITHOUT_LINE = ["empty", "picture", "document", "record_too_large", "file_too_large"];
const MOST_PLAYERS = 5;

/** @param {string[]} items */
const anyOf = (items) => new Intl.ListFormat(language, { type: "disjunction" }).format(items);

/** A tile of either game, or a number of a call. @param {string | number} tile */
function tileText(tile) {
  if (typeof tile === "number") return String(tile);
  return /^[BW]/.test(tile) ? daVinciTile(parseTile(tile)) : code777Tile(tile);
}

/** @param {string | number} answer */
const answerText = (answer) => (typeof answer === "number" ? String(answer) : t(`faults.answer.${answer}`));

/**
 * How the values of each name are shown. Those of other names are numbers, or notation that stays as it is typed.
 * @param {Api.FaultJson} fault the outermost one, since a fault may have another as a value
 * @param {string[]} players
 * @returns {Record<string, (value: any) => string>}
 */
function writers({ kind, values }, players) {
  const seat = (/** @type {number | string} */ index) =>
    typeof index === "number" ? players[index] : t("faults.spectator");
  const rack = (/** @type {number} */ index) =>
    t("faults.rack", {
      number: index + 1,
      owner: players[index] ?? t("c7.dummy", { letter: dummyLetter(index, { players: players.length }) }),
    });
  const tiles = (/** @type {string | (string | number)[]} */ some) =>
    [some].flat().map(tileText).join(t("comma"));
  const colour = (/** @type {string} */ name) =>
    kind.startsWith("davinci.") ? t(`dv.colour.${name[0].toUpperCase()}`) : t(`c7.colour.${name}`);
  const typed = (/** @type {string} */ text) => `\u2068${text}\u2069`;
  return {
    seat,
    other: seat,
    viewer: seat,
    rack,
    racks: (racks) => list(racks.map(rack)),
    either_rack: (racks) => anyOf(racks.map(rack)),
    tile: tiles,
    tiles,
    actual: tiles,
    left: tiles,
    right: tiles,
    value: valueName,
    colour,
    answer: answerText,
    truth: answerText,
    answers: (answers) => anyOf(answers.map(answerText)),
    choices: (choices) => anyOf(choices.map(kind === "code777.unknown_colour" ? colour : String)),
    numbers: (numbers) => list(numbers.map(String)),
    most: (most) => most.toLocaleString(language),
    game: (game) => t(`game.${game}`),
    option: (word) => t("faults.option", { name: t(`option.${values.game}.${word}`), word }),
    word: typed,
    likely: typed,
  };
}

/** @param {Api.FaultJson} fault @param {ReturnType<typeof writers>} write @returns {string} */
function sentence(fault, write) {
  const shown = Object.entries(fault.values).map(([name, value]) => [
    name,
    typeof value === "object" && "kind" in value ? sentence(value, write) : (write[name] ?? String)(value),
  ]);
  return t(`fault.${fault.kind}`, Object.fromEntries(shown));
}

/** @param {Api.PlacedFault} fault */
export function faultText(fault) {
  const members = recordedPlayers({ names: Array(MOST_PLAYERS).fill(""), ...fault });
  const text = sentence(fault, writers(fault, new Names(members, null).all));
  const { line, kind } = fault;
  return line && !WITHOUT_LINE.includes(kind) ? t("faults.at_line", { line, text }) : text;
}

/** @param {Refusal} refusal */
export function refusalText(refusal) {
  const fault = refusal.code === "record" || refusal.code === "rules" ? refusal.fault : undefined;
  return fault ? faultText(fault) : t(`error.${refusal.code}`);
}
