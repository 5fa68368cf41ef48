import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { isEnding } from "../../parts/endings.js";
import { logPanel } from "../../parts/log.js";
import { badge } from "../../parts/seat.js";
import { speechBubble } from "../../parts/speech-bubble.js";
import { Board } from "./board.js";
import { controls } from "./controls.js";
import { Notepad } from "./notepad.js";
import { dummyLetter, sentence } from "./sentences.js";
import { dealtAt, isReplacedSince } from "./sight.js";
import { rack, strip } from "./tile.js";

/** Every answer, with the racks as they stood then. @param {Code777Scene} scene */
function history(scene) {
  /** @type {Rack[]} */
  const racks = [];
  const ownDeal = dealtAt(scene, scene.you);
  return scene.events.map((event, index) => {
    if (event.kind === "gets") racks[event.rack] = event.tiles;
    if (event.kind === "draws" || index < scene.position.racks.length) return null;
    const props = {
      key: index,
      is: { strong: event.kind === "calls" || isEnding(event), earlier: index < ownDeal },
    };
    if (event.kind !== "answers") return el("li", props, sentence(event, scene));
    const racksThen = racks.map((tiles, owner) =>
      el(
        "span.then",
        { is: { apart: event.card > 23 ? owner !== event.seat : owner === event.answerer } },
        owner < scene.players ? badge(owner) : el("span.badge.dummy-badge", null, dummyLetter(owner, scene)),
        rack(tiles),
      ),
    );
    const note =
      event.answerer === scene.you && event.card <= 23
        ? t("c7.own_answer")
        : index < ownDeal
          ? t("c7.old_rack")
          : "";
    return el(
      "li.clue",
      props,
      el("p", null, sentence(event, scene), note && el("span.muted", null, ` ${note}`)),
      el(".racks-then", null, racksThen),
    );
  });
}

/** @param {{ scene: Code777Scene }} props */
function Aside({ scene }) {
  return logPanel(history(scene));
}

/**
 * The calls, stakes and shuffles around the last answer, which is itself on the board. Calls on the card before it are
 * marked as such, and give way once the viewer has a call of their own under way, which they could be taken to judge.
 * @param {Code777Scene} scene
 */
function recent(scene) {
  const { events, interaction, position } = scene;
  const last = events.findLastIndex((event) => event.kind === "answers");
  const calledSince = events.slice(last + 1).some((event) => event.kind === "calls");
  const start = calledSince
    ? last
    : events.findLastIndex((event, index) => event.kind === "answers" && index < last);
  const isCalling = Boolean(interaction?.draft || position.sealed?.startsWith("call"));
  return events.slice(start + 1).flatMap((event) => {
    const isPresentStake = event.kind === "stakes" && !isReplacedSince(scene, event, event.seat);
    if (!isPresentStake && !["calls", "shuffle", "resigns"].includes(event.kind)) return [];
    const text = sentence(event, scene);
    if (event.kind !== "calls" || calledSince) return text;
    return isCalling ? [] : t("c7.last_card", { call: text });
  });
}

/** A call on the card before the one on the board is marked as such. @param {Code777Event} event @param {Code777Scene} scene */
function retell(event, scene) {
  const text = sentence(event, scene);
  const answersSince = scene.events
    .slice(scene.events.indexOf(event))
    .filter(({ kind }) => kind === "answers");
  return event.kind === "calls" && answersSince.length === 1 ? t("c7.last_card", { call: text }) : text;
}

/** @type {GameModule<Api.Code777Position, Code777Event>} */
export const code777 = {
  Board,
  Notepad,
  Aside,
  controls,
  sentence,
  retell,
  recent,
  isOut: (position, seat) => position.resigned[seat],
  isAttempt: (event) => event.kind === "calls",
  art: () => strip("yellow2 red5 blue7/?/green1 brown4 pink6"),
  lessons: () => [
    [strip("yellow2 red5 blue7/?")],
    [
      el(
        "span.whole-set",
        null,
        strip(
          "green1 yellow2 yellow2 black3 black3 black3 brown4 brown4 brown4 brown4 black5 red5 red5 red5",
        ),
        strip("red5 green6 green6 green6 pink6 pink6 pink6 blue7 blue7 blue7 blue7 pink7 yellow7 yellow7"),
      ),
    ],
    [speechBubble(t("c7.said.1", { count: 2 })), strip("red5 pink6 blue7/green1 black3 brown4/?")],
    [speechBubble("6 7 7 ✓"), strip("green6 blue7 yellow7")],
    [speechBubble("● ● ●")],
    [speechBubble("5? ✓"), strip("?")],
  ],
};
