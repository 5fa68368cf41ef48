// What an answer proves about the viewer's rack, and why a code or a tile is ruled out.

import { el } from "../../dom.js";
import { list, t } from "../../i18n.js";
import { rackOwner, sentence, sideNames } from "./sentences.js";
import { rack, rackName, tileName } from "./tile.js";

/** @typedef {NonNullable<Api.Code777Reason["inference"]>} Inference */

/** A tile, a colour or a number by its bare name, such as "blue 7", "blue" or "7". @param {string} group */
function bareName(group) {
  if (/^\d$/.test(group)) return group;
  return /\d/.test(group) ? tileName(group) : t(`c7.colour.${group}`);
}

/** One tile of such a group: "blue 7", "blue tile" or "7". @param {string} group */
export const groupName = (group) =>
  /\d/.test(group) ? bareName(group) : t("c7.group.colour", { colour: bareName(group) });

/** @param {Api.Code777Count} inference */
function countText({ counted, needs, count }) {
  const each = (/** @type {(need: Api.Code777Need) => string} */ text) => list(needs.map(text));
  const amount = (/** @type {string} */ colour, /** @type {number} */ tiles) =>
    t("c7.group.amount", { colour: bareName(colour), count: tiles });
  if (count === 0) {
    const limits = each(({ group, tiles }) =>
      tiles === 1
        ? t("c7.group.none", { group: groupName(group) })
        : t("c7.group.at_most", { amount: amount(group, tiles - 1) }),
    );
    return t("c7.proves.limits", { limits });
  }
  if (counted === "triples")
    return t("c7.proves.triples", { count, groups: each(({ group, tiles }) => amount(group, tiles)) });
  if (count === needs.length)
    return t("c7.proves.all", {
      groups: each(({ group }) => t("c7.group.one", { group: groupName(group) })),
    });
  return t(`c7.proves.${counted}`, { count, groups: each(({ group }) => bareName(group)) });
}

/** @param {Api.Code777Lead} inference @param {number} card */
function sidesOf({ side }, card) {
  const [ahead, behind] = side === "first" ? sideNames(card) : sideNames(card).reverse();
  return { ahead, behind };
}

/** What an answer proves, as a clause that can follow "so". @param {Inference} inference @param {Api.Code777AnswerEvent} event */
export function conclusion(inference, { card }) {
  if (inference.kind === "trait") return t(`c7.proves.${inference.trait}.${inference.holds ? "yes" : "no"}`);
  if (inference.kind === "count") return countText(inference);
  const { lead, exact } = inference;
  const values = { ...sidesOf(inference, card), count: Math.abs(lead) };
  if (exact) return t(lead ? "c7.proves.lead.exactly" : "c7.proves.lead.equal", values);
  const form = lead < 0 ? "at_most" : (["no_fewer", "more"][lead] ?? "at_least");
  return t(`c7.proves.lead.${form}`, values);
}

/** The most calls that a sentence names. */
const MOST_NAMED = 8;

/** A call that stays on one line, if it is of numbers. @param {string} call */
export const callText = (call) =>
  /^\d/.test(call) ? call.replaceAll(" ", "\u00a0") : rackName(call.split(" "));

/** The same as a sentence, with the calls that it rules out. @param {Inference} inference @param {Api.Code777AnswerEvent} event @param {string[]} [ruledOut] */
export function therefore(inference, event, ruledOut = []) {
  const values = { conclusion: conclusion(inference, event), count: ruledOut.length };
  if (!ruledOut.length) return t("c7.therefore", values);
  // Racks with their colours are lists themselves, so a list of them could not be read.
  const most = /^\d/.test(ruledOut[0]) ? MOST_NAMED : 1;
  if (ruledOut.length > most) return t("c7.therefore.many", values);
  return t("c7.therefore.out", { ...values, codes: list(ruledOut.map(callText)) });
}

/** The shared racks' part in an answer. @param {Inference} inference @param {Api.Code777AnswerEvent} event @param {Code777Scene} scene */
function shareText(inference, { card }, scene) {
  const aside = (/** @type {string[]} */ names) =>
    names.length ? t("c7.share.which", { names: list(names) }) : "";
  if (inference.kind === "lead") {
    const [first, second] = inference.seen;
    return t("c7.share.lead", { ...sidesOf(inference, card), first, second });
  }
  if (inference.kind === "trait") {
    const owners = inference.having.map((index) => rackOwner(index, scene));
    return t("c7.share.trait", { count: owners.length, which: aside(owners) });
  }
  const { counted, reached, needs } = inference;
  const groups = counted === "numbers" ? needs.map(({ group }) => group) : reached;
  return t(`c7.share.${counted}`, { count: groups.length, which: aside(groups.map(bareName)) });
}

/** The other racks that an answer is about, as they were, and their part in it. @param {Inference} inference @param {Api.Code777AnswerEvent} event @param {Code777Scene} scene @returns {Child[]} */
export function evidence(inference, event, scene) {
  if (!inference.shared.length) return [];
  const racks = inference.shared.map(({ rack: index, tiles }) =>
    el("span.shared-rack", null, el("small", null, rackOwner(index, scene)), rack(tiles)),
  );
  return [
    [t("c7.shared", { name: scene.names.all[event.answerer] }), el("span.rack-list", null, racks)],
    shareText(inference, event, scene),
  ];
}

/** Racks in a row, under their caption. @param {string} caption @param {string[][]} racks @param {boolean} areOut */
export const rackList = (caption, racks, areOut) => [
  caption,
  el(
    "span.rack-list",
    { is: { struck: areOut } },
    racks.map((tiles) => rack(tiles)),
  ),
];

/** @param {number} at @param {Code777Scene} scene */
export const answerAt = (at, scene) => /** @type {Api.Code777AnswerEvent} */ (scene.events[at]);

/** A reason in few words. @param {Api.Code777Reason} reason @param {Code777Scene} scene @returns {string} */
export function reasonText({ kind, at = 0, spare = {}, parts, inference }, scene) {
  if (parts)
    return t("c7.why.together", { parts: parts.map((part) => `\n• ${reasonText(part, scene)}`).join("") });
  if (inference) {
    const event = answerAt(at, scene);
    const whose = scene.names.whose(event.answerer);
    return t("c7.why.answer", { whose, card: event.card, conclusion: conclusion(inference, event) });
  }
  const tiles = list(
    Object.entries(spare).map(([tile, count]) => t("c7.spare", { tile: tileName(tile), count })),
  );
  return t(`c7.why.${["stake", "call"].includes(kind) ? "event" : kind}`, {
    tiles,
    event: sentence(scene.events[at], scene),
  });
}

/** A reason in full: with each answer, the racks that it was about, and the colourings that it rules out. @param {Api.Code777Reason} reason @param {Code777Scene} scene @returns {Child} */
export function reasonInFull(reason, scene) {
  const { at = 0, parts, inference, racks } = reason;
  if (parts)
    return [
      t("c7.why.together", { parts: "" }),
      parts.map((part) => el(".part", null, reasonInFull(part, scene))),
    ];
  const event = answerAt(at, scene);
  const lines = inference
    ? [
        sentence(event, scene),
        ...evidence(inference, event, scene),
        el("strong", null, therefore(inference, event)),
      ]
    : [reasonText(reason, scene)];
  if (racks) lines.push(rackList(t("c7.struck"), racks, true));
  return lines.map((line) => el("p", null, line));
}

/** What each answer has proved, the newest first. Each opens to show how. @param {Api.Code777Finding[]} findings @param {Code777Scene} scene */
export function findingsList(findings, scene) {
  const items = findings.map(({ at, inference, ruled_out }) => {
    const event = answerAt(at, scene);
    const claim = [sentence(event, scene), " ", el("strong", null, therefore(inference, event, ruled_out))];
    const lines = evidence(inference, event, scene).map((line) => el("p", null, line));
    if (!lines.length) return el("p.reason", { key: at }, claim);
    return el("details.reason", { key: at }, el("summary", null, claim), lines);
  });
  return el(".findings", null, el("h3", null, t("c7.odds.findings")), items.reverse());
}
