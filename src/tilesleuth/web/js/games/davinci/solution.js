// The worked solution of a puzzle.

import { either, list, t } from "../../i18n.js";
import {
  nameOf,
  notText,
  reasonText,
  roomPicture,
  rowPicture,
  seatOf,
  spotKey,
  spotName,
} from "./reasons.js";
import { parseTile } from "./tile.js";

/** @param {Api.DaVinciOptions} line @param {DaVinciScene} scene */
function optionsText(line, scene) {
  const { above, below } = line;
  const place = above && below ? "between" : above ? "above" : below ? "below" : "anywhere";
  return t(`dv.options.${place}`, {
    spot: spotName(line, scene),
    colour: t(`dv.colour.${line.colour}`),
    above: above ? nameOf(above) : "",
    below: below ? nameOf(below) : "",
    values: either(line.values),
  });
}

/** @param {Api.DaVinciExclusion} line @param {DaVinciScene} scene @returns {SolutionLine[]} */
function exclusionLines(line, scene) {
  const { values, reason, tie, left = [], supposing } = line;
  const text = [
    notText(line, values, reasonText(reason, scene), scene),
    tie && t("dv.tie", { value: tie }),
    left.length && t("dv.leaves", { values: either(left) }),
  ];
  const named = reason.spots ?? [line];
  const verdict = {
    content: [text.filter(Boolean).join(" "), roomPicture(line, reason, scene)],
    spots: named.map(spotKey),
  };
  if (!supposing) return [verdict];
  return [
    { content: t("dv.suppose", { spot: spotName(line, scene), value: values[0] }), spots: [spotKey(line)] },
    ...supposing
      .flatMap((next) => exclusionLines(next, scene))
      .map((next) => ({ ...next, isSupposed: true })),
    verdict,
  ];
}

/** @param {Api.DaVinciStage["lines"][number]} line @param {DaVinciScene} scene @returns {SolutionLine[]} */
function linesOf(line, scene) {
  switch (line.kind) {
    case "unseen":
      return [
        { content: t("dv.unseen", { colour: t(`dv.colour.${line.colour}`), values: list(line.values) }) },
      ];
    case "options":
      return [{ content: optionsText(line, scene), spots: [spotKey(line)] }];
    case "places": {
      const spots = either(line.spots.map((spot) => spotName(spot, scene)));
      const values = { colour: t(`dv.colour.${line.tile[0]}`), tile: nameOf(line.tile), spots };
      return [{ content: t("dv.places", values), spots: line.spots.map(spotKey) }];
    }
    case "exclusion":
      return exclusionLines(line, scene);
  }
}

/** The scene with the tiles that some stages found. @param {DaVinciScene} scene @param {Api.DaVinciStage[]} stages @returns {DaVinciScene} */
function withFound(scene, stages) {
  const rows = scene.position.rows.map((row) => [...row]);
  for (const stage of stages) rows[seatOf(stage)][Number(stage.position) - 1] = parseTile(stage.tile);
  return { ...scene, position: { ...scene.position, rows } };
}

/** @param {Api.DaVinciStage[]} stages @param {DaVinciScene} start @returns {SolutionStep[]} */
export const solution = (stages, start) =>
  stages.map((stage, index) => {
    const scene = withFound(start, stages.slice(0, index));
    const { lines = [] } = stage; // A puzzle that an earlier version kept for playing offline has none.
    const spot = spotName(stage, scene);
    return {
      blank: `guess ${spotKey(stage)}`,
      hint: t("dv.look_at", { spot }),
      lines: [
        { content: [index === 0 && t("dv.order"), rowPicture(stage, scene)] },
        ...lines.flatMap((line) => linesOf(line, scene)),
        { content: t("dv.so", { spot, tile: nameOf(stage.tile) }), isResult: true },
      ],
    };
  });
