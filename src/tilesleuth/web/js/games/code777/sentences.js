import { t } from "../../i18n.js";
import { endingSentence, isEnding } from "../../parts/endings.js";
import { isReplacedSince } from "./sight.js";
import { rackName, tileName } from "./tile.js";

/** How the comparing cards name their two sides. @type {Record<number, string[]>} */
const SIDES = {
  12: ["threes", "pink6"],
  13: ["green6", "yellow7"],
  14: ["yellow2", "yellow7"],
  15: ["pink6", "green6"],
  16: ["blue7", "other_sevens"],
  17: ["brown", "blue"],
  18: ["red", "pink"],
  19: ["green", "blue"],
  20: ["yellow", "pink"],
  21: ["black", "brown"],
  22: ["black", "red"],
  23: ["green", "yellow"],
};

/** @param {string} side */
function sideName(side) {
  if (side === "threes" || side === "other_sevens") return t(`c7.side.${side}`);
  return /\d/.test(side)
    ? t("c7.side.tile", { tile: tileName(side) })
    : t("c7.side.colour", { colour: t(`c7.colour.${side}`) });
}

/** The two sides of a comparing card. @param {number} card */
export const sideNames = (card) => SIDES[card].map(sideName);

/** @param {number} card @param {Record<string, string>} options */
const wording = (card, options) => (card === 2 && options.card2 === "more" ? "2more" : card);

/** @param {number} card @param {Record<string, string>} options */
export function question(card, options) {
  if (!SIDES[card]) return t(`c7.card.${wording(card, options)}`);
  const [first, second] = sideNames(card);
  return t("c7.card.compare", { first, second });
}

/** What the answerer says, as a full sentence. @param {Pick<Api.Code777AnswerEvent, "seat" | "card" | "answer">} event @param {Code777Scene} scene */
export function answer({ seat, card, answer: said }, { names, options }) {
  if (typeof said === "number") return t(`c7.said.${wording(card, options)}`, { count: said });
  if (!SIDES[card]) return t(`c7.said.${card}.${said}`, { name: names.all[seat] });
  const sides = sideNames(card);
  const [first, second] = said === "second" ? sides.reverse() : sides;
  return t(said === "equal" ? "c7.said.equal" : "c7.said.more", { first, second });
}

/** @param {number} rack @param {{ players: number }} scene */
export const dummyLetter = (rack, scene) => "AB"[rack - scene.players];

/** @param {number} rack @param {Code777Scene} scene */
export const rackOwner = (rack, scene) =>
  scene.names.all[rack] ?? t("c7.dummy", { letter: dummyLetter(rack, scene) });

/** @param {string[]} call numbers or tiles */
export const callName = (call) => (call[0].length > 1 ? rackName(call) : call.join(" "));

/** @param {Code777Event} event @param {Code777Scene} scene */
export function sentence(event, scene) {
  const { names, options, players } = scene;
  if (isEnding(event)) return endingSentence(event, names);
  switch (event.kind) {
    case "gets":
      return event.rack < players
        ? t("c7.did.get", { who: names.who(event.rack) })
        : t("c7.did.get_dummy", { letter: dummyLetter(event.rack, scene) });
    case "shuffle":
      return t("c7.did.shuffle");
    case "stakes": {
      const stake = t(event.right ? "c7.did.stake_right" : "c7.did.stake_wrong", {
        who: names.actor(event),
        number: event.number,
      });
      return isReplacedSince(scene, event, event.seat) ? t("c7.old_stake", { stake }) : stake;
    }
    case "draws":
      return t("c7.did.draw", { who: names.actor(event), question: question(event.card, options) });
    case "answers":
      return t("c7.did.answer", { who: names.who(event.answerer), answer: answer(event, scene) });
    case "calls":
      return t(event.right ? "c7.did.call_right" : "c7.did.call_wrong", {
        who: names.actor(event),
        code: callName(event.call),
      });
  }
}
