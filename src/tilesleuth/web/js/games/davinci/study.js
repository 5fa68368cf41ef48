import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { Light } from "../../board/light.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { heat, percent } from "../../parts/study.js";
import { reasonText, roomPicture, spotKey, spotName, stepLines } from "./reasons.js";
import { sheet } from "./sheet.js";
import { solution } from "./solution.js";
import { face, parseTile, strip, tileName, valueName } from "./tile.js";

/** @param {DaVinciScene} scene @param {string} owner @param {number | null} position */
export const oddsAt = (scene, owner, position) =>
  /** @type {DaVinciOdds | undefined} */ (scene.odds)?.tiles.find(
    (tile) => tile.owner === owner && tile.position === position,
  );

/** The reason against a move, if it is a guess that cannot be right. @param {string} move @param {DaVinciScene} scene */
function reasonAgainst(move, scene) {
  const [verb, owner, position, value] = move.split(" ");
  return verb === "guess" ? oddsAt(scene, owner, Number(position))?.why_not[value] : undefined;
}

/** A step in words, with the tiles that it names lit. @param {Api.DaVinciStep} step @param {DaVinciScene} scene */
const explained = (step, scene) => [
  stepLines([step], scene).join("\n"),
  roomPicture(step, step.reason, scene),
  h(Light, { spots: (step.reason.spots ?? []).map(spotKey) }),
];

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
    const because = value && explained({ ...tile, value, reason: tile.why_not[value] }, scene);
    return el(
      "div",
      { key: index },
      el("h3", null, spotName(tile, scene)),
      el(".heat-row", null, cells),
      el("p.reason", { role: "status" }, because),
    );
  });
  return rows;
}

/** @type {StudyModule<DaVinciScene, Api.DaVinciStage>} */
export const study = {
  Odds,
  objection(move, scene) {
    const reason = reasonAgainst(move, scene);
    return reason ? reasonText(reason, scene) : null;
  },
  namedInObjection: (move, scene) => (reasonAgainst(move, scene)?.spots ?? []).map(spotKey),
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
  solution,
  sheet,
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
