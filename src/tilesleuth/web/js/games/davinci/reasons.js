// Why a tile cannot have a value, in words and as a picture of its row.

import { el } from "../../dom.js";
import { either, list, t } from "../../i18n.js";
import { parseTile, picture, tileName, valueName } from "./tile.js";

/** @param {Api.DaVinciSpot} spot */
export const seatOf = ({ owner }) => Number(owner.slice(1)) - 1;

/** How the board and its light name a tile. @param {Api.DaVinciSpot} spot */
export const spotKey = ({ owner, position }) => `${owner} ${position}`;

/** @param {Api.DaVinciSpot} spot @param {DaVinciScene} scene */
export function spotName(spot, { names }) {
  const [whose, position] = [names.whose(seatOf(spot)), spot.position];
  return position === null ? t("dv.spot.hand", { whose }) : t("dv.spot", { whose, position });
}

/** Several tiles of one row are named together. @param {Api.DaVinciSpot[]} spots @param {DaVinciScene} scene */
function spotsName(spots, scene) {
  const isOneRow = spots.every(({ owner, position }) => owner === spots[0].owner && position !== null);
  if (spots.length < 2 || !isOneRow) return list(spots.map((spot) => spotName(spot, scene)));
  const positions = list(spots.map(({ position }) => String(position)));
  return t("dv.spots", { whose: scene.names.whose(seatOf(spots[0])), positions });
}

/** @param {string} tile such as "B7" */
export const nameOf = (tile) => tileName(parseTile(tile));

/** @param {string} tile */
const isJoker = (tile) => tile.endsWith("-");

/** @param {Api.DaVinciReason} reason @param {DaVinciScene} scene */
export function reasonText({ kind, spots = [], tiles = [], no_joker }, scene) {
  const values = { spots: spotsName(spots, scene), tiles: list(tiles.map(nameOf)), count: spots.length };
  const jokers = kind.startsWith("room") ? spots.filter((_, index) => isJoker(tiles[index])) : [];
  if (jokers.length) {
    // The joker could stand elsewhere, so only the nearest number has a bound.
    const numbers = tiles.filter((tile) => !isJoker(tile));
    const edge = nameOf(numbers[kind === "room_left" ? numbers.length - 1 : 0]);
    return t(`dv.why.${kind}.joker`, {
      ...values,
      edge,
      jokers: spotsName(jokers, scene),
      count: jokers.length,
    });
  }
  return t(`dv.why.${kind}${no_joker ? ".no_joker" : ""}`, values);
}

/** @param {Api.DaVinciSpot} spot @param {string[]} values @param {string} reason @param {DaVinciScene} scene */
export const notText = (spot, values, reason, scene) =>
  t("why.not", { what: spotName(spot, scene), values: either(values.map(valueName)), reason });

/** Steps as lines of text. Values of one tile that are ruled out for the same reason share a line. @param {Api.DaVinciStep[]} steps @param {DaVinciScene} scene @returns {string[]} */
export function stepLines(steps, scene) {
  const groups = Map.groupBy(steps, (step) =>
    JSON.stringify([step.owner, step.position, reasonText(step.reason, scene), step.reason.steps]),
  );
  return [...groups.values()].flatMap((group) => {
    const [{ reason }] = group;
    const values = group.map((step) => step.value);
    return [
      notText(group[0], values, reasonText(reason, scene), scene),
      ...stepLines(reason.steps ?? [], scene).map((line) => `↳ ${line}`),
    ];
  });
}

/**
 * A small picture of a tile's row, which repeats what the words beside it say. It stands in for the board, which a
 * phone has scrolled out of sight by then. A reason of room has its tiles lit, with their bounds written on them.
 * @param {Api.DaVinciSpot} subject
 * @param {DaVinciScene} scene
 * @param {Api.DaVinciReason} [reason]
 */
export function rowPicture(subject, scene, reason) {
  const { spots = [], tiles = [] } = reason ?? {};
  const row = scene.position.rows[seatOf(subject)];
  const sign = reason?.kind === "room_left" ? "≥" : "≤";
  const holders = row.map(({ colour, value }, index) => {
    const named = spots.findIndex(({ position }) => position === index + 1);
    const picked = subject.position === index + 1;
    const bound = named >= 0 && !tiles.some(isJoker) && el("small", null, sign + tiles[named].slice(1));
    const props = { is: { picked }, "data-named": named >= 0 || null, "data-position": index + 1 };
    return el("span.holder", props, picture({ colour, value }, picked ? "?" : bound));
  });
  return el("span.strip.row-picture", { "aria-hidden": true, style: { "--count": row.length } }, holders);
}

/** The picture for a reason of room. Other reasons have none. @param {Api.DaVinciSpot} subject @param {Api.DaVinciReason} reason @param {DaVinciScene} scene */
export const roomPicture = (subject, reason, scene) =>
  reason.kind.startsWith("room") && rowPicture(subject, scene, reason);
