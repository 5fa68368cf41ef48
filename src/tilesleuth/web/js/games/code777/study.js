import { useState } from "../../../vendor/hooks.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { heat, percent } from "../../parts/study.js";
import { findingsList, reasonInFull, reasonText } from "./reasons.js";
import { answer, callName, question, rackOwner } from "./sentences.js";
import { sheet } from "./sheet.js";
import { solution } from "./solution.js";
import { picture, tileName } from "./tile.js";

/** @param {string} call */
const shortName = (call) => callName(call.split(" "));

/** @param {{ scene: Code777Scene }} props */
function Odds({ scene }) {
  const [asked, setAsked] = useState("");
  const odds = /** @type {Code777Odds} */ (scene.odds);
  const calls = Object.entries(scene.options.name === "colours" ? odds.racks : odds.codes).sort(
    (a, b) => b[1] - a[1],
  );
  const ruledOut = (/** @type {string} */ value, /** @type {string} */ label, /** @type {Child} */ content) =>
    el(
      "button.heat-0",
      {
        key: value,
        "aria-label": `${label}: 0%`,
        "aria-expanded": asked === value,
        onClick: () => setAsked(value),
      },
      content,
    );
  const because = (/** @type {Record<string, Api.Code777Reason>} */ reasons) =>
    el(".reason", { role: "status" }, reasons[asked] && reasonInFull(reasons[asked], scene));
  const tiles = scene.position.set.map(({ tile }) => {
    const chance = odds.held[tile];
    if (!chance) return ruledOut(tile, tileName(tile), [picture(tile), el("small", null, "·")]);
    const props = { key: tile, role: "img", "aria-label": `${tileName(tile)}: ${percent(chance)}%` };
    return el(`span.${heat(chance)}`, props, picture(tile), el("small", null, percent(chance)));
  });
  const possible = calls.map(([call, chance]) =>
    el(`span.${heat(chance)}`, { key: call }, shortName(call), el("small", null, percent(chance))),
  );
  return [
    el(
      "div",
      null,
      el("h3", null, t("c7.odds.held")),
      el(".heat-row", null, tiles),
      because(odds.why_not_tiles),
    ),
    el(
      "div",
      null,
      el("h3", null, t("c7.odds.codes", { count: calls.length })),
      el(".heat-chips", { tabIndex: 0, role: "group", "aria-label": t("odds") }, possible),
    ),
    el(
      "details",
      null,
      el("summary", null, t("c7.odds.out")),
      because(odds.why_not),
      el(
        ".heat-chips",
        null,
        Object.keys(odds.why_not).map((call) => ruledOut(call, shortName(call), shortName(call))),
      ),
    ),
    odds.findings.length > 0 && findingsList(odds.findings, scene),
  ];
}

/** @type {StudyModule<Code777Scene, Api.Code777Stage>} */
export const study = {
  Odds,
  objection(move, scene) {
    const reason = /** @type {Code777Odds} */ (scene.odds).why_not[move.replace("call ", "")];
    return reason ? reasonText(reason, scene) : null;
  },
  moveText(move, scene) {
    const [verb, ...rest] = move.split(" ");
    if (verb === "call") return t("c7.call_it", { code: callName(rest) });
    if (verb === "pass") return t(scene.position.phase === "stake" ? "c7.no_stake" : "c7.pass");
    const number = Number(move.slice(-1));
    return verb === "stake"
      ? t("move.stake", { number })
      : t(`move.${verb}`, { name: rackOwner(number - 1, scene) });
  },
  solution,
  sheet,
  tap(kind, value, scene) {
    const [card, said] = value.split(" ");
    if (kind === "c7") return [picture(value), tileName(value)];
    if (kind === "number") return [value];
    if (kind === "card") return [`${value}. ${question(Number(value), scene.options)}`];
    if (kind === "seat" || kind === "rack") return [rackOwner(Number(value), scene)];
    if (kind === "caller") return [t("tap.caller", { name: rackOwner(Number(value), scene) })];
    if (kind !== "answer") return null;
    const event = { seat: scene.position.reader, card: Number(card), answer: said };
    return [/\d/.test(said) ? said : answer(event, scene)];
  },
};
