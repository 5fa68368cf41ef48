import { useState } from "../../../vendor/hooks.js";
import { el } from "../../dom.js";
import { list, t } from "../../i18n.js";
import { heat, percent } from "../../parts/study.js";
import { face, parseTile, strip, tileName, valueName } from "./tile.js";

/** @param {Api.DaVinciSpot} spot @param {DaVinciScene} scene */
function spotName({ owner, position }, { names }) {
  const whose = names.whose(Number(owner.slice(1)) - 1);
  return position === null ? t("dv.spot.hand", { whose }) : t("dv.spot", { whose, position });
}

/** @param {Api.DaVinciReason} reason @param {DaVinciScene} scene */
function reasonText({ kind, spots = [], tiles = [] }, scene) {
  const numbers = tiles.filter((tile) => !tile.endsWith("-"));
  const edge = (kind === "room_left" ? numbers.at(-1) : numbers[0]) ?? "B-";
  return t(`dv.why.${kind}`, {
    spots: list(spots.map((spot) => spotName(spot, scene))),
    tiles: list(tiles.map((tile) => tileName(parseTile(tile)))),
    edge: tileName(parseTile(edge)),
    count: spots.length,
  });
}

/** Steps as lines of text. Values of one tile that are ruled out for the same reason share a line. @param {Api.DaVinciStep[]} steps @param {DaVinciScene} scene @returns {string[]} */
function stepLines(steps, scene) {
  const groups = Map.groupBy(steps, (step) =>
    JSON.stringify([step.owner, step.position, reasonText(step.reason, scene), step.reason.steps]),
  );
  return [...groups.values()].flatMap((group) => [
    t("why.not", {
      what: spotName(group[0], scene),
      values: group.map((step) => valueName(step.value)).join(t("comma")),
      reason: reasonText(group[0].reason, scene),
    }),
    ...stepLines(group[0].reason.steps ?? [], scene).map((line) => `↳ ${line}`),
  ]);
}

/** @param {DaVinciScene} scene @param {string} owner @param {number | null} position */
export const oddsAt = (scene, owner, position) =>
  /** @type {DaVinciOdds | undefined} */ (scene.odds)?.tiles.find(
    (tile) => tile.owner === owner && tile.position === position,
  );

/** @param {{ scene: DaVinciScene }} props */
function Odds({ scene }) {
  const [asked, setAsked] = useState("");
  const rows = /** @type {DaVinciOdds} */ (scene.odds).tiles.map((tile, index) => {
    const values = Object.keys({ ...tile.odds, ...tile.why_not });
    const key = (/** @type {string} */ value) => `${index} ${value} ${scene.events.length}`;
    const cells = values.map((value) => {
      const chance = tile.odds[value] ?? 0;
      const label = `${valueName(value)}: ${percent(chance)}%`;
      const figures = [face(value), el("small", null, chance ? percent(chance) : "·")];
      const props = {
        key: value,
        "aria-label": label,
        "aria-expanded": asked === key(value),
        onClick: () => setAsked(key(value)),
      };
      return chance
        ? el(`span.${heat(chance)}`, { key: value, role: "img", "aria-label": label }, figures)
        : el("button.heat-0", props, figures);
    });
    const value = values.find((value) => asked === key(value));
    const lines = value ? stepLines([{ ...tile, value, reason: tile.why_not[value] }], scene) : [];
    return el(
      "div",
      { key: index },
      el("h3", null, spotName(tile, scene)),
      el(".heat-row", null, cells),
      el("p.reason", { role: "status" }, lines.join("\n")),
    );
  });
  return rows;
}

/** @type {StudyModule<DaVinciScene, Api.DaVinciStage>} */
export const study = {
  Odds,
  objection(move, scene) {
    const [verb, owner, position, value] = move.split(" ");
    const reason = verb === "guess" && oddsAt(scene, owner, Number(position))?.why_not[value];
    return reason ? reasonText(reason, scene) : null;
  },
  moveText(move, scene) {
    const [verb, first, second, third] = move.split(" ");
    if (verb === "guess")
      return t("move.guess", {
        spot: spotName({ owner: first, position: Number(second) }, scene),
        value: valueName(third),
      });
    if (verb === "draw") return first ? t("move.draw", { colour: t(`dv.colour.${first}`) }) : t("dv.draw");
    if (verb === "arrange")
      return move
        .split(" ")
        .slice(1)
        .map((tile) => tileName(parseTile(tile)))
        .join(t("comma"));
    return t(`move.${verb}`, { number: first });
  },
  stage: (stage, scene) => ({
    blank: `guess ${stage.owner} ${stage.position}`,
    hint: t("dv.look_at", { spot: spotName(stage, scene) }),
    lines: [
      ...stepLines(stage.steps, scene),
      t("dv.so", { spot: spotName(stage, scene), tile: tileName(parseTile(stage.tile)) }),
    ],
  }),
  tap(kind, value, scene) {
    const [owner, position] = value.split(" ");
    if (kind === "dv") return [strip(value), tileName(parseTile(value))];
    if (kind === "value") return [face(value), valueName(value)];
    if (kind === "position") return [value, t("dv.place_at", { position: value })];
    if (kind !== "spot") return null;
    const slot = scene.position.rows[Number(owner.slice(1)) - 1][Number(position) - 1];
    const tile = slot && strip(`${slot.colour}?`); // A tap can outlast the position it was made in.
    return [[el("small", null, position), tile], spotName({ owner, position: Number(position) }, scene)];
  },
};
