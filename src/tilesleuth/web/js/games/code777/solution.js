// The worked solution of a puzzle.

import { el } from "../../dom.js";
import { either, list, t } from "../../i18n.js";
import { answerAt, callText, evidence, groupName, rackList, therefore } from "./reasons.js";
import { sentence } from "./sentences.js";
import { picture, tileName } from "./tile.js";

/** @param {Api.Code777Stage} stage @returns {SolutionStep} */
function firstStep({ unseen = {}, codes }) {
  const tiles = Object.entries(unseen).map(([tile, count]) =>
    el(
      "span.rack",
      { role: "img", "aria-label": `${tileName(tile)} × ${count}` },
      Array.from({ length: count }, () => picture(tile)),
    ),
  );
  const lines = [[t("c7.unseen"), el("span.rack-list", null, tiles)], t("c7.left", { count: codes.length })];
  return { hint: t("c7.look_first"), lines: lines.map((content) => ({ content })) };
}

/** @param {Api.Code777Corollary} corollary @returns {string[]} */
function corollaryLines({ using, holds, lacks }) {
  const steps = using === null ? t("c7.using.stock") : t("c7.using.step", { number: using + 1 });
  const held = list(holds.map((group) => t("c7.group.one", { group: groupName(group) })));
  return [
    ...(holds.length ? [t("c7.corollary.holds", { steps, groups: held })] : []),
    ...(lacks.length ? [t("c7.corollary.lacks", { steps, tiles: either(lacks.map(tileName)) })] : []),
  ];
}

/** @param {Api.Code777Stage} stage @param {Code777Scene} scene @returns {SolutionStep} */
function answerStep(stage, scene) {
  const { at = 0, inference, corollaries = [], struck = [], ruled_out = [], racks = [], codes } = stage;
  const event = answerAt(at, scene);
  /** @type {SolutionLine[]} */
  const lines = [];
  const add = (/** @type {Child[]} */ ...more) => lines.push(...more.map((content) => ({ content })));
  // A puzzle that an earlier version kept for playing offline has no inference.
  if (inference) {
    add(...evidence(inference, event, scene));
    lines.push({ content: therefore(inference, event, struck.length ? ruled_out : []), isResult: true });
  }
  add(...corollaries.flatMap(corollaryLines));
  if (struck.length) add(rackList(t("c7.struck"), struck, true));
  if (racks.length) add(rackList(t(struck.length ? "c7.racks_left" : "c7.racks_that_fit"), racks, false));
  if (codes.length === 1) lines.push({ content: t("c7.so", { code: callText(codes[0]) }), isResult: true });
  else if (!racks.length) add(t("c7.left", { count: codes.length }));
  return { hint: t("c7.look_at", { event: sentence(event, scene) }), lines };
}

/** @param {Api.Code777Stage[]} stages @param {Code777Scene} scene */
export const solution = ([first, ...rest], scene) => [
  firstStep(first),
  ...rest.map((stage) => answerStep(stage, scene)),
];
